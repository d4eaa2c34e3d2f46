"""Playing the daily through its session."""

from datetime import date

from termjack.coach.values import odds
from termjack.engine.moves import Move
from termjack.game.coaching.chart_cache import chart_move
from termjack.game.table import Ask
from termjack.modes.daily.session import Daily
from termjack.modes.new_game import new_game
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table


def open_daily(day=None, name="default", twist=False):
    return Daily(new_game(OpenProfile.open(profile(name))), day and date.fromisoformat(day), twist)


def best(view):
    return odds(view).best


def usual_chart(view):
    """What the chart of vegas says, whatever the rules and the shoe."""
    return chart_move(view._replace(rules=load_table("vegas")))


def timid(view):
    return Move.STAND if view.phase == "play" else Move.DECLINE


def play_hands(daily, choose=best, until=None):
    """Returns the report, if that finishes the day."""
    while daily.number < (daily.length if until is None else until) or daily.deciding:
        daily.do(choose(daily.view()) if daily.deciding else Ask.NEXT)
    return daily.report(timeout=60)
