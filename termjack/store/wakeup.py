"""How one game wakes another in the same home: each listens on a named pipe of its own.

A pipe with nobody listening also tells that its game has died, however it was killed.
"""

import errno
import os
import weakref
from contextlib import suppress
from pathlib import Path

from termjack.store.files import give_to_folders_owner, make_folder, needing
from termjack.store.paths import home


def _folders() -> tuple[Path, Path]:
    """Each pipe is linked into both, so that a game can still be woken if one is deleted."""
    folder = home()
    return folder / ".bells", folder / "shared/bells"


class WakeupPipe:
    """The pipe that this game listens on."""

    def __init__(self, owner: str) -> None:
        self.name = f"{owner}.{os.urandom(6).hex()}"
        self._paths = [folder / self.name for folder in _folders()]
        self._descriptor = _new_pipe(self._paths[0])
        self.close = weakref.finalize(self, _remove, self._descriptor, self._paths)
        self.restore()

    def fileno(self) -> int:
        return self._descriptor

    def drain(self) -> None:
        with suppress(BlockingIOError):
            os.read(self._descriptor, 65536)

    def restore(self) -> None:
        """Put back whatever was removed, as far as the disk allows."""
        missing = [path for path in self._paths if not os.path.lexists(path)]
        with suppress(OSError):
            if missing == self._paths:
                fresh = _new_pipe(missing.pop(0))
                os.dup2(fresh, self._descriptor, inheritable=False)
                os.close(fresh)
            for path in missing:
                make_folder(path.parent)
                os.link(next(other for other in self._paths if other != path), path)


def _new_pipe(path: Path) -> int:
    """Open it under a hidden name first, since other games delete a pipe with no listener."""
    make_folder(path.parent)
    unlisted = path.with_name(f".{path.name}")
    with needing("named pipes", errno.EPERM):
        os.mkfifo(unlisted, 0o600)
    try:
        give_to_folders_owner(unlisted)
        descriptor = os.open(unlisted, os.O_RDWR | os.O_NONBLOCK)
    except OSError:
        unlisted.unlink()
        raise
    unlisted.rename(path)
    return descriptor


def _remove(descriptor: int, paths: list[Path]) -> None:
    os.close(descriptor)
    for path in paths:
        with suppress(OSError):
            path.unlink()


def wake(name: str) -> bool:
    """Returns whether anyone is listening. It never waits, even for a frozen game."""
    return any(_reach(folder / os.path.basename(name), wakes=True) for folder in _folders())


def is_listening(name: str) -> bool:
    """This writes nothing."""
    return any(_reach(folder / os.path.basename(name), wakes=False) for folder in _folders())


def _reach(path: Path, wakes: bool) -> bool:
    """One who `wakes` also removes a dead game's pipe."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
    except OSError as error:
        if wakes and error.errno == errno.ENXIO:
            with suppress(OSError):
                path.unlink()
        return error.errno not in (errno.ENXIO, errno.ENOENT, errno.ENOTDIR, errno.EISDIR)
    if wakes:
        with suppress(OSError):
            os.write(descriptor, b"\0")
    os.close(descriptor)
    return True


def _names() -> set[str]:
    names: set[str] = set()
    for folder in _folders():
        with suppress(OSError):
            names.update(name for name in os.listdir(folder) if not name.startswith("."))
    return names


def owners() -> set[str]:
    """The profiles whose games are running. This writes nothing."""
    return {name.partition(".")[0] for name in _names() if is_listening(name)}


def wake_all(owner: str = "") -> int:
    """Every game, or only those of one profile. Returns how many games were there."""
    return sum(wake(name) for name in _names() if owner in ("", name.partition(".")[0]))
