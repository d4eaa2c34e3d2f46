"""The week's ranking on the night shift. Only the best nights count, so days off are free."""

from datetime import date, timedelta
from typing import NamedTuple

from termjack.profile.boards import everyone
from termjack.profile.ranking import ranked
from termjack.profile.shifts import HOUR, HOURS, Ending
from termjack.profile.tries import SHIFT

BEST_NIGHTS, A_QUOTA = 4, 10  # points
MINUTES_A_POINT = 5  # of sleep


class WeekRow(NamedTuple):
    profile: str
    place: int
    points: int
    nights: int  # that were finished, whether they count or not


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def points(ending: Ending) -> int:
    """A night that ranks higher never has fewer."""
    if ending.ended_by:
        return A_QUOTA * ending.hours + min(int(A_QUOTA * ending.reached), A_QUOTA - 1)
    return A_QUOTA * HOURS + (HOURS * HOUR - ending.minute) // MINUTES_A_POINT


def week_board(day: date) -> list[WeekRow]:
    """For the week that has this day."""
    first = monday_of(day).toordinal()
    days = [date.fromordinal(n) for n in range(first, min(first + 7, date.max.toordinal() + 1))]
    rows = []
    for name, tries in everyone(SHIFT, days).items():
        if scored := sorted(points(each.ending) for each in tries.values() if each.is_done):
            rows.append(WeekRow(name, 0, sum(scored[-BEST_NIGHTS:]), len(scored)))
    return [row._replace(place=place) for place, row in ranked(rows, lambda row: (-row.points,))]


def last_weeks_winners(today: date) -> list[WeekRow]:
    return [row for row in week_board(today - timedelta(days=7)) if row.place == 1 and row.points]
