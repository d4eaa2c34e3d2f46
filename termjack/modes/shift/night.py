"""One night's rules: the clock, the hands, and the repository between daemons. It has no files."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from termjack.engine.cards import Card
from termjack.engine.changes import Changes, Terms, combined
from termjack.engine.events import Event
from termjack.engine.filters import Stage
from termjack.engine.measures import HAND_MINUTES, Moment
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import OwnDeckTable, settlements
from termjack.engine.pipeline import WIN
from termjack.engine.seat import Stash
from termjack.engine.shoe import Shoe
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.modes.shift import log, seeds
from termjack.modes.shift.build import Build
from termjack.modes.shift.commands import Command, MoveFilter, Order, Step
from termjack.modes.shift.content import Content, Daemon, content, with_ranks
from termjack.modes.shift.log import Entry, Played
from termjack.modes.shift.repository import FREE_PICKS, Option, Repository, Shelf, version_on_sale
from termjack.profile.shifts import HOUR, HOURS

Phase = Literal["choose", "bet", "play", "over"]


def stage_of(known: Content, owned: log.Owned) -> Stage:
    return Stage(known.filters[owned.name], owned.version, owned.grown)


class BeforePurchase(NamedTuple):
    """What undoing it goes back to."""

    build: Build
    minute: int
    entries: int  # in the log


@dataclass
class Night:
    seed: str
    level: int
    deck_name: str
    daemons: list[str]  # their keys, by hour
    build: Build
    quota: int  # kept, since a later version may ask for another
    hour: int = 0  # the daemons who are behind
    hand: int = 0  # those dealt against this one
    minute: int = 0  # before any open hand
    money: int = 0  # toward this quota
    last_total: int = 0  # of the last win
    shelf: Shelf | None = None  # while the player is in the repository
    undoable: list[BeforePurchase] = field(default_factory=list)
    gave_up: bool = False
    is_over: bool = False  # the last hand has been moved on from
    log: list[Entry] = field(default_factory=list)
    content: Content = field(default_factory=content, compare=False, repr=False)
    table: OwnDeckTable = field(init=False, compare=False)
    dealt_with: Build = field(init=False, compare=False)  # the hand that is on the table

    @classmethod
    def begin(cls, seed: str, level: int, deck_name: str, known: Content | None = None) -> "Night":
        known = known or content()
        deck, daemons = known.decks[deck_name], seeds.daemons_of(known, seed)
        build = Build(tuple(deck.cards), tuple(Stage(known.filters[n]) for n in deck.filters))
        night = cls(seed, level, deck_name, daemons, build, known.quota_at(0), content=known)
        night._stock(Shelf(seeds.free_filters(known, seed, 0), picks_left=FREE_PICKS))
        return night

    def __post_init__(self) -> None:
        self._shuffle()

    # How it stands

    @property
    def daemon(self) -> Daemon:
        return self.content.daemons[self.daemons[self.hour]]

    @property
    def daemon_after(self) -> Daemon | None:
        """In overtime, he is not known yet."""
        keys = self.daemons[self.hour + 1 :]
        return self.content.daemons[keys[0]] if keys else None

    @property
    def quota_after(self) -> int:
        return self.content.quota_at(self.hour + 1)

    @property
    def house_after(self) -> Changes:
        return combined(self.usual, self.daemon_after.rules) if self.daemon_after else self.usual

    @property
    def usual(self) -> Changes:
        """Those of the level and the deck, which hold all night."""
        own = self.content.decks[self.deck_name].rules
        return combined(own, *(level.rules for level in self.content.levels_to(self.level)))

    @property
    def house(self) -> Changes:
        return combined(self.usual, self.daemon.rules)

    @property
    def house_terms(self) -> Terms:
        own = self.content.decks[self.deck_name].terms
        return combined(own, *(level.terms for level in self.content.levels_to(self.level)))

    @property
    def slots(self) -> int:
        return min(level.slots for level in self.content.levels_to(self.level))

    @property
    def need(self) -> int:
        return max(self.quota - self.money, 0)

    @property
    def due(self) -> int:
        return (self.hour + 1) * HOUR

    @property
    def hands_left(self) -> int:
        """With any that is open."""
        return (self.due - self.minute) // HAND_MINUTES

    @property
    def phase(self) -> Phase:
        if self.is_over or self.shelf:
            return "over" if self.is_over else "choose"
        return "play" if self.table.is_open else "bet"

    @property
    def is_done(self) -> bool:
        """Whether this daemon's quota is met."""
        return not self.need and not self.shelf and not self.table.is_open

    @property
    def has_fallen(self) -> bool:
        return self.gave_up or (self.minute >= self.due and not self.is_done)

    @property
    def has_ended(self) -> bool:
        """It is known from the last hand, before the command that moves on."""
        return self.has_fallen or (self.is_done and self.hour == HOURS - 1)

    @property
    def quotas_met(self) -> int:
        return self.hour + self.is_done

    @property
    def winnings(self) -> int:
        return log.winnings(self.log)

    @property
    def repository(self) -> Repository:
        assert self.shelf
        in_hand = self.due - self.minute
        return Repository(
            self.shelf, self.build, self.house_terms, self.slots, in_hand, self.content
        )

    @property
    def build_at_start(self) -> Build:
        """Of this daemon's hands, before any of them grew a filter or changed the deck."""
        came = next(entry for entry in reversed(self.log) if isinstance(entry, log.Came))
        return Build(
            tuple(came.deck.split()), tuple(stage_of(self.content, own) for own in came.pipeline)
        )

    def view(self) -> View:
        return self.table.view()

    def options(self) -> list[Option]:
        return self.repository.options() if self.phase == "choose" else []

    @property
    def next_moment(self) -> Moment:
        """Of the hand that would be dealt next."""
        return Moment(self.hour, self.hand + 1, self.hands_left, self.last_total, quota=self.quota)

    # Commands

    def why_not(self, command: Command) -> str | None:
        """The repository has reasons of its own, which it gives when it is tried."""
        if command is Step.OVERTIME:
            is_open = self.is_over and not self.has_fallen
            return None if is_open else "Overtime comes after a night that is won"
        if self.is_over:
            return "The shift is over"
        if self.shelf:
            is_play = isinstance(command, Move) or command is Step.DEAL
            return f"You are in the repository; {Step.LEAVE} leaves it" if is_play else None
        if command is Step.DEAL:
            return "Finish this hand first" if self.table.is_open else None
        if not isinstance(command, Move):
            return "The repository opens when this daemon is done"
        return self.table.why_not(command) if self.table.is_open else "No hand is in play"

    def do(self, command: Command) -> list[Event]:
        """Raises Refusal, and changes nothing, where it cannot be obeyed."""
        if reason := self.why_not(command):
            raise Refusal(reason)
        if isinstance(command, Move):
            return self._play(command)
        if command is Step.DEAL and not (self.is_done or self.has_fallen):
            return self._deal()
        if command is Step.DEAL and self.has_ended:
            self.is_over = True
        elif command is Step.DEAL:
            self._next_daemon()
        elif command is Step.OVERTIME:
            self._pay(Option(command, "", self.build))
            self._next_daemon()
        else:
            self._in_the_repository(command)
        return []

    def give_up(self) -> None:
        """A night that has ended already is only moved on from."""
        self.gave_up, self.is_over = self.gave_up or not self.has_ended, True

    # Hands

    def _shuffle(self, stashes: str = "") -> None:
        """For a new daemon, or a new deck. `stashes` is the rank that the stash starts with."""
        deck = Shoe(f"{self.seed}/deck/{self.hour}")
        self.set_table(self.build, self.next_moment, deck, Stash())
        held = [card for card in self.build.deck if card[0] == stashes and not self.house.no_stash]
        self.table.stash = Stash(held[0] if held else None)
        deck.shuffle(self.table.rules, held[:1])

    def set_table(self, build: Build, moment: Moment, deck: Shoe, stash: Stash) -> None:
        """The dealer's cards are drawn afresh for each hand, so that play cannot change them."""
        seed = f"{self.seed}/dealer/{self.hour}/{moment.hand - 1}"
        self.dealt_with = build
        self.table = OwnDeckTable(build.rules(self.house, moment), deck, stash, seed)

    @property
    def kept_card(self) -> Card | None:
        """That the stash will hold for the next hand."""
        return None if self.table.rules.changes.clears_stash else self.table.stash.card

    def _deal(self) -> list[Event]:
        self.set_table(self.build, self.next_moment, self.table.shoe, Stash(self.kept_card))
        self.hand += 1
        self.log.append(Played.begun(self.minute, self.view()))
        return self._play(Bet(WIN))

    def _play(self, move: Move | Bet) -> list[Event]:
        happened, entry = self.table.play(move), self.log[-1]
        assert isinstance(entry, log.Played)
        entry.add(move if isinstance(move, Move) else Step.DEAL, happened, self.view())
        if not self.table.is_open:
            self._settle(entry)
        return happened

    def _settle(self, entry: Played) -> None:
        view, pipeline, minutes = self.view(), self.table.rules.pipeline, HAND_MINUTES
        for hand, settled in zip(view.hands, settlements(view), strict=True):
            self.build = self.build.after(settled, hand.cards, pipeline)
            self.money += settled.paid.cents
            minutes += settled.paid.minutes
            if settled.result == "win":
                self.last_total = settled.win.total
        entry.close(view, min(max(minutes, 0), self.due - self.minute))
        self.minute += entry.minutes

    @property
    def bedtime(self) -> int | None:
        """The minute at which DNS was done."""
        if self.hour < HOURS:
            return self.minute if self.quotas_met == HOURS else None
        return self.began_overtime

    @property
    def began_overtime(self) -> int | None:
        bought = (entry for entry in self.log if isinstance(entry, log.Bought))
        return next((entry.minute for entry in bought if entry.line == Step.OVERTIME), None)

    # Between daemons

    def _next_daemon(self) -> None:
        terms, surplus = self.build.terms(self.house_terms), self.money - self.quota
        self.hour, self.hand, self.is_over = self.hour + 1, 0, False
        self.quota = self.content.quota_at(self.hour)
        if self.hour == len(self.daemons):
            self.daemons.append(seeds.in_overtime(self.content, self.seed, self.daemons))
        self.money = min(surplus, self.quota * terms.carries // 100)
        self.build = self.build.with_deck(with_ranks(list(self.build.deck), terms.leaves))
        filters = seeds.filters_on_sale(self.content, self.seed, self.hour, 0)
        edits = seeds.edits_on_sale(self.content, self.seed, self.hour)
        self._stock(Shelf(filters, edits, version=version_on_sale(self.hour)))

    def _stock(self, shelf: Shelf) -> None:
        self.shelf, self.undoable = shelf, []
        if shelf.filters:
            items, daemon = [item.logged for item in self.repository.items()], self.daemon
            coming = (daemon.name, daemon.text, self.quota, " ".join(self.build.deck))
            self.log.append(log.Stocked("shelf", self.minute, items, *coming))
        self._shuffle()

    def _in_the_repository(self, command: Command) -> None:
        assert not isinstance(command, Move)
        if command is Step.LEAVE:
            self._go_to_work()
        elif command is Step.REFRESH:
            self._refresh()
        elif isinstance(command, Step):
            self._undo()
        elif isinstance(command, MoveFilter | Order):
            self._reorder(self.repository.reordering(command))
        else:
            self._buy(self.repository.purchase(command))

    def _pay(self, option: Option) -> None:
        command, after, before = option.command, option.build, self.build
        is_order = isinstance(command, Order)
        entry = log.Bought(
            "order" if is_order else "purchase", self.minute, option.minutes, str(command)
        )
        entry.item, entry.pipeline = option.item, list(map(log.Owned.of, after.pipeline))
        entry.text = next((new.text for new in after.pipeline if new not in before.pipeline), "")
        entry.deck = " ".join(after.deck) if after.deck != before.deck else ""
        self.log.append(entry)
        self.build, self.minute = after, self.minute + option.minutes

    def _buy(self, option: Option) -> None:
        shelf = self.repository.shelf
        self.undoable.append(BeforePurchase(self.build, self.minute, len(self.log)))
        self._pay(option)
        self.shelf = replace(shelf, sold=[*shelf.sold, option.item])
        if shelf.picks_left:
            left = shelf.picks_left - 1
            filters = seeds.free_filters(self.content, self.seed, FREE_PICKS - left) if left else []
            self._stock(Shelf(filters, picks_left=left))
        self._shuffle()

    def _undo(self) -> None:
        if not self.undoable:
            raise Refusal("There is no purchase to undo since this shelf was stocked")
        shelf, (self.build, self.minute, entries) = self.repository.shelf, self.undoable.pop()
        self.shelf = replace(shelf, sold=shelf.sold[:-1])
        del self.log[entries:]
        self._shuffle()

    def _refresh(self) -> None:
        repository, shelf = self.repository, self.repository.shelf
        if reason := repository.why_not_refresh():
            raise Refusal(reason)
        self._pay(Option(Step.REFRESH, "", self.build, repository.refresh_minutes))
        filters = seeds.filters_on_sale(self.content, self.seed, self.hour, shelf.refreshes + 1)
        sold = [name for name in shelf.sold if name not in shelf.filters]
        self._stock(replace(shelf, filters=filters, sold=sold, refreshes=shelf.refreshes + 1))

    def _reorder(self, option: Option) -> None:
        """Only the last of several in a row is logged, so that the save cannot grow."""
        if self.log[-1].kind == "order":
            self.log.pop()
        self._pay(option._replace(command=Order(tuple(option.build.names))))
        self._shuffle()

    @property
    def minutes_lost_by_leaving(self) -> int:
        most = self.build.terms(self.house_terms).most_in_hand
        return max(self.due - self.minute - most, 0) if most else 0

    def _go_to_work(self) -> None:
        self.minute += self.minutes_lost_by_leaving
        self.shelf, self.undoable = None, []
        self._shuffle(self.build.terms(self.house_terms).stashes)
        self.log_the_daemon()

    def log_the_daemon(self) -> None:
        self.log.append(
            log.Came(
                kind="daemon",
                minute=self.minute,
                daemon=self.daemon.name,
                rule=self.daemon.text,
                quota_cents=self.quota,
                money_cents=self.money,
                deck=" ".join(self.build.deck),
                pipeline=list(map(log.Owned.of, self.build.pipeline)),
                stash=self.table.stash.card or "",
            )
        )
