"""Who is at the shared table, and what each is doing."""

from contextlib import suppress

from termjack.errors import Refusal
from termjack.game.shared import keeping
from termjack.game.shared.room import Guest, Room
from termjack.game.updates import Mate, MateState
from termjack.store import wakeup


def mates(room: Room) -> list[Mate]:
    """The seated in order, and then those who watch."""
    shown = [guest for guest in room.guests if guest.seat is not None or guest.is_live]
    shown.sort(key=lambda guest: (guest.seat is None, guest.seat or 0))
    return [
        Mate(
            name=guest.profile,
            seat=guest.seat,
            state=_state(room, guest),
            bet=guest.bet,
            remark=guest.remark,
            remarked_at=guest.remarked_at,
        )
        for guest in shown
    ]


def _state(room: Room, guest: Guest) -> MateState:
    if not guest.is_live:
        return "away"
    if guest.seat is None:
        return "watching"
    if guest.presence == "out":
        return "sitting out"
    if room.is_deciding(guest):
        return "playing"
    return "waiting" if guest.bet or room.in_round(guest) else "betting"


def who() -> list[Mate]:
    """Without sitting down. A dead game's player is away, though nobody has noticed yet."""
    room = keeping.look()
    if not room:
        return []
    for guest in room.guests:
        if guest.is_live and not wakeup.is_listening(guest.bell):
            room.depart(guest, for_good=False)
    room.mind_seats(keeping.now())
    return mates(room)


def others_there(name: str) -> tuple[str, ...]:
    with suppress(OSError, Refusal):
        return tuple(mate.name for mate in who() if mate.state != "away" and mate.name != name)
    return ()
