"""Who is at the shared table, and what each is doing."""

from contextlib import suppress

from termjack.errors import Refusal
from termjack.game import company
from termjack.game.old_updates import PlayerState, PlayerStatus
from termjack.modes.shared import storage
from termjack.modes.shared.room import Guest, Room
from termjack.profile.open_profile import OpenProfile
from termjack.store import wakeup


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
