"""Filters, which a win's payout flows through. Each is a condition and an effect, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from termjack.engine.changes import NO_CHANGES, USUAL_TERMS, Changes, Terms
from termjack.engine.measures import GROWN, MEASURES, OF_THE_PIPELINE, Win

VERSIONS = 3

Ranges = dict[str, list[int]]  # for each measure, the least and the most
Rarity = Literal["common", "uncommon", "rare"]
Result = Literal["win", "push", "loss", "bust"]  # of a hand; a bust is a loss too


@dataclass(frozen=True, eq=False)
class Filter:
    """It fires `when` every measure is in its range: once, or for `each` of one `past` a number."""

    name: str
    text: str  # with {add} and {times}, which change with the version
    rarity: Rarity = "common"
    when: Ranges = field(default_factory=dict)
    each: str = ""
    past: int = 0
    named: list[int] = field(default_factory=list)  # the values that two of the measures count

    add: int = 0  # dollars
    times: int = 1  # and one more for each further firing
    multiplies: Literal["payout", "next adder", "later adders"] = "payout"
    repeats: Literal["", "left", "adders"] = ""  # one filter's effect, or all that was added
    next_fires: Literal["", "always", "opposite"] = ""
    minutes: int = 0  # that a win then takes, beyond a hand's own
    deck: Literal["", "copies lowest", "drops highest"] = ""  # card of a win

    grows_on: Literal["", Result] = ""
    grows_when: Ranges = field(default_factory=dict)  # for a win
    resets_on: Literal["", Result] = ""
    rules: Changes = NO_CHANGES
    terms: Terms = USUAL_TERMS

    @cached_property
    def measures(self) -> frozenset[str]:
        return frozenset(filter(None, [*self.when, self.each]))

    @cached_property
    def acts_on_others(self) -> bool:
        """On those to its right."""
        return bool(self.next_fires) or self.multiplies != "payout"

    @cached_property
    def minds_its_place(self) -> bool:
        looks_left = self.repeats or not self.measures.isdisjoint(OF_THE_PIPELINE)
        return bool(looks_left) or self.acts_on_others

    @cached_property
    def has_effect(self) -> bool:
        """Or else it only changes a rule, and never fires."""
        effects = (self.add, self.times > 1, self.repeats, self.next_fires, self.minutes, self.deck)
        return any(effects)

    def firings_in_place(self, firings: int, of_pipeline: Mapping[str, int]) -> int:
        """Those that `Stage.firings` gave, once the filters to its left have had their say."""
        for name, (least, most) in self.when.items():
            if name in of_pipeline and not least <= of_pipeline[name] <= most:
                return 0
        if firings and self.each in of_pipeline:
            return max(0, of_pipeline[self.each] - self.past)
        return firings


class Stage(NamedTuple):
    """A filter in a pipeline."""

    filter: Filter
    version: int = 1
    grown: int = 0
    is_blocked: bool = False

    @property
    def add(self) -> int:
        """Each version adds half as much again."""
        return self.filter.add * (self.version + 1) // 2

    @property
    def times(self) -> int:
        return self.filter.times + self.version - 1 if self.filter.times > 1 else 1

    @property
    def text(self) -> str:
        return self.filter.text.format(add=self.add, times=self.times)

    @property
    def may_upgrade(self) -> bool:
        return self.version < VERSIONS and (self.filter.add > 0 or self.filter.times > 1)

    def firings(self, win: Win) -> int:
        """As far as that does not depend on its place."""
        own = self.filter
        if self.is_blocked or not own.has_effect or not self._holds(own.when, win):
            return 0
        if own.each in MEASURES:
            return max(0, MEASURES[own.each](win, own.named) - own.past)
        return max(0, self.grown - own.past) if own.each == GROWN else 1

    def _holds(self, ranges: Ranges, win: Win) -> bool:
        for name, (least, most) in ranges.items():
            if name in MEASURES:
                if not least <= MEASURES[name](win, self.filter.named) <= most:
                    return False
            elif name == GROWN and not least <= self.grown <= most:
                return False
        return True

    def after(self, result: Result, win: Win) -> "Stage":
        """Once a hand has been settled."""
        own, results = self.filter, (result, "loss") if result == "bust" else (result,)
        if own.grows_on in results and self._holds(own.grows_when, win):
            return self._replace(grown=self.grown + 1)
        return self._replace(grown=0) if own.resets_on in results else self
