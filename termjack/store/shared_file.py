"""A file that several processes take turns to change.

The lock only makes writers queue; the write guard is what keeps the file safe. So a process that
freezes while it holds the lock is passed over, and its writes fail when it wakes.
"""

import errno
import fcntl
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import uniform
from typing import NamedTuple, Protocol, TypeVar

from termjack.errors import Refusal
from termjack.store import saves
from termjack.store.files import make_folder, needing, private
from termjack.store.paths import home, joined
from termjack.store.write_guard import Displaced, WriteGuard

T = TypeVar("T")
_TIMEOUT, _POLL = 0.25, 0.001  # seconds
_TRIES = 20


class Write(Protocol):
    def __call__(self, data: bytes, *others: Path) -> None:
        """Replace the file and its copy, or else these others."""


class Overtaken(Exception):
    """Another process took its turn at the file, while this one was slow."""


class SharedFile(NamedTuple):
    """It has a copy, which is written first and so is never behind."""

    place: str  # in the home
    title: str

    @property
    def path(self) -> Path:
        return joined(home(), self.place)

    @property
    def copy(self) -> Path:
        return self.path.with_name("copy.json")

    def fingerprint(self) -> bytes:
        """Something that is quick to get, and differs whenever the file does."""
        with suppress(OSError), self.path.open("rb") as file:
            return file.read(saves.SIZE_LIMIT)
        return b""

    def find(self, read: Callable[[Path], T]) -> tuple[T | None, list[Path]]:
        """Its content, and the files that were passed over because `read` raised ValueError."""
        damaged: list[Path] = []
        for path in (self.path, self.copy):
            try:
                return read(path), damaged
            except (FileNotFoundError, NotADirectoryError):
                continue
            except (ValueError, RecursionError):
                damaged.append(path)
        return None, damaged

    def transact(self, work: Callable[[Write], T]) -> T:
        """`work` reads and writes in its turn. If it is overtaken, it is called again."""
        for _ in range(_TRIES):
            with suppress(Overtaken), _locked([self.copy, self.path]) as guard:
                return work(partial(_write, guard))
            time.sleep(uniform(0, 0.01))
        raise Refusal(f"{self.title} is too busy; try that again")


TABLE = SharedFile("shared/table.json", "The shared table")
MATCH = SharedFile("shared/match/match.json", "The match")
GUESTS = SharedFile("guests/list.json", "The guest list")
INVITATION = SharedFile("host/invitation.json", "The invitation")


def _write(guard: WriteGuard, data: bytes, *others: Path) -> None:
    try:
        guard.replace(data, others)
    except Displaced:
        raise Overtaken from None


@contextmanager
def _locked(targets: Sequence[Path]) -> Iterator[WriteGuard]:
    make_folder(targets[0].parent)
    path = targets[0].with_name("lock")
    with open(private(str(path), os.O_RDWR | os.O_CREAT), "rb") as lock:
        with needing("locks", errno.ENOLCK):
            got_it = _wait_for(lock.fileno())
        if not got_it:
            path.unlink(missing_ok=True)  # the next writer makes a new one, and need not wait
        guard = WriteGuard(targets)
        try:
            yield guard
        finally:
            guard.leave()


def _wait_for(lock: int) -> bool:
    for _ in range(round(_TIMEOUT / _POLL)):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            time.sleep(_POLL)
    return False
