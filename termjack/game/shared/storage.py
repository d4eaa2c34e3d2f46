"""The shared table's file: reading it, changing it in a transaction, and waking the others."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import uniform

from termjack.engine.rules import SHARED, Rules
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.game.shared.room import Room
from termjack.game.shared.stored_room import from_json, to_json
from termjack.profile import recovery
from termjack.store import saves, wakeup
from termjack.store.lock import locked
from termjack.store.paths import home
from termjack.store.tables.loading import load_table, read_home_file
from termjack.store.write_guard import Displaced

_TITLE, _USUAL_LIMIT = "Shared table", 500
_TRIES = 20
_RESTORED = (
    "The shared table's file was damaged. Its copy has taken its place, and nothing is lost."
)
LOST = "The shared table's file was lost, and any round with it. That costs nobody a stake."


def now() -> float:
    """One clock for every process."""
    return time.time()


def _files() -> tuple[Path, Path]:
    """The copy is written first, so that it is never behind."""
    return home() / "shared" / "copy.json", home() / "shared" / "table.json"


def _find() -> tuple[Room | None, list[Path]]:
    """The table, and any files that were passed over as damaged."""
    damaged: list[Path] = []
    for path in reversed(_files()):
        try:
            return from_json(saves.read(path)), damaged
        except (FileNotFoundError, NotADirectoryError):
            continue
        except ValueError:
            damaged.append(path)
    return None, damaged


def look() -> Room | None:
    """The table as it was last written. Nothing changes."""
    return _find()[0]


def fingerprint() -> bytes:
    """Something that is quick to get, and differs whenever the table does."""
    with suppress(OSError), _files()[1].open("rb") as file:
        return file.read(saves.SIZE_LIMIT)
    return b""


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
    for _ in range(_TRIES):
        with locked(_files()) as guard:
            check()
            room, damaged = _find()
            if not room:
                room = _new_room(after_damage=bool(damaged))
            elif damaged:
                room.notice = _RESTORED
            were_live = [guest.profile for guest in room.live]
            change(room, moment := now())
            room.tidy(moment, lambda pipe: pipe == own_pipe or wakeup.is_listening(pipe))
            try:
                for path in damaged:
                    saves.set_aside(path)
                guard.replace(to_json(room))
            except Displaced:
                time.sleep(uniform(0, 0.01))
                continue
        if were_live != [guest.profile for guest in room.live]:
            wakeup.wake_all()  # those who play alone are told only who is there
        else:
            for guest in room.live:
                wakeup.wake(guest.bell)
        return room
    raise Refusal("The shared table is too busy; try that again")
