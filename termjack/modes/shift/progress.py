"""How the night shift stands, in a few words."""

from collections.abc import Iterator
from contextlib import suppress

from termjack.errors import Refusal
from termjack.game.company import names
from termjack.game.game import Game
from termjack.game.scene import MOON, Tile
from termjack.profile import dates
from termjack.profile.boards import all_tries, board_on, leaders
from termjack.profile.guest_list import banned
from termjack.profile.open_profile import OpenProfile
from termjack.profile.shifts import LEVELS, ShiftRecord
from termjack.profile.tries import KINDS, SHIFT


def state_of(record: ShiftRecord) -> str:
    if record.has_begun:
        return "a shift is open"
    return f"level {record.level_open} of {LEVELS}" if record.played else "win a night"


def tile(game: Game) -> tuple[str, Tile]:
    return state_of(game.profile.player.shifts), Tile("night", MOON)


def _who_has_played(you: str) -> Iterator[str]:
    """Today. Each is read only when it is asked for."""
    out = None
    for kind in reversed(KINDS):
        for name, _ in all_tries(kind, [dates.today()], is_hurried=True):
            out = banned() if out is None else out
            if name != you and name.lower() not in out:
                yield name


def may_play_tonight(profile: OpenProfile) -> bool:
    """Ranked."""
    with suppress(OSError, Refusal):  # the shift itself will say what is wrong
        return profile.saving and profile.may_rank(SHIFT, dates.today())
    return False


def tonight_comes_first(profile: OpenProfile) -> bool:
    """Where others have played today, and the player can still join them."""
    return may_play_tonight(profile) and any(_who_has_played(profile.name))


def who_leads(you: str) -> str:
    """Tonight, in a few words. Nothing where no other has played anything today."""
    if board := board_on(SHIFT, dates.today(), is_hurried=True):
        ahead = leaders(board)
        return f"{names(ahead)} {'lead' if ahead[1:] else 'leads'}"
    return "nobody has finished it" if any(_who_has_played(you)) else ""
