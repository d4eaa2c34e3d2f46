"""A file that several processes take turns to change."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from termjack.errors import Displaced, Refusal
from termjack.store import saves
from termjack.store.paths import home, joined

if TYPE_CHECKING:
    from termjack.store.write_guard import WriteGuard

T = TypeVar("T")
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
        from termjack.store.lock import back_off, locked

        for _ in range(_TRIES):
            with suppress(Overtaken), locked([self.copy, self.path]) as guard:
                return work(partial(_write, guard))
            back_off()
        raise Refusal(f"{self.title} is too busy; try that again")


TABLE = SharedFile("shared/table.json", "The shared table")
MATCH = SharedFile("shared/match/match.json", "The match")
GUESTS = SharedFile("guests/list.json", "The guest list")
INVITATION = SharedFile("host/invitation.json", "The invitation")


def _write(guard: "WriteGuard", data: bytes, *others: Path) -> None:
    try:
        guard.replace(data, others)
    except Displaced:
        raise Overtaken from None
