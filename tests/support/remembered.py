"""The coach's results, kept on disk for other tests, other workers and later runs."""

import os
import pickle
import shutil
import sys
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from pathlib import Path
from threading import get_ident

from termjack.coach import values

PACKAGE = Path(values.__file__).parents[1]
# All that a kept result can depend on. A test checks this against the imports.
SOURCES = ["coach", "engine", "game/coaching", "game/__init__.py", "profile", "store"]
SOURCES += ["__init__.py", "cells.py", "errors.py", "signals.py"]


def source_files(package=PACKAGE):
    places = [package / name for name in SOURCES]
    found = [path for place in places for path in (place, *place.rglob("*"))]
    return sorted(path for path in found if path.suffix in (".py", ".toml"))


def folder_in(parent, package=PACKAGE):
    """It is named after the source, so that an edit starts a new one. The others are removed."""
    digest = sha256(sys.version.encode() + Path(__file__).read_bytes())
    for path in source_files(package):
        digest.update(bytes(path.relative_to(package)) + sha256(path.read_bytes()).digest())
    folder = parent / digest.hexdigest()[:16]
    for old in set(parent.iterdir()) - {folder}:
        shutil.rmtree(old, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    return folder


def remembered(function, folder):
    """For a function of the coach, whose result follows from the repr of its arguments."""

    @wraps(function)
    def recall(*args):
        key = repr((function.__module__, function.__name__, args))
        path = Path(folder, sha256(key.encode()).hexdigest()[:32])
        with suppress(OSError):
            return pickle.loads(path.read_bytes())
        result = function(*args)
        with suppress(OSError):  # some tests fill the disk
            part = path.with_suffix(f".{os.getpid()}-{get_ident()}")
            part.write_bytes(pickle.dumps(result))
            part.rename(path)
        return result

    return recall


def remember_the_odds(folder):
    """As `odds` finds them. The game keeps its charts itself."""
    values.exact_odds = remembered(values.exact_odds, folder)
