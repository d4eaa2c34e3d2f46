"""How a filter suits a build: how often it would fire, and whether it can at all."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, comb
from typing import NamedTuple

from termjack.engine.changes import Changes
from termjack.engine.filters import Result
from termjack.engine.pipeline import Paid
from termjack.modes.shift.build import Build
from termjack.modes.shift.coach.builds import (
    Yardstick,
    arranged,
    average,
    hands_for,
    strength,
)

_NUDGE = 1e-6  # too little to change a move, so what it gains is the chance that it is earned
_CLEARLY = 0.9
_OVERSHOOT = 0.5  # of a win, since the last is seldom just enough


class Fit(NamedTuple):
    share: float  # of wins, under the night's usual rules, with each hand played for its payout
    can_fire: bool  # likewise
    is_blocked: bool  # by the next daemon


def _in_any_place(house: Changes) -> Changes:
    return replace(house, turns=False, blocks="")


def can_fire(build: Build, name: str, house: Changes, hour: int) -> bool:
    """In some win, where it stands. A filter that only changes a rule counts as firing."""
    at = build.names.index(name)

    def fires(result: Result, paid: Paid) -> float:
        return result == "win" and paid.effects[at].fired

    by = Yardstick(_in_any_place(house), hour)
    return not build.pipeline[at].filter.has_effect or average(build, by, fires) > 0


def never_firing(build: Build, house: Changes, hour: int) -> list[str]:
    return [name for name in build.names if not can_fire(build, name, house, hour)]


class Pace(NamedTuple):
    """Toward a quota, as if every hand that paid were to pay the same."""

    chance: float  # that a hand pays
    wins: float  # that are needed

    @classmethod
    def of(cls, build: Build, by: Yardstick, need: int) -> "Pace":
        """That payout keeps the real ones' mean and spread."""
        mean = max(average(build, by, lambda _, paid: by.of(paid.cents)), 1e-9)
        payout = max(average(build, by, lambda _, paid: by.of(paid.cents) ** 2) / mean, 1e-9)
        wins = need / by.quota / payout + _OVERSHOOT * (1 - payout)
        return cls(min(strength(build, by) / payout, 1), max(wins, 1))

    def risk(self, hands: int) -> float:
        """Of too few wins in so many hands."""
        return sum(
            comb(hands, won)
            * self.chance**won
            * (1 - self.chance) ** (hands - won)
            * min(self.wins - won, 1)
            for won in range(min(ceil(self.wins), hands + 1))
        )


class Preview(NamedTuple):
    """Of a build, in the order that it is in."""

    never_firing: Sequence[str]
    hands: int  # that the next quota should take
    if_reordered: int  # where that would be clearly fewer
    best_order: Sequence[str]
    pace: Pace
    hands_after: int  # that the daemon after him would take, with no more bought


def preview(build: Build, usual: Changes, by: Yardstick, need: int, then: Yardstick) -> Preview:
    """`by` is the next daemon's, and `then` is for the one after him."""
    best = arranged(build, by)
    hands, fewer = (round(hands_for(need / by.quota, strength(each, by))) for each in (build, best))
    is_clear = fewer < hands - 1 and fewer < _CLEARLY * hands
    return Preview(
        never_firing=never_firing(build, usual, by.hour),
        hands=hands,
        if_reordered=fewer * is_clear,
        best_order=best.names,
        pace=Pace.of(build, by, need),
        hands_after=round(hands_for(1, strength(arranged(build, then), then))),
    )


def fit_of(build: Build, name: str, usual: Changes, house: Changes, hour: int) -> Fit:
    """With the filters in a good order."""
    by = Yardstick(usual, hour)
    build = arranged(build, by)
    if not can_fire(build, name, usual, hour):
        return Fit(0.0, can_fire=False, is_blocked=False)
    at = build.names.index(name)

    def nudged(for_a_win: float, if_it_fires: float) -> float:
        def worth(result: Result, paid: Paid) -> float:
            more = result == "win" and for_a_win + if_it_fires * paid.effects[at].fired
            return by.of(paid.cents) + more

        return average(build, by, worth)

    plain = nudged(0, 0)
    share = (nudged(0, _NUDGE) - plain) / (nudged(_NUDGE, 0) - plain)
    return Fit(share, can_fire=True, is_blocked=not can_fire(build, name, house, hour))
