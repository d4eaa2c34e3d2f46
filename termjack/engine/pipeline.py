"""Filters, which a win's payout flows through. Each is a condition and an effect, as data.

They look at the values of cards and never at suits or order, so that a hand is only a set of
values, and the coach can try every one.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Literal, NamedTuple

from termjack.engine.money import DOLLAR

MOST_TIMES = 5  # for one filter
MOST_PAYOUT = 999_000_000 * DOLLAR

Ranges = dict[str, list[int]]  # for each measure, the least and the most


@dataclass(frozen=True)
class Changes:
    """To the rules of play, by a filter or by a dealer."""

    ties: Literal["", "yours", "his"] = ""
    shows_hole: bool = False
    spare: int = 0  # a hand that is over 21 by no more than this counts as 21
    must_hit_under: int = 0
    most_cards: int = 0  # one more is a bust
    five_cards_win: bool = False
    late_doubles: bool = False  # on any number of cards
    no_doubles: bool = False
    no_splits: bool = False
    dealer_stands_on: int = 0
    dealer_pushes_on: int = 0  # a total with which he would have bust
    bust_costs: int = 0  # dollars, beyond the stake
    most_times: int = 0  # for one filter
    most_added: int = 0  # likewise, in dollars
    mutes: Literal["", "first", "in-turn"] = ""  # a filter, with any rule of its own
    turns: bool = False  # the pipeline, by one place each hand

    def plus(self, later: "Changes") -> "Changes":
        """Fines add up. Otherwise the larger of two numbers holds, and the later of two words."""
        merged: dict[str, Any] = {}
        for name in (each.name for each in fields(self)):
            own, other = getattr(self, name), getattr(later, name)
            merged[name] = (other or own) if isinstance(own, str) else max(own, other)
        merged["bust_costs"] = self.bust_costs + later.bust_costs
        return Changes(**merged)


NO_CHANGES = Changes()


class Win(NamedTuple):
    """All that a filter may know of a hand."""

    values: tuple[int, ...]  # sorted, with an ace as 1
    total: int
    soft: bool
    doubled: bool = False
    split: bool = False
    blackjack: bool = False
    dealer: int = 0  # his total; 0 where the hand won without waiting for it


def _longest_run(values: Sequence[int]) -> int:
    longest = run = 0
    for value in range(1, 11):
        run = run + 1 if value in values else 0
        longest = max(longest, run)
    return longest


OF_THE_HAND: dict[str, Callable[[Win, Sequence[int]], int]] = {
    "cards": lambda win, _: len(win.values),
    "total": lambda win, _: win.total,
    "room": lambda win, _: 21 - win.total,
    "prime": lambda win, _: win.total in (5, 7, 11, 13, 17, 19),
    "soft": lambda win, _: win.soft,
    "doubled": lambda win, _: win.doubled,
    "split": lambda win, _: win.split,
    "named": lambda win, named: sum(value in named for value in win.values),
    "others": lambda win, named: sum(value not in named for value in win.values),
    "alike": lambda win, _: max(map(win.values.count, win.values)),
    "run": lambda win, _: _longest_run(win.values),
    "spread": lambda win, _: win.values[-1] - win.values[0],
}
OF_THE_DEALER: dict[str, Callable[[Win], int]] = {
    "dealer_bust": lambda win: win.dealer > 21,
    "margin": lambda win: win.total - win.dealer if 0 < win.dealer <= 21 else -1,
}
OF_THE_PIPELINE = ("fired", "idle", "grown")  # the first two count the filters to the left


@dataclass(frozen=True, eq=False)
class Filter:
    """It fires `when` every measure is in its range: once, or for `each` of one `past` a number."""

    name: str
    text: str
    when: Ranges = field(default_factory=dict)
    each: str = ""
    past: int = 0
    named: list[int] = field(default_factory=list)  # the values that two of the measures count
    add: int = 0  # dollars
    times: int = 1  # each further firing adds as much again to the multiplier
    repeats: bool = False  # the effect of the filter to its left
    grows: Ranges | None = None  # by one, with each win that is in these ranges
    resets: Literal["", "bust", "loss"] = ""
    rules: Changes = NO_CHANGES

    @property
    def measures(self) -> list[str]:
        return [*self.when, self.each] if self.each else [*self.when]

    @property
    def minds_its_place(self) -> bool:
        """Whether it looks at the filters to its left."""
        return self.repeats or not {"fired", "idle"}.isdisjoint(self.measures)

    def measure(self, name: str, win: Win, of_pipeline: Mapping[str, int]) -> int:
        if name in OF_THE_HAND:
            return OF_THE_HAND[name](win, self.named)
        return OF_THE_DEALER[name](win) if name in OF_THE_DEALER else of_pipeline[name]

    def holds(self, ranges: Ranges, win: Win, of_pipeline: Mapping[str, int]) -> bool:
        for name, (least, most) in ranges.items():
            if not least <= self.measure(name, win, of_pipeline) <= most:
                return False
        return True

    def firings(self, win: Win, of_pipeline: Mapping[str, int]) -> int:
        if not self.holds(self.when, win, of_pipeline):
            return 0
        return max(0, self.measure(self.each, win, of_pipeline) - self.past) if self.each else 1

    @cached_property
    def _when_of_the_hand(self) -> Ranges:
        return {name: span for name, span in self.when.items() if name in OF_THE_HAND}

    def firings_by_the_hand(self, win: Win) -> int:
        """As far as the hand alone decides. Hands with one total that agree here pay the same."""
        for name, (least, most) in self._when_of_the_hand.items():
            if not least <= OF_THE_HAND[name](win, self.named) <= most:
                return 0
        measure = OF_THE_HAND.get(self.each)
        return max(0, measure(win, self.named) - self.past) if measure else 1


class Stage(NamedTuple):
    """A filter in a pipeline."""

    filter: Filter
    grown: int = 0
    is_muted: bool = False

    def after(self, win: Win | None, is_lost: bool, is_bust: bool) -> "Stage":
        """Once a hand has been settled."""
        own = self.filter
        if win and own.grows is not None and own.holds(own.grows, win, {}):
            return self._replace(grown=self.grown + 1)
        resets = {"": False, "bust": is_bust, "loss": is_lost}[own.resets]
        return self._replace(grown=0) if resets else self


class Effect(NamedTuple):
    """What one filter did."""

    added: int  # cents
    times: int
    payout: int  # after it

    @property
    def fired(self) -> bool:
        return self.added != 0 or self.times != 1


def flow(pipeline: Sequence[Stage], win: Win, payout: int, changes: Changes) -> list[Effect]:
    """From left to right."""
    effects: list[Effect] = []
    fired = 0
    for own, grown, is_muted in pipeline:
        added, times = 0, 1
        so_far = {"fired": fired, "idle": len(effects) - fired, "grown": grown}
        firings = 0 if is_muted else own.firings(win, so_far)
        if firings and own.repeats and effects:
            added, times, _ = effects[-1]
        elif firings:
            added = min(own.add * firings, changes.most_added or MOST_PAYOUT) * DOLLAR
            times = min(1 + (own.times - 1) * firings, changes.most_times or MOST_TIMES)
        payout = min((payout + added) * times, MOST_PAYOUT)
        effects.append(Effect(added, times, payout))
        fired += added != 0 or times != 1
    return effects
