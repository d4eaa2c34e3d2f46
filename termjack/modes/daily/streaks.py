"""What a returning player is told of the daily."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.game.scene import Note, Tile
from termjack.profile import dates
from termjack.profile.open_profile import OpenProfile
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.text.layout import plural


class Today(NamedTuple):
    waits: bool
    streak: int


def state_today(results: Results[DailyTry]) -> Today:
    today = dates.today()
    return Today(waits=not results.is_done(today), streak=results.streak(today))


def greeting(results: Results[DailyTry]) -> Note:
    waits, days = state_today(results)
    streak = f" Streak: {plural(days, 'day')}." if days else ""
    text = f"Today's daily waits: {{}}.{streak}" if waits else f"Today's daily is done.{streak}"
    return Note(text.format("press a"), "quiet", optional=True, typed=text.format("type daily"))


def tile(game: Game) -> tuple[str, Tile]:
    from termjack.modes.daily.hands import rules_on

    today, state = dates.today(), "not in practice" if game.profile.practice else ""
    with suppress(OSError, Refusal):  # the daily itself will say what is wrong
        waits, streak = state_today(game.profile.results(DAILY))
        state = "still to play" if waits else "done for today"
        if streak:
            state = f"{'waits' if waits else 'done'}, streak {streak}"
    return state, Tile(rules_on(today).theme, str(today.day))


def streaks(now: int, best: int) -> str:
    record = f" (best {best})" if best > now else ", your best" if now > 1 else ""
    return f"Streak: {plural(now, 'day')}{record}"


def lost_streak(profile: OpenProfile, twist: bool = False) -> str:
    """What to say of a streak that has ended. Each is mentioned only once."""
    results, told = profile.results(TWIST if twist else DAILY), profile.player.streaks_told
    name, last = results.kind.name, results.last_done()
    if not last or (dates.today() - last).days < 2 or told.get(name) == last.isoformat():
        return ""
    if (days := results.streak(last)) < 2 or results.open_day() == last + timedelta(days=1):
        return ""
    with profile.changing():
        told[name] = last.isoformat()
    return f"{days} days of the {name} in a row was a good run. A new one can start today."
