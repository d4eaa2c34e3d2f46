"""A month of dailies or twists, in marks and in words."""

from calendar import monthrange
from datetime import date

from termjack.engine.money import dollars
from termjack.modes.daily import dates
from termjack.modes.daily.challenge import Challenge
from termjack.profile.daily_results import DailyResults, Day
from termjack.text.daily import streaks

LEGEND = "* perfect + done ~ begun ' practised"


def mark(played: Day | None) -> str:
    if not played or not played.ranked:
        return "'" if played else " "
    return "~" if played.cost_cents is None else "+" if played.cost_cents else "*"


def result(played: Day | None) -> str:
    """In nine columns at most."""
    if played and played.cost_cents:
        return dollars(-min(played.cost_cents, 9999_99)).replace(",", "")
    return {"*": "perfect", "~": "begun", "'": "practised", " ": ""}[mark(played)]


def about(results: DailyResults, day: date) -> str:
    challenge, played = Challenge(day, results.is_twist), results.on(day)
    outcome = result(played) or ("still to play" if day == dates.today() else "not played")
    if played and played.cost_cents:
        outcome = f"gave away {dollars(played.cost_cents)}"
    title = challenge.twist.name.capitalize() if challenge.twist else challenge.rules.title
    return f"{title}: {outcome}"


def streak_line(results: DailyResults) -> str:
    return streaks(results.streak(dates.today()), results.best_streak())


def month_lines(results: DailyResults, month: date) -> list[str]:
    """For line mode, which leaves out the days that were not played."""
    days = (month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1]))
    lines = [f"{day}, {about(results, day)}." for day in days if results.on(day)]
    name = Challenge(month, results.is_twist).name
    return [f"The {name}, {month:%B} {month.year}. {streak_line(results)}.", *lines]
