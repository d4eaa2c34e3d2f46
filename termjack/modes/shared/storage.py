"""The shared table's file, and the host's rules for it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from termjack.engine.rules import SHARED, Rules
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.game.company import Change, Venue
from termjack.modes.shared.room import Room
from termjack.modes.shared.stored_room import from_json, to_json
from termjack.profile import recovery
from termjack.store.paths import home
from termjack.store.shared_file import TABLE
from termjack.store.tables.loading import load_table, read_home_file

_TITLE, _USUAL_LIMIT = "Shared table", 500
_RESTORED = (
    "The shared table's file was damaged. Its copy has taken its place, and nothing is lost."
)
LOST = "The shared table's file was lost, and any round with it. That costs nobody a stake."


def host_rules() -> Rules:
    """Raises Refusal if the host's table file is wrong."""
    path = home() / f"{SHARED}.toml"
    if not path.exists():
        return _usual_rules()
    rules = read_home_file(path)
    title = _TITLE if rules.title == SHARED else rules.title
    # Nobody shuffles under the others, or leaves by accident.
    return replace(rules, name=SHARED, title=title, shuffle_on_request=False, zero_bet_leaves=False)


def shown_rules() -> Rules:
    """For a player who is not at the table."""
    with suppress(Refusal):
        return host_rules()
    return _usual_rules()


def _usual_rules() -> Rules:
    about = "Up to five players, against one dealer and one shoe."
    return replace(
        load_table("vegas"), name=SHARED, title=_TITLE, about=about, max_bet=_USUAL_LIMIT
    )


def follow_host(room: Room) -> None:
    try:
        room.adopt(host_rules(), Shoe(recovery.fresh_seed()))
    except Refusal as refusal:
        room.notice = f"The rules stay as they were. The host must mend the {refusal}"
        room.notice += "" if room.notice.endswith("?") else "."


def _repair(room: Room | None, was_damaged: bool) -> Room:
    if room:
        room.notice = _RESTORED if was_damaged else room.notice
        return room
    rules, shoe = _usual_rules(), Shoe(recovery.fresh_seed())
    shoe.shuffle(rules)
    return Room(Table(rules, shoe), recovery.fresh_seed()[:8], notice=LOST if was_damaged else "")


VENUE = Venue(TABLE, from_json, to_json, _repair, record=lambda room, write: False)


def look() -> Room | None:
    return VENUE.find()[0]


def in_place(change: Callable[[Room, float], None]) -> Change[Room]:
    """There is always a room to change, since a missing one is made anew."""

    def apply(room: Room | None, now: float) -> Room:
        assert room
        change(room, now)
        return room

    return apply


def transact(change: Callable[[Room, float], None], check: Callable[[], None]) -> Room:
    """For a game that is not, or no longer, at the table."""
    room = VENUE.transact(in_place(change), check)
    assert room
    return room
