"""What is on the shelf between two daemons, its prices, and each way to take it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from termjack.engine.changes import Terms
from termjack.engine.filters import VERSIONS, Stage
from termjack.engine.measures import HAND_MINUTES
from termjack.errors import Refusal, quote
from termjack.modes.shift.build import Build, edits_of, misplaced, usual_place
from termjack.modes.shift.commands import (
    Command,
    EditDeck,
    Install,
    MoveFilter,
    Order,
    Purchase,
    Step,
    Upgrade,
)
from termjack.modes.shift.content import Content
from termjack.modes.shift.log import OnSale
from termjack.modes.shift.seeds import EditOffer
from termjack.text.layout import listed

FREE_PICKS = 2
FEWEST_HANDS = 6  # that must remain for the next daemon
UPGRADE = "upgrade"  # the name of that item
TOO_FEW = "It takes two filters to reorder"
_PRICES = {"common": 15, "uncommon": 20, "rare": 30}  # minutes
_EDIT, _UPGRADE, _REFRESH, _LEAST = 10, 15, 5, 5
_HOURS_A_VERSION = 3


def version_on_sale(hour: int) -> int:
    """Later shelves have later versions, so that a new filter can still beat an upgraded one."""
    return min(1 + hour // _HOURS_A_VERSION, VERSIONS)


@dataclass
class Shelf:
    filters: list[str]
    edits: list[EditOffer] = field(default_factory=list)
    sold: list[str] = field(default_factory=list)  # the names of items
    refreshes: int = 0
    version: int = 1  # of its filters
    picks_left: int | None = None  # before midnight, when the filters are free and all there is


class Option(NamedTuple):
    """One thing that can be done in the repository."""

    command: Command
    about: str
    build: Build  # after it
    minutes: int = 0
    item: str = ""  # that it buys


class Ware(NamedTuple):
    kind: Literal["filter", "edit", "upgrade"]
    name: str
    text: str
    minutes: int
    ways: Sequence[Option]
    stage: Stage | None = None  # that a filter would be
    refusal: str | None = None
    is_sold: bool = False

    @property
    def logged(self) -> OnSale:
        version = self.stage.version if self.stage else 1
        return OnSale(self.kind, self.name, self.text, self.minutes, version)


class Repository(NamedTuple):
    """As it stands now. It changes nothing."""

    shelf: Shelf
    build: Build
    house: Terms
    slots: int
    in_hand: int  # minutes until the next deadline
    content: Content

    @property
    def may_spend(self) -> int:
        return self.in_hand - FEWEST_HANDS * HAND_MINUTES

    @property
    def is_free(self) -> bool:
        return self.shelf.picks_left is not None

    @property
    def refresh_minutes(self) -> int:
        return _REFRESH * (self.shelf.refreshes + 1)

    def why_not_refresh(self) -> str | None:
        if self.is_free:
            return "The free picks cannot be refreshed"
        return self._why_too_dear(self.refresh_minutes)

    def _why_too_dear(self, minutes: int) -> str | None:
        if minutes <= max(self.may_spend, 0):
            return None
        return f"That takes {minutes} minutes, and would leave fewer than {FEWEST_HANDS} hands"

    def items(self) -> list[Ware]:
        terms = self.build.terms(self.house)
        items = [self._filter(name, terms) for name in self.shelf.filters]
        items += [self._edit(offer, terms) for offer in self.shelf.edits]
        items += [] if self.is_free else [self._upgrade(terms)]
        return [self._as_for_sale(item) for item in items]

    def _as_for_sale(self, item: Ware) -> Ware:
        if item.name in self.shelf.sold:
            # An edit's text names cards of the deck as it is now, which were never on offer.
            text = "Your deck has been changed" if item.kind == "edit" else item.text
            return item._replace(text=text, ways=(), refusal="You have bought that", is_sold=True)
        ways = [way._replace(minutes=item.minutes, item=item.name) for way in item.ways]
        return item._replace(ways=ways, refusal=item.refusal or self._why_too_dear(item.minutes))

    def _filter(self, name: str, terms: Terms) -> Ware:
        build, stage = self.build, Stage(self.content.filters[name])
        stage = stage._replace(version=self.shelf.version) if stage.may_upgrade else stage
        minutes = max(_PRICES[stage.filter.rarity] + terms.filter_minutes, _LEAST)
        item = Ware("filter", name, stage.text, 0 if self.is_free else minutes, (), stage)
        if name in build.names:
            at = build.names.index(name)
            if name in self.shelf.sold:
                return item._replace(text=build.pipeline[at].text, stage=build.pipeline[at])
            return self._next_version(item, at)
        is_full, ways = len(build.pipeline) >= self.slots, []
        for at in range(len(build.pipeline) + (not is_full)):
            command = Install(name, instead_of=build.names[at]) if is_full else Install(name, at)
            after = build.with_stage(at, stage, replaces=is_full)
            ways.append(Option(command, f"{stage.text}; makes {' | '.join(after.names)}", after))
        return item._replace(ways=ways)

    def _next_version(self, item: Ware, at: int) -> Ware:
        if not self.build.pipeline[at].may_upgrade:
            return item._replace(refusal=f"You have the latest version of {item.name}")
        way = self._upgraded(at)._replace(command=Install(item.name))
        stage = way.build.pipeline[at]
        return item._replace(text=stage.text, ways=[way], stage=stage)

    def _upgraded(self, at: int) -> Option:
        after = self.build.upgraded(at)
        stage = after.pipeline[at]
        return Option(Upgrade(stage.filter.name), f"version {stage.version}: {stage.text}", after)

    def _upgrade(self, terms: Terms) -> Ware:
        held = enumerate(self.build.pipeline)
        ways = [self._upgraded(at) for at, stage in held if stage.may_upgrade]
        refusal = None if ways else f"You have no filter under version {VERSIONS} to upgrade"
        minutes = max(_UPGRADE + terms.upgrade_minutes, _LEAST)
        text = "A filter adds 50% more, or x3 turns x4"
        return Ware("upgrade", UPGRADE, text, minutes, ways, refusal=refusal)

    def _edit(self, offer: EditOffer, terms: Terms) -> Ware:
        edit = self.content.edits[offer.name]
        edits = edits_of(edit, offer.ranks, self.build.deck)

        def text(values: list[int]) -> str:
            names = listed(list(map(values_name, values)), "or") or "cards"
            old = values_name(edits[values[0]].old) if edit.puts and values else names
            return edit.text.format(old=old, new=names)

        ways = [
            Option(EditDeck(edit.name, value), text([value]), self.build._replace(deck=each.deck))
            for value, each in edits.items()
        ]
        refusal = None if ways else "That would leave your deck too small or too large"
        minutes = max(_EDIT + terms.edit_minutes, 0)
        return Ware("edit", edit.name, text(list(edits)), minutes, ways, refusal=refusal)

    def options(self) -> list[Option]:
        """Each purchase that can be afforded, then to leave, and then each reordering."""
        found = [way for item in self.items() if not item.refusal for way in item.ways]
        if not self.why_not_refresh():
            found.append(
                Option(Step.REFRESH, "three other filters", self.build, self.refresh_minutes)
            )
        found.append(Option(Step.LEAVE, "leave the repository", self.build))
        for at, name in enumerate(self.build.names):
            places = (to for to in range(len(self.build.pipeline)) if to != at)
            found += [self.reordering(MoveFilter(name, to)) for to in places]
        return found

    def reordering(self, command: MoveFilter | Order) -> Option:
        build, names = self.build, self.build.names
        if len(names) < 2:
            raise Refusal(TOO_FEW)
        if isinstance(command, Order) and sorted(command.names) == sorted(names):
            stages = tuple(build.pipeline[names.index(name)] for name in command.names)
            after = build._replace(pipeline=stages)
        elif isinstance(command, MoveFilter) and command.name in names and command.to < len(names):
            after = build.moved(names.index(command.name), command.to)
        else:
            yours = " | ".join(names)
            raise Refusal(
                f"Name a filter and a place, as in: move {names[-1]} to 1. Yours is {yours}"
            )
        return Option(command, f"makes {' | '.join(after.names)}", after)

    def usual_way(self, item: Ware) -> int:
        """The place among its ways of one that does no plain harm. It is not the coach's."""
        if not (new := item.stage):
            return 0
        usual, held = usual_place(new, self.build), self.build.pipeline

        def harm(at: int) -> tuple[int, ...]:
            if len(held) < self.slots:
                return misplaced(item.ways[at].build), abs(at - usual)
            old = held[at]
            has_grown = old.grown > 0 and not old.filter.resets_on
            is_unlike = bool(old.filter.add) != bool(new.filter.add)
            loss = (has_grown, is_unlike, old.version)
            return misplaced(item.ways[at].build), *loss, abs(at - usual)

        return min(range(len(item.ways)), key=harm)

    def purchase(self, command: Purchase) -> Option:
        """Raises Refusal, with what could be said instead."""
        name, items = UPGRADE if isinstance(command, Upgrade) else command.name, self.items()
        if not (item := next((each for each in items if each.name == name), None)):
            on_sale = listed([each.name for each in items if not each.refusal], "or")
            raise Refusal(f"{quote(name)} is not on the shelf; there is {on_sale or 'nothing'}")
        if item.refusal:
            raise Refusal(item.refusal)
        if way := next((way for way in item.ways if way.command == command), None):
            return way
        if command == Install(name) and item.stage and len(self.build.pipeline) < self.slots:
            return item.ways[self.usual_way(item)]
        raise Refusal(f"Type {listed([str(way.command) for way in item.ways], 'or')}")


def values_name(value: int) -> str:
    return "aces" if value == 1 else f"{value}s"
