"""A shift that a save of format 4 holds open, as a night on the clock.

That format has only a plan and typed lines. So the lines are played once more under its rules,
which had stakes, no stash and no play on a soft 21, to find where the shift stood.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from termjack.engine.cards import DECK, Card
from termjack.engine.changes import Changes, combined
from termjack.engine.deck_rules import is_playable
from termjack.engine.filters import Filter, Stage
from termjack.engine.measures import HAND_MINUTES, Moment
from termjack.engine.money import DOLLAR
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import OwnDeckTable, settlements
from termjack.engine.pipeline import WIN
from termjack.engine.seat import Round, Stash
from termjack.engine.shoe import Shoe
from termjack.engine.table import FIRST_SEAT
from termjack.errors import Refusal
from termjack.modes.shift import log, seeds
from termjack.modes.shift.build import Build, edits_of
from termjack.modes.shift.commands import Command, EditDeck, Install, Order, Step, parse
from termjack.modes.shift.content import Edit, content
from termjack.modes.shift.repository import FREE_PICKS, Shelf, version_on_sale
from termjack.modes.shift.stored import StoredBuild, StoredNight, StoredTable
from termjack.profile.shifts import HOUR
from termjack.store.codec import build

_HANDS, _MOST_TIMES = 6, 5  # in an hour; for one filter
Data = dict[str, Any]


@dataclass
class _Ruled:
    """A daemon or a level."""

    name: str
    rules: Data = field(default_factory=dict)
    money: int = 100
    quotas: list[int] = field(default_factory=list)


@dataclass
class _EditOffer:
    edit: Edit
    ranks: str


@dataclass
class _Plan:
    seed: str
    level: _Ruled
    deck_name: str
    deck: list[Card]
    daemons: list[_Ruled]
    filters: list[list[Data]]  # by pick
    edits: list[list[_EditOffer]]  # by hour, from the second


def _changes(old: Data) -> Changes:
    renamed = {"blocks": old.get("mutes", ""), "pushes_on_22": "dealer_pushes_on" in old}
    return build(Changes, old | renamed)


def _filter(old: Data) -> Filter:
    renamed = {
        "repeats": "left" if old.get("repeats") else "",
        "grows_on": "win" if "grows" in old else "",
        "grows_when": old.get("grows", {}),
        "resets_on": old.get("resets", ""),
    }
    return replace(
        build(Filter, old | renamed | {"rules": {}}), rules=_changes(old.get("rules", {}))
    )


class _OldShift:
    def __init__(self, plan: _Plan) -> None:
        self.plan, self.build = plan, Build(tuple(plan.deck))
        self.hour = self.hand = self.picks = self.last_total = 0
        self.money, self.choosing = plan.level.money * DOLLAR, "filter"
        self.fines: dict[str, int] = {}  # for a bust, by the filter that brings it
        self.log: list[log.Entry] = []
        self._shuffle()

    def do(self, command: Command) -> None:
        if self.choosing:
            self._choose(command)
        elif isinstance(command, Move):
            self._play(command)
        elif self.hand == _HANDS:
            self.money -= self.plan.level.quotas[self.hour] * DOLLAR
            self.hour, self.hand, self.choosing = self.hour + 1, 0, "filter"
            self._shuffle()
        else:
            self._set_table(self.table.shoe)
            self.log.append(log.Played.begun(self.minute, self.table.view()))
            self.hand += 1
            self._play(Bet(WIN))

    @property
    def minute(self) -> int:
        return self.hour * HOUR + (self.hand - self.table.is_open) * HAND_MINUTES

    def _choose(self, command: Command) -> None:
        names = self.build.names
        if isinstance(command, Order):
            stages = tuple(self.build.pipeline[names.index(name)] for name in command.names)
            self.build = self.build._replace(pipeline=stages)
        elif isinstance(command, Install):
            (old,) = (
                each for each in self.plan.filters[self.picks] if each["name"] == command.name
            )
            at = names.index(command.instead_of) if command.at is None else command.at
            self.build = self.build.with_stage(at, Stage(_filter(old)), replaces=command.at is None)
            self.fines[command.name] = old.get("rules", {}).get("bust_costs", 0)
        elif isinstance(command, EditDeck):
            (offer,) = (e for e in self.plan.edits[self.hour - 1] if e.edit.name == command.name)
            deck = edits_of(offer.edit, offer.ranks, self.build.deck)[command.value].deck
            self.build = self.build._replace(deck=deck)
        if not isinstance(command, Order):
            self.picks += self.choosing == "filter"
            if self.choosing == "filter" and self.hour:
                self.choosing = "edit"
            elif self.picks >= FREE_PICKS:
                self.choosing = ""
        self._shuffle()

    def _shuffle(self) -> None:
        self._set_table(deck := Shoe(f"{self.plan.seed}/deck/{self.hour}"))
        deck.shuffle(self.table.rules)

    def _set_table(self, deck: Shoe) -> None:
        house = combined(
            _changes(self.plan.level.rules), _changes(self.plan.daemons[self.hour].rules)
        )
        stages = self.build.pipeline
        turn = self.hand % len(stages) if house.turns and stages else 0  # by a place each hand
        turned = self.build._replace(pipeline=stages[turn:] + stages[:turn])
        most_times = house.most_times or _MOST_TIMES
        house = replace(house, no_stash=True, turns=False, most_times=most_times)
        rules = turned.rules(house, Moment(hand=self.hand + 1))
        seed = f"{self.plan.seed}/dealer/{self.hour}/{self.hand}"
        self.table, self.dealt_with = OwnDeckTable(rules, deck, Stash(), seed), self.build

    def _play(self, move: Move | Bet) -> None:
        table, entry = self.table, self.log[-1]
        assert isinstance(entry, log.Played)
        happened = table.play(move)
        entry.add(move if isinstance(move, Move) else Step.DEAL, happened, table.view())
        view, pipeline = table.view(), table.rules.pipeline
        if table.is_open and table.rules.score(view.hand.cards)[0] == 21:
            self._play(Move.STAND)
        elif not table.is_open:
            fine = self.plan.level.rules.get("bust_costs", 0)
            fine += sum(self.fines[s.filter.name] for s in pipeline.stages if not s.is_blocked)
            for hand, settled in zip(view.hands, settlements(view), strict=True):
                lost = {"loss": hand.stake_cents, "bust": hand.stake_cents + fine * DOLLAR}
                self.money += settled.paid.cents - lost.get(settled.result, 0)
                self.build = self.build.after(settled, hand.cards, pipeline)
                self.last_total = settled.win.total if settled.result == "win" else self.last_total
            entry.close(view, HAND_MINUTES)


def from_format_4(data: Data) -> StoredNight:
    """Raises ValueError where it is damaged."""
    plan = build(_Plan, data.get("plan"))
    if not (set(plan.deck) <= set(DECK) and is_playable(plan.deck)):
        raise ValueError("its deck is wrong")
    try:
        old = _OldShift(plan)
        for line in build(list[str], data.get("lines")):
            old.do(parse(line))
        return _on_the_clock(old)
    except (Refusal, LookupError, TypeError, AttributeError, AssertionError) as error:
        raise ValueError("its lines do not fit its plan") from error


def _on_the_clock(old: _OldShift) -> StoredNight:
    """Each hand that was played has taken five minutes of its hour."""
    plan, table, owned, quota = (
        old.plan,
        old.table,
        StoredBuild.of(old.build),
        content().quota_at(old.hour),
    )
    money, daemons = max(old.money, 0), [daemon.name for daemon in plan.daemons]
    night = StoredNight(
        *(plan.seed, int(plan.level.name), plan.deck_name, daemons, owned, quota),
        *(old.hour, old.hand, old.minute, money, old.last_total),
        log=old.log,
    )
    if old.choosing:
        offered = [str(own["name"]) for own in plan.filters[old.picks - (old.choosing == "edit")]]
        edits = seeds.edits_on_sale(content(), plan.seed, old.hour)
        night.shelf = Shelf(offered, edits, version=version_on_sale(old.hour))
        if not old.hour:
            night.shelf = Shelf(offered, picks_left=FREE_PICKS - old.picks)
        items = [log.OnSale("filter", name, "", 0) for name in offered]
        night.log.append(log.Stocked("shelf", old.minute, items, daemons[old.hour], "", quota))
        return night
    hand, start = table.rules.pipeline.moment.hand, old.hour * HOUR
    # A finished hand is cleared away, since today's filters would explain another payout.
    dealer, now = (table.dealer, table.seats[FIRST_SEAT].round) if table.is_open else ([], Round())
    night.table = StoredTable(
        *(StoredBuild.of(old.dealt_with), hand, HOUR // HAND_MINUTES + 1 - hand, old.last_total),
        *(table.shoe, Stash(), dealer, now),
    )
    came = log.Came(
        "daemon", start, daemons[old.hour], "", quota, money, owned.deck, owned.pipeline
    )
    night.log.insert(len(night.log) - old.hand, came)
    return night
