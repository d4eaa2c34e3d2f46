"""The rankings as tables: the daily, the twist, net winnings, the tour and friends' matches."""

import time
from collections.abc import Sequence
from math import ceil

from termjack.engine.money import dollars
from termjack.game.boards import Rankings
from termjack.modes.daily import dates
from termjack.profile.choices import STOPS
from termjack.profile.daily_scores import BOARD_DAYS, Boards, Result
from termjack.profile.friends import FriendsScore
from termjack.profile.scores import Score, TourScore
from termjack.text.layout import fold, grid
from termjack.text.reports import FIGURES

_TOP = 10  # rows of a daily's board, apart from the player's own


def all_boards(rankings: Rankings, width: int, you: str) -> list[str]:
    """After the first two, only those that have anyone on them."""
    lines = [*daily_boards(rankings.daily, width, you), ""]
    lines += scoreboard(rankings.winnings, width, you)
    if rankings.twist.month:
        lines += ["", *daily_boards(rankings.twist, width, you, "twist")]
    if rankings.tour:
        lines += ["", *tour_board(rankings.tour, width, you)]
    if rankings.friends:
        lines += ["", *friends_board(rankings.friends, width, you)]
    return lines


def _entrant(place: int, name: str, you: str, mark: str = "") -> str:
    return f"{place}. {name}{mark}{' (you)' if name == you else ''}"


def next_daily(name: str) -> str:
    hours, minutes = divmod(ceil(dates.seconds_left_today() / 60), 60)
    wait = f"{hours}\xa0h {minutes}\xa0min" if hours else f"{minutes}\xa0min"
    where = f"on the machine that runs the game ({time.strftime('%Z')})"
    return f"The next {name} comes in {wait}, at midnight {where}."


def _leading(results: Sequence[Result], you: str) -> list[tuple[str, Result]]:
    shown = [result for row, result in enumerate(results) if row < _TOP or result.profile == you]
    return [(_entrant(result.place, result.profile, you), result) for result in shown]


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


def scoreboard(scores: Sequence[Score], width: int, you: str) -> list[str]:
    if not scores:
        return ["There are no scores to show."]
    rows, notes = [["Player", "Net", "Peak", "Rounds", "Rebuys"]], []
    for name, tally, adjusted, place in scores:
        if tally:
            figures = [FIGURES[key](tally) for key in ("Net", "Peak bankroll", "Rounds", "Rebuys")]
            rows.append([_entrant(place, name, you, "*" if adjusted else ""), *figures])
        else:
            notes += fold(f"{name}: the save cannot be read.", width)
    if any(score.adjusted for score in scores):
        notes += fold("* Money was added by hand.", width)
    return grid(rows, width) + notes


def tour_board(scores: Sequence[TourScore], width: int, you: str) -> list[str]:
    if not scores:
        return fold("Nobody has played on the tour yet.", width)
    rows = [
        [
            _entrant(place, name, you),
            f"{tour.trophies} of {STOPS}",
            str(tour.unaided_trophies),
            str(tour.best_streak),
            f"{tour.played:,}",
        ]
        for name, tour, place in scores
    ]
    lines = grid([["The tour", "Stops", "No hints", "Streak", "Matches"], *rows], width)
    return [*lines, *fold(f"A streak is wins in a row at stop {STOPS}.", width)]


def friends_board(scores: Sequence[FriendsScore], width: int, you: str) -> list[str]:
    """The wins, and how each of the others has done against the player."""
    if not scores:
        return fold("Nobody has played a match at the shared table yet.", width)
    rows = []
    for name, record, place in scores:
        rivalry = next((r for who, r in record.against.items() if who.lower() == you.lower()), None)
        between = f"{rivalry.behind}-{rivalry.ahead}" if rivalry else ""
        rows.append([_entrant(place, name, you), f"{record.won:,}", f"{record.played:,}", between])
    lines = grid([["With friends", "Won", "Played", "You-them"], *rows], width)
    return [*lines, *fold("You-them counts who finished ahead.", width)]
