"""Finished dailies, read quickly and without their moves: for boards, streaks and a prompt."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from termjack.profile.ranking import entrants, ranked
from termjack.store import saves

BOARD_DAYS = 30
_A_DAY = timedelta(days=1)


def month_file(folder: Path, day: date) -> Path:
    return folder / f"{day.isoformat()[:7]}.json"


def streak(is_done: Callable[[date], bool], day: date) -> int:
    """Days in a row up to this one, which does not break the streak while it still waits."""
    count = 1 if is_done(day) else 0
    while day > date.min and is_done(day := day - _A_DAY):
        count += 1
    return count


class Result(NamedTuple):
    """A profile's finished ranked tries over some days."""

    profile: str
    days: int
    cost_cents: int
    net_cents: int
    place: int = 0


class Boards(NamedTuple):
    day: list[Result]  # best first
    month: list[Result]  # the most days first, and then the best


def boards(last: date, days: int = BOARD_DAYS, twist: bool = False) -> Boards:
    """For one day, and for so many up to it. A profile that cannot be read is left out."""
    span = [last - n * _A_DAY for n in range(min(days, last.toordinal()))]
    names = {day.isoformat() for day in span}
    months = list({(day.year, day.month): day for day in span}.values())
    on_the_day, in_all = [], []
    for profile in entrants():
        scores = {
            name: score
            for month in months
            for name, score in scores_in(
                month_file(profile.twists if twist else profile.dailies, month)
            )
            if name in names
        }
        if score := scores.get(last.isoformat()):
            on_the_day.append(Result(profile.name, 1, *score))
        if scores:
            costs, nets = zip(*scores.values(), strict=True)
            in_all.append(Result(profile.name, len(scores), sum(costs), sum(nets)))
    return Boards(day=_placed(on_the_day), month=_placed(in_all))


def _placed(results: list[Result]) -> list[Result]:
    order = ranked(results, lambda result: (-result.days, result.cost_cents, -result.net_cents))
    return [result._replace(place=place) for place, result in order]


def scores_in(path: Path) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each finished day's cost and net. Checking the moves too would take ten times as long."""
    with suppress(OSError, ValueError):
        match saves.read(path):
            case {"days": dict(days)}:
                for name, day in days.items():
                    match day:
                        case {"cost_cents": int(cost), "net_cents": int(net)} if cost >= 0:
                            yield name, (cost, net)
