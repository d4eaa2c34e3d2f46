"""The rankings of the daily and the twist, as tables."""

import time
from collections.abc import Sequence
from datetime import date
from math import ceil
from typing import NamedTuple

from termjack.engine.money import dollars
from termjack.profile import dates
from termjack.profile.boards import (
    MONTH_DAYS,
    MonthRow,
    Standing,
    day_board,
    days_to,
    everyone,
    month_board,
)
from termjack.profile.tries import DailyTry, Kind
from termjack.text.layout import fold, grid
from termjack.text.names import Names


class DailyBoards(NamedTuple):
    name: str
    today: Sequence[Standing[DailyTry]] = ()
    month: Sequence[MonthRow] = ()

    @classmethod
    def of(cls, kind: Kind[DailyTry], today: date) -> "DailyBoards":
        tries = everyone(kind, days_to(today, MONTH_DAYS))
        return cls(kind.name, day_board(tries, today), month_board(tries))

    def lines(self, names: Names, width: int) -> list[str]:
        heading = "Today" if self.name == "daily" else "Today's twist"
        nobody = fold(f"Nobody has finished today's {self.name} yet.", width)
        today = day_lines(heading, self.today, names, width) or nobody
        rows = [
            [
                names.entrant(row.place, row.profile),
                str(row.days),
                dollars(round(row.cost_cents / row.days)),
            ]
            for row in names.leading(self.month)
        ]
        month = grid([[f"Last {MONTH_DAYS} days", "Days", "Given a day"], *rows], width)
        return [*today, *fold(next_daily(self.name), width), *(["", *month] if rows else [])]


def next_daily(name: str) -> str:
    hours, minutes = divmod(ceil(dates.seconds_left_today() / 60), 60)
    wait = f"{hours}\xa0h {minutes}\xa0min" if hours else f"{minutes}\xa0min"
    where = f"on the machine that runs the game ({time.strftime('%Z')})"
    return f"The next {name} comes in {wait}, at midnight {where}."


def day_lines(
    heading: str, board: Sequence[Standing[DailyTry]], names: Names, width: int
) -> list[str]:
    rows = [
        [names.entrant(place, name), dollars(played.cost), dollars(played.net_cents, signed=True)]
        for name, place, played in names.leading(board)
    ]
    return grid([[heading, "Given away", "Won"], *rows], width) if rows else []
