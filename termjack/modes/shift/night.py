"""One night, played by typed lines. Its plan and its lines are all that there is to save."""

from collections.abc import Sequence
from typing import Literal

from termjack.engine.events import Event
from termjack.engine.money import DOLLAR
from termjack.engine.moves import PLAYS, Bet, Move
from termjack.engine.own_deck import WINS, OwnDeckTable
from termjack.engine.pipeline import Changes, Filter
from termjack.engine.shoe import Shoe
from termjack.engine.view import View
from termjack.errors import Refusal, quote
from termjack.modes.shift.build import (
    DEAL,
    MOVE,
    ORDER,
    SKIP,
    STAKE,
    TAKE,
    Build,
    Option,
    Piece,
    edit_piece,
    reorderings,
    usual_place,
    ways_to_take,
)
from termjack.modes.shift.content import HANDS, Daemon
from termjack.modes.shift.plan import FIRST_PICKS, Plan
from termjack.profile.shifts import HOURS
from termjack.text.layout import listed

TOO_FEW = "It takes two filters to reorder"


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
            return [edit_piece(offer, self.build.deck) for offer in self.plan.edits[self.hour - 1]]
        offered = self.plan.filters[self.picks] if self.choosing else []
        return [Piece(own.name, own.text, own) for own in offered]

    def options(self) -> list[Option]:
        """Each way to take each offer, then to skip, and then to reorder before choosing."""
        if not self.choosing:
            return []
        taken = [way for piece in self.pieces() if not piece.refusal for way in self.ways(piece)]
        return [*taken, Option(SKIP, "take nothing", self.build), *reorderings(self.build)]

    def ways(self, piece: Piece) -> list[Option]:
        return ways_to_take(piece, self.build, self.plan.level.slots)

    def usual_place(self, own: Filter) -> int:
        return usual_place(own, self.build, self.plan.level.slots)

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
        return self._play(Bet(STAKE * DOLLAR))

    def option_for(self, line: str) -> Option:
        """Where there is room, a filter's place may be left out."""
        word, *rest = line.split()
        if word in (MOVE, ORDER) and len(self.build.pipeline) < 2:
            raise Refusal(TOO_FEW)
        if word == ORDER and sorted(rest) == sorted(self.build.names):
            stages = tuple(self.build.pipeline[self.build.names.index(name)] for name in rest)
            return Option(line, "", self.build._replace(pipeline=stages))
        if found := next((option for option in self.options() if option.line == line), None):
            return found
        if word in (MOVE, ORDER):
            pipeline = " | ".join(self.build.names)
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
