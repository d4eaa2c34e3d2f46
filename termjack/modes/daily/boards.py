"""The rankings of the daily and the twist, as tables."""

import time
from collections.abc import Sequence
from math import ceil

from termjack.engine.money import dollars
from termjack.profile import dates
from termjack.profile.daily_boards import BOARD_DAYS, Boards, Result
from termjack.store.paths import shown_name
from termjack.text.layout import fold, grid

_TOP = 10  # rows of a daily's board, apart from the player's own


def entrant(place: int, name: str, you: str, mark: str = "") -> str:
    return f"{place}. {shown_name(name)}{mark}{' (you)' if name == you else ''}"


def next_daily(name: str) -> str:
    hours, minutes = divmod(ceil(dates.seconds_left_today() / 60), 60)
    wait = f"{hours}\xa0h {minutes}\xa0min" if hours else f"{minutes}\xa0min"
    where = f"on the machine that runs the game ({time.strftime('%Z')})"
    return f"The next {name} comes in {wait}, at midnight {where}."


def _leading(results: Sequence[Result], you: str) -> list[tuple[str, Result]]:
    rows = [result for row, result in enumerate(results) if row < _TOP or result.profile == you]
    return [(entrant(result.place, result.profile, you), result) for result in rows]


def day_board(heading: str, results: Sequence[Result], you: str, width: int) -> list[str]:
    rows = [
        [name, dollars(result.cost_cents), dollars(result.net_cents, signed=True)]
        for name, result in _leading(results, you)
    ]
    return grid([[heading, "Given away", "Won"], *rows], width) if rows else []


def daily_boards(boards: Boards, width: int, you: str, kind: str = "daily") -> list[str]:
    today = day_board("Today" if kind == "daily" else "Today's twist", boards.day, you, width)
    nobody = fold(f"Nobody has finished today's {kind} yet.", width)
    rows = [
        [name, str(result.days), dollars(round(result.cost_cents / result.days))]
        for name, result in _leading(boards.month, you)
    ]
    month = grid([[f"Last {BOARD_DAYS} days", "Days", "Given a day"], *rows], width)
    return [*(today or nobody), *fold(next_daily(kind), width), *(["", *month] if rows else [])]
