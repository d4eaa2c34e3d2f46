"""Playing the daily through its session."""

from datetime import date

from termjack.coach.values import odds
from termjack.engine.moves import Move
from termjack.game.commands import Ask
from termjack.game.game import Game
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile


def open_daily(day=None, name="default"):
    return Game(OpenProfile.open(profile(name))).daily(day and date.fromisoformat(day))


def best(view):
    return odds(view).best


def timid(view):
    return Move.STAND if view.phase == "play" else Move.DECLINE


def play_hands(daily, choose=best, until=20):
    """Returns the report, if that finishes the day."""
    while daily.number < until or daily.deciding:
        daily.do(choose(daily.view()) if daily.deciding else Ask.NEXT)
    return daily.report(patience=60)
