"""Which SSH keys have which profile. A usual login only reads this."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from termjack.errors import Displaced, Failure
from termjack.store import saves
from termjack.store.codec import build, encode
from termjack.store.paths import profile
from termjack.store.shared_file import GUESTS, Write

T = TypeVar("T")
_FORMAT = 1
FULL = "sorry, too many are playing just now; please try again in a few minutes"
REVOKED = "the host has revoked this key; connect by another, or ask them for a code"
_DAMAGED = "the guest list is damaged; the host must mend or restore guests/list.json"


@dataclass
class Guest:
    """A guest. A key is a fingerprint, and its case matters."""

    profile: str
    keys: list[str]
    named_at: float
    banned: bool = False
    code: str = ""  # that adds a key
    code_at: float = 0.0
    new_name: str = ""  # while a renaming is under way
    old_names: list[str] = field(default_factory=list)
    restoring: str = ""  # the folder that the profile is in, while a restoring is under way
    added_at: dict[str, float] = field(default_factory=dict)  # by key; older keys have no time

    def add_key(self, key: str) -> None:
        self.keys.append(key)
        self.added_at[key] = now()

    def drop_key(self, key: str) -> None:
        self.keys.remove(key)
        self.added_at.pop(key, None)


@dataclass
class GuestList:
    """Every guest, and the recent events that the limits count."""

    format: int
    members: list[Guest]
    # Times, which the limits go by.
    new_names: list[float] = field(default_factory=list)
    wrong_codes: list[float] = field(default_factory=list)
    revoked: list[str] = field(default_factory=list)  # keys, which only a code lets in again

    def with_key(self, key: str) -> Guest | None:
        return next((guest for guest in self.members if key in guest.keys), None)

    def named(self, name: str) -> Guest | None:
        return next((m for m in self.members if m.profile.lower() == name.lower()), None)

    def once_named(self, name: str) -> list[Guest]:
        return [m for m in self.members if name.lower() in map(str.lower, m.old_names)]


def now() -> float:
    return time.time()


def recent(times: list[float], seconds: float) -> list[float]:
    """A clock that was set back does not keep any for longer than twice that."""
    return [moment for moment in times if abs(now() - moment) < seconds]


def _read(path: Path, only_banned: bool = False) -> GuestList:
    match data := json.loads(path.read_bytes()):
        case {"format": int(number)} if number > _FORMAT:
            raise Failure("the guest list is from a newer termjack; the host must upgrade")
        case {"members": list(members)} if only_banned:
            out = [each for each in members if isinstance(each, dict) and each.get("banned")]
            return build(GuestList, data | {"members": out})
    return build(GuestList, data)


def _find() -> tuple[GuestList, list[Path]]:
    guests, damaged = GUESTS.find(_read)
    if damaged and not guests:  # an empty list would lift every ban, and lose every key
        raise Failure(_DAMAGED)
    return guests or GuestList(_FORMAT, []), damaged


def banned() -> set[str]:
    """Their names, in lower case. Checking every other guest too would slow a prompt."""
    with suppress(OSError, Failure):  # a login says what is wrong with the list
        if guests := GUESTS.find(partial(_read, only_banned=True))[0]:
            return {guest.profile.lower() for guest in guests.members}
    return set()


def look() -> GuestList:
    return _find()[0]


def transact(change: Callable[[GuestList], T]) -> T:
    """Change the list, whole or not at all. `change` may be called again, on a fresh reading."""

    def work(write: Write) -> T:
        guests, damaged = _find()
        result = change(guests)
        for path in damaged:
            saves.set_aside(path)
        write(encode(guests).encode() + b"\n")
        return result

    return GUESTS.transact(work)


def check_welcome(guests: GuestList, key: str, name: str) -> Guest:
    """Raise Displaced unless this key may still play this profile."""
    guest = guests.with_key(key)
    if not guest:
        owner = guests.named(name)  # who has no keys, too, while being removed
        is_kept = owner and (owner.keys or not profile(name).guest.exists())
        raise Displaced("revoke" if is_kept else "remove")
    if guest.profile != name or guest.new_name:
        raise Displaced("rename")
    if guest.restoring:
        raise Failure("the host has begun to restore this profile; ask them to finish that")
    if guest.banned:
        raise Displaced("ban")
    return guest
