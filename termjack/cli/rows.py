"""The rows of the dated boards, as JSON."""

from termjack.profile.boards import Standing
from termjack.profile.tries import DailyTry, ShiftTry


def daily_row(row: Standing[DailyTry]) -> dict[str, object]:
    figures = {"cost_cents": row.played.cost_cents, "net_cents": row.played.net_cents}
    return {"profile": row.profile, **figures, "place": row.place}


def shift_row(row: Standing[ShiftTry]) -> dict[str, object]:
    wanted = ("hours", "won_cents", "ended_by", "minute", "filters")
    figures = {key: getattr(row.played.ending, key) for key in wanted}
    return {"profile": row.profile, "place": row.place, **figures}
