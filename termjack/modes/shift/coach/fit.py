"""How a filter suits a build: how often it would fire, and whether it can at all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from termjack.engine.changes import Changes
from termjack.engine.filters import Result
from termjack.engine.pipeline import Paid
from termjack.modes.shift.build import Build
from termjack.modes.shift.coach.builds import Yardstick, arranged, average, hands_for, strength

_NUDGE = 1e-6  # too little to change a move, so what it gains is the chance that it is earned
_CLEARLY = 0.9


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


class Preview(NamedTuple):
    """Of a build, in the order that it is in."""

    never_firing: Sequence[str] = ()
    hands: int = 0  # that the next quota should take; none until that is known
    if_reordered: int = 0  # where that would be clearly fewer


def preview(build: Build, usual: Changes, by: Yardstick, need: int) -> Preview:
    """`by` is the next daemon's."""
    hands, fewer = (
        round(hands_for(need / by.quota, strength(each, by)))
        for each in (build, arranged(build, by))
    )
    is_clear = fewer < hands - 1 and fewer < _CLEARLY * hands
    return Preview(never_firing(build, usual, by.hour), hands, fewer * is_clear)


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
