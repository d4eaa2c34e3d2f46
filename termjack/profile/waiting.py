"""The games that a player has begun, and can go back to."""

from contextlib import suppress

from termjack.errors import Refusal
from termjack.profile.open_profile import OpenProfile
from termjack.profile.tries import DAILY, TWIST


def waiting_games(profile: OpenProfile) -> list[str]:
    """Each by the word that opens it."""
    player = profile.player
    found = {"shift": bool(player.shifts.open), "match": bool(player.tour.match)}
    with suppress(OSError, Refusal):  # the daily itself will say what is wrong
        found["daily"] = bool(profile.results(DAILY).open_day())
        found["twist"] = bool(profile.results(TWIST).open_day())
    return [word for word, is_open in found.items() if is_open]
