"""The boards of the daily and the twist."""

from datetime import date, timedelta
from typing import NamedTuple

from termjack.profile.daily_results import finished_in, month_file
from termjack.profile.ranking import entrants, ranked

BOARD_DAYS = 30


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
    span = [last - timedelta(days=n) for n in range(min(days, last.toordinal()))]
    names = {day.isoformat() for day in span}
    months = list({(day.year, day.month): day for day in span}.values())
    on_the_day, in_all = [], []
    for profile in entrants():
        folder = profile.twists if twist else profile.dailies
        scores = {
            name: (day.cost_cents, day.net_cents)
            for month in months
            for name, day in finished_in(month_file(folder, month)).items()
            if name in names and day.cost_cents is not None and day.cost_cents >= 0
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
