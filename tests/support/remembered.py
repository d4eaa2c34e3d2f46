"""The coach's results, kept on disk for other tests, other workers and later runs."""

import os
import pickle
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from pathlib import Path
from threading import get_ident

from termjack.coach import values

PACKAGE = Path(values.__file__).parents[1]
# The modules that make what is kept. The chart cache imports the second only when it needs it.
_MAKERS = [
    "coach.values",
    "coach.index_search",
    "game.coaching.chart_cache",
    "game.coaching.review",
]
_LIST_THEM = "for n, m in sys.modules.items(): n.startswith('termjack') and print(m.__file__)"


def source_files(package):
    """All that those import, and the built-in tables."""
    code = f"import sys, {', '.join(f'termjack.{name}' for name in _MAKERS)}\n{_LIST_THEM}"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=package.parent, text=True)
    return sorted([*map(Path, loaded.splitlines()), *package.glob("store/tables/*.toml")])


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
