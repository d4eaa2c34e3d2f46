"""Who is at the shared table, and what each is doing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from termjack.engine.rules import SHARED
from termjack.errors import Refusal
from termjack.game import company
from termjack.game.game import Game
from termjack.game.scene import PEOPLE, Tile
from termjack.modes.shared import storage
from termjack.modes.shared.room import Room, SeatedPlayer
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
    shown = [player for player in room.guests if player.seat is not None or player.is_live]
    shown.sort(key=lambda player: (player.seat is None, player.seat or 0))
    return [PlayerStatus(g.profile, g.seat, _state(room, g), g.bet, g.net_cents) for g in shown]


def _state(room: Room, player: SeatedPlayer) -> PlayerState:
    if not player.is_live:
        return "away"
    if player.seat is None:
        return "watching"
    if player.presence == "out":
        return "sitting out"
    if room.is_deciding(player):
        return "playing"
    return "waiting" if player.bet or room.in_round(player) else "betting"


def who() -> list[PlayerStatus]:
    """Without sitting down. A dead game's player is away, though nobody has noticed yet."""
    room = storage.look()
    if not room:
        return []
    for player in room.live:
        if not wakeup.is_listening(player.bell):
            room.depart(player, for_good=False)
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
    state = f"{others} at the table" if others else "nobody there"
    if game.table.rules.name == SHARED:
        state = f"you and {others} more" if others else "only you"
    return state, Tile("vegas", PEOPLE)
