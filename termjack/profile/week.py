"""The week's ranking on the night shift. Only the best nights count, so days off are free."""

from datetime import date, timedelta
from typing import NamedTuple

from termjack.profile.boards import Everyone, everyone
from termjack.profile.ranking import ranked
from termjack.profile.shifts import HOUR, HOURS, Ending
from termjack.profile.tries import SHIFT, ShiftTry

BEST_NIGHTS, A_QUOTA = 4, 10  # points
MINUTES_A_POINT = 5  # of sleep
A_WEEK = timedelta(days=7)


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


def _days_of(day: date) -> list[date]:
    first = monday_of(day).toordinal()
    return [date.fromordinal(n) for n in range(first, min(first + 7, date.max.toordinal() + 1))]


def _board(found: Everyone[ShiftTry], days: list[date]) -> list[WeekRow]:
    rows, wanted = [], [day.isoformat() for day in days]
    for name, own in found.items():
        tries = (own[day] for day in wanted if day in own)
        if scored := sorted(points(each.ending) for each in tries if each.is_done):
            rows.append(WeekRow(name, 0, sum(scored[-BEST_NIGHTS:]), len(scored)))
    return [row._replace(place=place) for place, row in ranked(rows, lambda row: (-row.points,))]


def week_boards(*days: date) -> list[list[WeekRow]]:
    """For the week of each day. Each month's file is read once."""
    weeks = list(map(_days_of, days))
    found = everyone(SHIFT, [day for week in weeks for day in week])
    return [_board(found, week) for week in weeks]


def week_board(day: date) -> list[WeekRow]:
    return week_boards(day)[0]


def winners_of(board: list[WeekRow]) -> list[WeekRow]:
    return [row for row in board if row.place == 1 and row.points]


def last_weeks_winners(today: date) -> list[WeekRow]:
    return winners_of(week_board(today - A_WEEK))
