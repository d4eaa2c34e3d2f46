"""Who is at the shared table, and what each is doing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from termjack.engine.rules import SHARED
from termjack.errors import Refusal
from termjack.game import company
from termjack.game.game import Game
from termjack.game.scene import Tile
from termjack.modes.shared import storage
from termjack.modes.shared.room import Guest, Room
from termjack.profile.open_profile import OpenProfile
from termjack.store import wakeup

PlayerState = Literal["betting", "playing", "waiting", "sitting out", "watching", "away"]


class PlayerStatus(NamedTuple):
    name: str
    seat: int | None
    state: PlayerState
    bet: int  # for the next deal
    net: int  # in this sitting


def statuses(room: Room) -> list[PlayerStatus]:
    """The seated in order, and then those who watch."""
    shown = [guest for guest in room.guests if guest.seat is not None or guest.is_live]
    shown.sort(key=lambda guest: (guest.seat is None, guest.seat or 0))
    return [PlayerStatus(g.profile, g.seat, _state(room, g), g.bet, g.net_cents) for g in shown]


def _state(room: Room, guest: Guest) -> PlayerState:
    if not guest.is_live:
        return "away"
    if guest.seat is None:
        return "watching"
    if guest.presence == "out":
        return "sitting out"
    if room.is_deciding(guest):
        return "playing"
    return "waiting" if guest.bet or room.in_round(guest) else "betting"


def who() -> list[PlayerStatus]:
    """Without sitting down. A dead game's player is away, though nobody has noticed yet."""
    room = storage.look()
    if not room:
        return []
    for guest in room.live:
        if not wakeup.is_listening(guest.bell):
            room.depart(guest, for_good=False)
    room.mind_seats(company.now())
    return statuses(room)


def others_there(profile: OpenProfile) -> tuple[str, ...]:
    with suppress(OSError, Refusal):
        everyone = [] if profile.practice else who()
        return tuple(p.name for p in everyone if p.state != "away" and p.name != profile.name)
    return ()


def invitation(players: Sequence[str], how: str) -> str:
    """For someone who plays alone."""
    if not players:
        return ""
    verb = "is" if len(players) == 1 else "are"
    return f"{company.names(players)} {verb} at the shared table: {how}."


def tile(game: Game) -> tuple[str, Tile]:
    others = len(others_there(game.profile))
    if game.table.rules.name == SHARED:
        state = f"you and {others} more" if others else "only you"
        return state, Tile("vegas", seated=others + 1)
    return f"{others} at the table" if others else "nobody there now", Tile("vegas", seated=others)
