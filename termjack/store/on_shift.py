"""Who is playing a night, and who is watching them.

A player's game has a folder, and each watcher's a file in it, all named after their wakeup pipes.
So a game that was killed is known to be gone. Nothing here ever waits for another game.
"""

import os
from contextlib import suppress
from pathlib import Path

from termjack.store import wakeup
from termjack.store.files import make_folder, private
from termjack.store.paths import home, is_name, joined

_LONGEST_MESSAGE = 64  # bytes


def _folder(*pipes: str) -> Path:
    return joined(home(), ".on-shift", *pipes)


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return sorted(os.listdir(folder))
    return []


def owner_of(pipe: str) -> str:
    return pipe.partition(".")[0]


def players() -> dict[str, str]:
    """Each profile, with its game's pipe. Nothing is written."""
    running = filter(wakeup.is_listening, _names_in(_folder()))
    return {owner_of(pipe): pipe for pipe in running if is_name(owner_of(pipe))}


def begin(player: str) -> None:
    """It also clears away what killed games have left."""
    for pipe in _names_in(_folder()):
        if not wakeup.is_listening(pipe):
            _remove(pipe)
    with suppress(OSError):
        make_folder(_folder(player), temporary=True)


def end(player: str) -> None:
    watching = watchers(player)
    _remove(player)
    for pipe in watching:
        wakeup.wake(pipe)


def _remove(player: str) -> None:
    with suppress(OSError):
        for pipe in _names_in(_folder(player)):
            (_folder(player) / pipe).unlink(missing_ok=True)
        _folder(player).rmdir()


def watchers(player: str) -> dict[str, str]:
    """Each one's pipe, with its latest message."""
    found = {}
    for pipe in filter(wakeup.is_listening, _names_in(_folder(player))):
        with suppress(OSError), open(_folder(player) / pipe, "rb") as file:
            found[pipe] = file.read(_LONGEST_MESSAGE).decode(errors="replace")
    return found


def watch(player: str, watcher: str, message: str = "") -> None:
    """Raises OSError where the player could not be told."""
    with open(_folder(player) / watcher, "w", encoding="utf-8", opener=private) as file:
        file.write(message)
    wakeup.wake(player)


def is_watching(player: str, watcher: str) -> bool:
    return (_folder(player) / watcher).exists()


def stop_watching(player: str, watcher: str) -> None:
    with suppress(OSError):
        (_folder(player) / watcher).unlink()
        wakeup.wake(player)
