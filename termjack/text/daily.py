"""What is said of the daily: before it, after it, and on its boards."""

import time
from collections.abc import Sequence
from math import ceil

from termjack.engine.money import dollars
from termjack.game.daily import dates
from termjack.game.daily.hands import HANDS
from termjack.game.daily.session import Daily, HandReport, Report
from termjack.profile.daily_scores import BOARD_DAYS, Boards, Result
from termjack.text import advice, news
from termjack.text.layout import Heading, faces, fold, grid, plural
from termjack.text.narration import move_name
from termjack.text.reasons import reason

_DAMAGED = "A month of your dailies is damaged. It is kept, but counts as empty."
_TOP = 10  # rows of a board, apart from the player's own


def introduction(daily: Daily) -> list[str]:
    """The two lines that matter, each of which fits the smallest window."""
    terms = "One ranked try, with no hints." if daily.ranked else "Practice, which is not ranked."
    if daily.ranked and daily.day < dates.today():
        terms = "Finish this try; today's comes next."
    return ["Skill scores, not luck: $0 is perfect.", terms]


def damage(daily: Daily) -> str:
    return _DAMAGED if daily.found_damage else ""


def next_daily() -> str:
    hours, minutes = divmod(ceil(dates.seconds_left_today() / 60), 60)
    wait = f"{hours}\xa0h {minutes}\xa0min" if hours else f"{minutes}\xa0min"
    where = f"on the machine that runs the game ({time.strftime('%Z')})"
    return f"The next daily comes in {wait}, at midnight {where}."


def share_line(report: Report) -> str:
    """It shows which hands were missed, but no card and no answer."""
    if not (report.finished and report.ranked):
        return ""
    marks = "".join("░" if hand.mistakes else "█" for hand in report.hands)
    streak = f", streak {report.streak}" if report.streak > 1 else ""
    return f"termjack {report.day} {marks} {dollars(report.cost)} given away{streak}"


def review(report: Report, you: str, width: int) -> list[str]:
    misses = [(number, hand) for number, hand in enumerate(report.hands, 1) if hand.mistakes]
    score = f"You gave away {dollars(report.cost)}" if misses else "Perfect: you gave away $0"
    won = dollars(report.net, signed=True)
    luck = f"{HANDS - len(misses)} of {HANDS} hands right. Winnings {won}."
    lines = [*map(Heading, fold(score, width)), *fold(luck, width)]
    for feat in report.feats:
        lines += fold(news.note(feat), width)
    for number, hand in misses:
        lines += ["", *_miss(number, hand, width)]
    if not report.today:
        return [*lines, "", *fold("That was practice, and is not ranked.", width)]
    waits, streak = report.today
    heading = "Today" if report.day == dates.today() else str(report.day)
    return [
        *lines,
        "",
        *([Heading(f"Streak: {plural(streak, 'day')}")] if streak else []),
        *fold("Today's daily still waits." if waits else next_daily(), width),
        "",
        *_day_board(heading, report.board, you, width),
        "",
        Heading("To share"),
        *fold(share_line(report), width),
    ]


def _miss(number: int, hand: HandReport, width: int) -> list[str]:
    lines: list[str] = []
    for mistake in hand.mistakes:
        view = mistake.view
        spot = f"Hand {number}: {faces(view.hand.cards)} against {faces(view.dealer[:1])}"
        best, made = move_name(view, mistake.best), move_name(view, mistake.move).lower()
        lines += map(Heading, fold(spot, width))
        lines += fold(f"{best} was better: {made} cost {advice.price(mistake)}.", width, "  ")
        lines += fold(reason(view, mistake.odds, mistake.move), width, "  ")
    return lines


def _places(results: Sequence[Result], you: str) -> list[tuple[str, Result]]:
    return [
        (f"{result.place}. {result.profile}{' (you)' if result.profile == you else ''}", result)
        for row, result in enumerate(results)
        if row < _TOP or result.profile == you
    ]


def _day_board(heading: str, results: Sequence[Result], you: str, width: int) -> list[str]:
    rows = [
        [name, dollars(result.cost_cents), dollars(result.net_cents, signed=True)]
        for name, result in _places(results, you)
    ]
    return grid([[heading, "Given away", "Won"], *rows], width) if rows else []


def daily_boards(boards: Boards, you: str, width: int) -> list[str]:
    nobody = fold("Nobody has finished today's daily yet.", width)
    today = _day_board("Today", boards.day, you, width) or nobody
    rows = [
        [name, str(result.days), dollars(round(result.cost_cents / result.days))]
        for name, result in _places(boards.month, you)
    ]
    month = grid([[f"Last {BOARD_DAYS} days", "Days", "Given a day"], *rows], width)
    return [*today, *fold(next_daily(), width), *(["", *month] if rows else [])]
