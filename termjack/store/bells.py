"""How one game wakes another in the same home: each listens on a named pipe of its own.

A pipe with nobody listening also tells that its game has died, however it was killed.
"""

import errno
import os
import weakref
from contextlib import suppress
from pathlib import Path

from termjack.store.files import make_folder
from termjack.store.paths import home


def _folder() -> Path:
    return home() / ".bells"


class Bell:
    def __init__(self, owner: str) -> None:
        self.name = f"{owner}.{os.urandom(6).hex()}"
        self._path = _folder() / self.name
        make_folder(self._path.parent)
        # It gets its name only once it has a listener, or it could be swept away as dead.
        os.mkfifo(unlisted := self._path.with_name(f".{self.name}"), 0o600)
        try:
            self._descriptor = os.open(unlisted, os.O_RDWR | os.O_NONBLOCK)
        except OSError:
            unlisted.unlink()
            raise
        self.close = weakref.finalize(self, _remove, self._descriptor, self._path)
        unlisted.rename(self._path)

    def fileno(self) -> int:
        return self._descriptor

    def quieten(self) -> None:
        with suppress(BlockingIOError):
            os.read(self._descriptor, 65536)


def _remove(descriptor: int, path: Path) -> None:
    os.close(descriptor)
    with suppress(OSError):
        path.unlink()


def ring(name: str, silently: bool = False) -> bool:
    """Returns whether anyone is listening. It never waits, even for a frozen game."""
    path = _folder() / os.path.basename(name)
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
    except OSError as error:
        if error.errno == errno.ENXIO:
            with suppress(OSError):
                path.unlink()
        return error.errno not in (errno.ENXIO, errno.ENOENT, errno.EISDIR)
    with suppress(OSError):
        os.write(descriptor, b"" if silently else b"\0")
    os.close(descriptor)
    return True


def is_listening(name: str) -> bool:
    return ring(name, silently=True)


def ring_all(owner: str = "") -> None:
    """Every game's bell, or only those of one profile."""
    with suppress(OSError):
        for name in os.listdir(_folder()):
            if not name.startswith(".") and owner in ("", name.partition(".")[0]):
                ring(name)
