"""Slow results, kept on disk. Losing or damaging them costs only time."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from termjack.errors import Failure
from termjack.store import saves
from termjack.store.files import make_folder, private
from termjack.store.paths import home


def digest(*things: object) -> str:
    return sha256(json.dumps(things).encode()).hexdigest()[:32]


def _path(key: object) -> Path:
    return home() / "cache" / f"{digest(key)}.json"


def fetch(key: object) -> Any:
    """What was kept under this key, or None."""
    with suppress(OSError, ValueError, Failure):
        match saves.read(_path(key)):
            case [check, value] if check == digest(key, value):
                return value
    return None


def keep(key: object, value: object) -> None:
    # A torn write needs no care: it fails the check.
    with suppress(OSError, Failure):
        make_folder(_path(key).parent)
        with open(_path(key), "w", encoding="ascii", opener=private) as file:
            json.dump([digest(key, value), value], file)
