"""What a returning player is told of the daily. Every start needs this, and none of its hands."""

from datetime import timedelta

from termjack.game.old_updates import Greeting
from termjack.modes.daily import dates
from termjack.profile.daily_results import DailyResults
from termjack.profile.open_profile import OpenProfile


def state_today(results: DailyResults) -> Greeting:
    today = dates.today()
    return Greeting(daily_waits=not results.is_done(today), streak=results.streak(today))


def lost_streak(profile: OpenProfile, twist: bool = False) -> str:
    """What to say of a streak that has ended. Each is mentioned only once."""
    results, told = profile.results(twist), profile.player.streaks_told
    name, last = "twist" if twist else "daily", results.last_done()
    if not last or (dates.today() - last).days < 2 or told.get(name) == last.isoformat():
        return ""
    if (days := results.streak(last)) < 2 or results.open_day() == last + timedelta(days=1):
        return ""
    with profile.changing():
        told[name] = last.isoformat()
    return f"{days} days of the {name} in a row was a good run. A new one can start today."
