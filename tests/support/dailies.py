"""Playing the daily through its session."""

from datetime import date

from termjack.coach.values import odds
from termjack.engine.moves import Move
from termjack.game.commands import Ask
from termjack.game.daily.session import Daily
from termjack.game.sitting import Sitting
from termjack.store.paths import profile


def open_daily(day=None, name="default"):
    return Daily(Sitting.open(profile(name)), day and date.fromisoformat(day))


def best(view):
    return odds(view).best


def timid(view):
    return Move.STAND if view.phase == "play" else Move.DECLINE


def play_hands(daily, choose=best, until=20):
    """Returns the report, if that finishes the day."""
    while daily.number < until or daily.view().deciding:
        deciding = daily.begun and daily.view().deciding
        daily.do(choose(daily.view()) if deciding else Ask.NEXT)
    return daily.report(patience=60)
