"""A limit on games at once. Each holds a lock on a file, so even a killed one frees its slot."""

import errno
import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path
from random import uniform

from termjack.store.files import make_folder, needing, private
from termjack.store.paths import home

_TRIES = 4


class Slot:
    """Games with one owner count as one, since the newer is about to end the older."""

    def __init__(self, owner: str = "") -> None:
        self._folder, self._token = home() / ".slots", os.urandom(8).hex()
        self._path = self._path_for(owner or self._token)
        self._descriptor: int | None = None

    def _path_for(self, owner: str) -> Path:
        return self._folder / f"{owner}.{self._token}"

    def take(self, most: int) -> bool:
        """Enter first and count afterwards, so that no race lets in too many."""
        for _ in range(_TRIES):
            with suppress(FileNotFoundError):  # the last to leave has just removed the folder
                self._enter()
                if len(self._owners()) <= most:
                    return True
            self.free()
            time.sleep(uniform(0, 0.03))  # or two who race for the last slot would both lose it
        return False

    def pass_to(self, owner: str) -> None:
        with suppress(FileNotFoundError):
            self._path = self._path.rename(self._path_for(owner))

    def free(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            self._folder.rmdir()

    def _enter(self) -> None:
        """Lock it under a hidden name first, since other games delete a file with no lock."""
        with suppress(FileExistsError):  # made and removed again meanwhile
            make_folder(self._folder, temporary=True)
        hidden = self._path_for("")
        self._descriptor = private(str(hidden), os.O_RDWR | os.O_CREAT)
        with needing("locks", errno.ENOLCK):
            fcntl.flock(self._descriptor, fcntl.LOCK_EX)
        hidden.rename(self._path)

    def _owners(self) -> set[str]:
        listed = (path for path in self._folder.iterdir() if not path.name.startswith("."))
        return {path.stem for path in listed if _is_held(path)}


def _is_held(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        path.unlink()
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
