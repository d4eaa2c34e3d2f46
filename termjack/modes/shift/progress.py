"""How a player stands on the night shift, in a few words. The menu needs this, and no content."""

from termjack.game.game import Game
from termjack.game.scene import MOON, Tile
from termjack.profile.shifts import LEVELS, ShiftRecord


def state_of(record: ShiftRecord) -> str:
    if record.has_begun:
        return "a shift is open"
    return f"level {record.level_open} of {LEVELS}" if record.played else "win a night"


def tile(game: Game) -> tuple[str, Tile]:
    return state_of(game.profile.player.shifts), Tile("night", MOON)
