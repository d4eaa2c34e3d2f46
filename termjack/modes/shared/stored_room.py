"""The shared table as it is stored: a table like any other, and those who are at it."""

from dataclasses import dataclass, field
from typing import Any

from termjack.engine.rules import SHARED
from termjack.engine.table import MOST_SEATS
from termjack.errors import Refusal
from termjack.game.company import REMARKS
from termjack.modes.shared.room import Happening, Room, SeatedPlayer
from termjack.profile.migrations import FORMAT, is_newer
from termjack.profile.stored_table import StoredTable, restore_table, store_table
from termjack.store.codec import as_dict, build, encode

_NEWER = (
    "the shared table is now run by a newer termjack; restart the game, and nothing is lost "
    "(if this comes again, upgrade it)"
)


@dataclass
class _StoredRoom:
    """The fields of a Room, apart from its table."""

    guests: list[SeatedPlayer]
    round: int
    deal_at: float | None = None
    ended_at: float = 0.0
    notice: str = ""
    name: str = ""
    feed: list[Happening] = field(default_factory=list)


def to_json(room: Room) -> bytes:
    own = {name: getattr(room, name) for name in _StoredRoom.__annotations__}
    return encode({"format": FORMAT} | as_dict(store_table(room.table)) | own).encode() + b"\n"


def from_json(data: object) -> Room:
    """Check it whole. Raises ValueError where it is damaged."""
    if not isinstance(data, dict):
        raise ValueError("it is not a table")
    if is_newer(data):
        raise Refusal(_NEWER)
    data = {"events": []} | data | {"table": SHARED}  # format 2 had neither
    room = Room(restore_table(build(StoredTable, data)), **as_dict(build(_StoredRoom, data)))
    if not _guests_fit(room):
        raise ValueError("the players and seats do not add up")
    if "feed" not in data:  # format 2 kept each player's last remark
        guests: Any = data["guests"]
        said = [player for player in guests if player.get("remark") in REMARKS]
        room.feed = [
            Happening(number, player["profile"], "said", remark=player["remark"])
            for number, player in enumerate(said, 1)
        ]
    return room


def _guests_fit(room: Room) -> bool:
    seats = sorted(player.seat for player in room.guests if player.seat is not None)
    if seats != list(room.table.seats) or not set(seats) <= set(range(MOST_SEATS)):
        return False
    if room.table.is_open != any(room.is_deciding(player) for player in room.guests):
        return False
    return all(
        sorted(player.cards)
        == sorted(card for hand in room.round_of(player).hands for card in hand.cards)
        for player in room.guests
        if room.in_round(player)
    )
