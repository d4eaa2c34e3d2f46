"""The shared table's file: reading it, changing it in a transaction, and waking the others."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from termjack.engine.rules import SHARED, Rules
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.modes.shared.room import Room
from termjack.modes.shared.stored_room import from_json, to_json
from termjack.profile import recovery
from termjack.store import saves, wakeup
from termjack.store.paths import home
from termjack.store.shared_file import TABLE, Write
from termjack.store.tables.loading import load_table, read_home_file

_TITLE, _USUAL_LIMIT = "Shared table", 500
_RESTORED = (
    "The shared table's file was damaged. Its copy has taken its place, and nothing is lost."
)
LOST = "The shared table's file was lost, and any round with it. That costs nobody a stake."


def now() -> float:
    """One clock for every process."""
    return time.time()


def _read(path: Path) -> Room:
    return from_json(saves.read(path))


def look() -> Room | None:
    """The table as it was last written. Nothing changes."""
    return TABLE.find(_read)[0]


def room_in(data: bytes) -> Room | None:
    """From a fingerprint, unless the file is damaged."""
    with suppress(ValueError, RecursionError):
        return from_json(json.loads(data))
    return None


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
    """For a glance from outside."""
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


def _new_room(after_damage: bool) -> Room:
    rules, shoe = _usual_rules(), Shoe(recovery.fresh_seed())
    shoe.shuffle(rules)
    return Room(Table(rules, shoe), recovery.fresh_seed()[:8], notice=LOST if after_damage else "")


def transact(
    change: Callable[[Room, float], None], check: Callable[[], None], own_pipe: str = ""
) -> Room:
    """Change the table, whole or not at all. `change` may be called again, on a fresh reading.

    `check` raises if this login may no longer act. Raises OSError where nothing can be written.
    """

    def work(write: Write) -> tuple[Room, list[str]]:
        check()
        room, damaged = TABLE.find(_read)
        if not room:
            room = _new_room(after_damage=bool(damaged))
        elif damaged:
            room.notice = _RESTORED
        were_live = [guest.profile for guest in room.live]
        change(room, moment := now())
        room.tidy(moment, lambda pipe: pipe == own_pipe or wakeup.is_listening(pipe))
        for path in damaged:
            saves.set_aside(path)
        write(to_json(room))
        return room, were_live

    room, were_live = TABLE.transact(work)
    if were_live != [guest.profile for guest in room.live]:
        wakeup.wake_all()  # those who play alone are told only who is there
    else:
        for guest in room.live:
            wakeup.wake(guest.bell)
    return room
