"""The write fence: the right to write a profile's save, which the newest login always holds.

A lock would leave a new login waiting on a frozen game. So each game writes its files inside a
folder of its own, and renames them into place. A new game removes every other such folder.
From that instant the old game's writes and renames fail, wherever it was stopped.
"""

import errno
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from termjack.errors import Failure

_PREFIX = ".seat-"  # every release must use this name, to displace the others


class Displaced(Failure):
    def __init__(self) -> None:
        super().__init__("a newer login has taken over this game; carry on there, nothing is lost")


def private(path: str, flags: int) -> int:
    """An opener for files that only their owner may read."""
    return os.open(path, flags, 0o600)


def make_folder(folder: Path) -> None:
    if not folder.parent.exists():
        make_folder(folder.parent)
    folder.mkdir(0o700, exist_ok=True)


class Fence:
    def __init__(self, folder: Path) -> None:
        make_folder(folder)
        self._path = folder / f"{_PREFIX}{os.urandom(8).hex()}"
        self._path.mkdir(0o700)
        for other in folder.glob(f"{_PREFIX}*"):
            if other != self._path:
                _remove(other)

    def check(self) -> None:
        if not os.path.isdir(self._path) and os.path.isdir(self._path.parent):
            raise Displaced

    def replace(self, targets: Sequence[Path], data: bytes) -> None:
        """Give each target this content, atomically. On a full disk none of them changes."""
        try:
            for target in targets:
                with open(self._path / target.name, "wb", opener=private) as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
            for target in targets:
                os.replace(self._path / target.name, target)
        except FileNotFoundError:
            if os.path.isdir(self._path.parent):
                raise Displaced from None
            raise

    def leave(self) -> None:
        with suppress(OSError):
            _remove(self._path)


def _remove(folder: Path) -> None:
    for tries_left in reversed(range(100)):  # its game may be writing in it at this moment
        try:
            for name in os.listdir(folder):
                (folder / name).unlink(missing_ok=True)
            folder.rmdir()
            return
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST) or not tries_left:
                raise
