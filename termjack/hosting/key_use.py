"""When each key was last used. It is an empty file's time, so that no login waits for the list."""

import os
from binascii import crc32
from contextlib import suppress
from pathlib import Path

from termjack.profile.guest_list import Guest
from termjack.store.files import private
from termjack.store.paths import named_exactly


def _path(guest: Guest, key: str) -> Path:
    return named_exactly(guest.profile).folder / f".key-{crc32(key.encode()):08x}"


def note(guest: Guest, key: str) -> None:
    """A full disk, or a profile that has no folder yet, keeps nobody out."""
    with suppress(OSError):
        descriptor = private(str(_path(guest, key)), os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW)
        try:
            os.utime(descriptor)
        finally:
            os.close(descriptor)


def last_used(guest: Guest, key: str) -> float | None:
    """Adding a key is its first use."""
    added = guest.added_at.get(key)
    with suppress(OSError):
        return max(_path(guest, key).stat().st_mtime, added or 0)
    return added
