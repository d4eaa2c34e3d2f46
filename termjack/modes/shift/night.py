"""One night, played by typed lines. Its plan and its lines are all that there is to save."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from termjack.engine.cards import PIPS, Card
from termjack.engine.events import Event
from termjack.engine.money import DOLLAR
from termjack.engine.moves import PLAYS, Bet, Move
from termjack.engine.own_deck import WINS, DeckRules, OwnDeckTable, is_playable
from termjack.engine.pipeline import Changes, Filter, Stage
from termjack.engine.rules import Rules
from termjack.engine.shoe import Shoe
from termjack.engine.view import View
from termjack.errors import Refusal, quote
from termjack.modes.shift.content import HANDS, HOURS, Daemon, with_ranks
from termjack.modes.shift.plan import FIRST_PICKS, EditOffer, Plan
from termjack.store.tables.loading import load_table
from termjack.text.layout import listed, rank

DEAL, SKIP, TAKE, MOVE, ORDER = "deal", "skip", "take", "move", "order"
_STAKE = 10  # dollars
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


@cache
def base_rules() -> Rules:
    """The dealer has no blackjack, which would only be a hand with no decision."""
    return replace(
        load_table("vegas"),
        name="shift",
        title="Night shift",
        theme="night",
        reshuffle=100,
        dealer_blackjack=False,
        surrender=False,
        split_hands=2,
        hit_split_aces=True,
        min_bet=_STAKE,
        max_bet=_STAKE,
    )


class Build(NamedTuple):
    """What the player owns."""

    deck: tuple[Card, ...]
    pipeline: tuple[Stage, ...] = ()

    @property
    def names(self) -> list[str]:
        return [stage.filter.name for stage in self.pipeline]

    def rules(self, house: Changes, hand: int = 0) -> DeckRules:
        return DeckRules.of(base_rules(), self.deck, self.pipeline, house, hand)


class Piece(NamedTuple):
    """A filter or an edit that is on offer."""

    name: str
    text: str
    filter: Filter | None = None
    deck: tuple[Card, ...] = ()  # after an edit
    refusal: str | None = None


class Option(NamedTuple):
    """One way to answer the offers."""

    line: str
    about: str
    build: Build
    piece: str = ""  # that it takes


class Night:
    def __init__(self, plan: Plan, lines: Sequence[str] = ()) -> None:
        """Raises Refusal if the lines cannot have been played."""
        self.plan, self.build = plan, Build(tuple(plan.deck))
        self.lines: list[str] = []
        self.hour = self.hand = 0  # the second counts those of this hour that have been dealt
        self.money = plan.level.money * DOLLAR
        self.nets: list[list[int]] = [[]]  # by hour
        self.choosing: Literal["filter", "edit", ""] = "filter"
        self.is_over = False
        self.picks = 0  # of filters, taken or skipped
        self._begin_hour()
        for line in lines:
            self.do(line)

    # How it stands

    @property
    def daemon(self) -> Daemon:
        return self.plan.daemons[self.hour]

    @property
    def house(self) -> Changes:
        return self.plan.level.rules.plus(self.daemon.rules)

    @property
    def quota(self) -> int:
        return self.plan.level.quotas[self.hour] * DOLLAR

    @property
    def phase(self) -> Literal["choose", "bet", "play", "over"]:
        if self.is_over or self.choosing:
            return "over" if self.is_over else "choose"
        return "play" if self.table.is_open else "bet"

    @property
    def hour_is_played(self) -> bool:
        return self.hand == HANDS and not self.table.is_open

    @property
    def won(self) -> bool | None:
        """It is known from the last hand of an hour, before the line that moves on."""
        if self.hour_is_played and self.money < self.quota:
            return False
        return True if self.hour_is_played and self.hour == HOURS - 1 else None

    @property
    def hours_lasted(self) -> int:
        return HOURS if self.won else self.hour

    @property
    def winnings(self) -> int:
        return sum(map(sum, self.nets))

    def view(self) -> View:
        return self.table.view()

    # The offers

    def pieces(self) -> list[Piece]:
        if self.choosing == "edit":
            return list(map(self._edit_piece, self.plan.edits[self.hour - 1]))
        offered = self.plan.filters[self.picks] if self.choosing else []
        return [Piece(f.name, f.text, f) for f in offered if f.name not in self.build.names]

    def _edit_piece(self, offer: EditOffer) -> Piece:
        edit, deck = offer.edit, list(self.build.deck)
        held = {each: [card for card in deck if card[0] == each] for each in offer.ranks}
        old = next((each for each in offer.ranks if len(held[each]) >= edit.takes), "A")
        others = [each for each in offer.ranks if PIPS[f"{each}S"] != PIPS[f"{old}S"]]
        new = next((each for each in reversed(others) if held[each]), others[-1])
        for card in held[old][: edit.takes]:
            deck.remove(card)
        deck = with_ranks(deck, new * edit.puts)
        text = edit.text.format(**{"old": _rank_name(old), "new": _rank_name(new)})
        fits = is_playable(deck) and len(held[old]) >= edit.takes
        refusal = None if fits else "That would leave your deck too small to play"
        return Piece(edit.name, text, None, tuple(deck), refusal)

    def options(self) -> list[Option]:
        """Each way to take each offer, then to skip, and then to reorder before choosing."""
        if not self.choosing:
            return []
        taken = [way for piece in self.pieces() if not piece.refusal for way in self.ways(piece)]
        return [*taken, Option(SKIP, "take nothing", self.build), *self._reorderings()]

    def ways(self, piece: Piece) -> list[Option]:
        """A filter has one for each place, from the left."""
        build, held, name = self.build, self.build.pipeline, piece.name
        if not piece.filter:
            return [Option(f"{TAKE} {name}", piece.text, build._replace(deck=piece.deck), name)]
        ways, is_full = [], len(held) >= self.plan.level.slots
        for at in range(len(held) if is_full else len(held) + 1):
            where = f"for {build.names[at]}" if is_full else f"at {at + 1}"
            after = build._replace(
                pipeline=(*held[:at], Stage(piece.filter), *held[at + is_full :])
            )
            about = f"{piece.text}; makes {' | '.join(after.names)}"
            ways.append(Option(f"{TAKE} {name} {where}", about, after, name))
        return ways

    def usual_place(self, own: Filter) -> int:
        """One that adds goes before the first that multiplies, which then has more to work on."""
        held = [stage.filter for stage in self.build.pipeline]
        first = next((at for at, other in enumerate(held) if other.times > 1), len(held))
        is_early = own.add and not own.minds_its_place
        return min(first if is_early else len(held), self.plan.level.slots - 1)

    def _reorderings(self) -> list[Option]:
        held, options = self.build.pipeline, []
        for at, stage in enumerate(held):
            rest = held[:at] + held[at + 1 :]
            for to in range(len(held)):
                after = self.build._replace(pipeline=(*rest[:to], stage, *rest[to:]))
                line = f"{MOVE} {stage.filter.name} to {to + 1}"
                options += [Option(line, f"makes {' | '.join(after.names)}", after)] * (to != at)
        return options

    # Playing

    def why_not(self, line: str) -> str | None:
        """For a move, or for the deal."""
        if self.is_over:
            return "The shift is over"
        if self.choosing:
            return f"Choose first: {self._choices()}"
        if line == DEAL:
            return "Finish this hand first" if self.table.is_open else None
        if line not in PLAYS:
            return f"{quote(line)} is not a move; the moves are deal, hit, stand, double and split"
        return self.table.why_not(Move(line)) if self.table.is_open else "No hand is in play"

    def _choices(self) -> str:
        return listed([*(f"{TAKE} {p.name}" for p in self.pieces() if not p.refusal), SKIP], "or")

    def do(self, line: str) -> list[Event]:
        """Raises Refusal, and changes nothing, where the line cannot be obeyed."""
        line = " ".join(line.lower().replace("|", " ").split())
        if self.choosing and line.partition(" ")[0] in (TAKE, SKIP, MOVE, ORDER):
            self._choose(self.option_for(line))
            return []
        if reason := self.why_not(line):
            raise Refusal(reason)
        self.lines.append(line)
        if line != DEAL:
            return self._play(Move(line))
        if self.hour_is_played:
            self._end_hour()
            return []
        self._set_table()
        self.hand += 1
        return self._play(Bet(_STAKE * DOLLAR))

    def option_for(self, line: str) -> Option:
        """Where there is room, a filter's place may be left out."""
        word, *rest = line.split()
        if word == ORDER and sorted(rest) == sorted(self.build.names):
            stages = tuple(self.build.pipeline[self.build.names.index(name)] for name in rest)
            return Option(line, "", self.build._replace(pipeline=stages))
        if found := next((option for option in self.options() if option.line == line), None):
            return found
        if word in (MOVE, ORDER):
            pipeline = " | ".join(self.build.names) or "empty"
            raise Refusal(
                f"Name a filter and a new place, as in: move wc to 1. Yours is {pipeline}"
            )
        piece = next((p for p in self.pieces() if word == TAKE and rest[:1] == [p.name]), None)
        if not piece or piece.refusal:
            raise Refusal((piece and piece.refusal) or f"That is not on offer: {self._choices()}")
        if piece.filter and len(rest) == 1 and len(self.build.pipeline) < self.plan.level.slots:
            return self.ways(piece)[self.usual_place(piece.filter)]
        raise Refusal(f"Type {listed([way.line for way in self.ways(piece)], 'or')}")

    def _choose(self, option: Option) -> None:
        self.build = option.build
        if option.piece or option.line == SKIP:
            self.lines.append(option.line)
            self.picks += self.choosing == "filter"
            if self.choosing == "filter" and self.hour:
                self.choosing = "edit"
            elif self.picks >= FIRST_PICKS:
                self.choosing = ""
        else:  # only the last of several reorderings is kept, so that the save cannot grow
            if self.lines[-1:] and self.lines[-1].startswith(ORDER):
                self.lines.pop()
            self.lines.append(" ".join([ORDER, *self.build.names]))
        self._begin_hour()

    def _begin_hour(self) -> None:
        self._deck = Shoe(f"{self.plan.seed}/deck/{self.hour}")
        self._deck.shuffle(self.build.rules(self.house))
        self._set_table()

    def _set_table(self) -> None:
        """The dealer's cards are drawn afresh for each hand, so that play cannot change them."""
        seed = f"{self.plan.seed}/dealer/{self.hour}/{self.hand}"
        self.table = OwnDeckTable(self.build.rules(self.house, self.hand), self._deck, seed)

    def _play(self, move: Move | Bet) -> list[Event]:
        happened, table = self.table.play(move), self.table
        if not table.is_open:
            stages, played = self.build.pipeline, table.seats[0].round
            for hand in played.hands:
                win = table.rules.win_of(hand, table.dealer) if hand.outcome in WINS else None
                lost, bust = hand.net_cents < 0, hand.outcome == "bust"
                stages = tuple(stage.after(win, lost, bust) for stage in stages)
            self.build = self.build._replace(pipeline=stages)
            self.money += played.net
            self.nets[-1].append(played.net)
        return happened

    def _end_hour(self) -> None:
        if self.won is not None:
            self.is_over = True
            return
        self.money -= self.quota
        self.hour, self.hand, self.choosing = self.hour + 1, 0, "filter"
        self.nets.append([])
        self._begin_hour()


def _rank_name(each: str) -> str:
    return _RANK_NAMES.get(each, rank(each))
