"""Noticing that termjack was upgraded or removed under a running command.

Modules and data files are loaded when they are first needed, which may be hours after the start.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import source_from_cache
from typing import Any

import termjack
from termjack.errors import Failure, Refusal

_CHANGED = "termjack has changed since this game began; start it again, nothing is lost"
_FOLDER = os.path.join(termjack.__path__[0], "")
_KINDS = (".py", ".toml")
_Stamp = tuple[int, int, int] | None
_at_start: dict[str, _Stamp] = {}  # by path; empty while no command is running


@contextmanager
def watched() -> Iterator[None]:
    """In this block no newer file of the game's is loaded, and an upgrade is not called a bug."""
    _listen()
    _at_start.update(_stamps())
    try:
        yield
    except (Failure, Refusal, BrokenPipeError):
        raise
    except Exception:
        if _stamps() != _at_start or _a_library_has_gone():
            raise Failure(_CHANGED) from None
        raise
    finally:
        _at_start.clear()


@cache
def _listen() -> None:
    """Once, since an audit hook cannot be removed."""
    sys.addaudithook(_refuse_newer_files)


def _refuse_newer_files(event: str, args: tuple[Any, ...]) -> None:
    """Old code might misread a new file in silence, or take its faults for a damaged save."""
    if event != "open" or not _at_start or not (path := str(args[0])).startswith(_FOLDER):
        return
    if path.endswith(f".{sys.implementation.cache_tag}.pyc"):
        path = source_from_cache(path)
    if path.endswith(_KINDS) and _stamp(path) != _at_start.get(path):
        raise Failure(_CHANGED)


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _stamps() -> dict[str, _Stamp]:
    paths = []
    for folder, inner, names in os.walk(_FOLDER):
        inner[:] = [name for name in inner if name != "__pycache__"]
        paths += [os.path.join(folder, name) for name in names if name.endswith(_KINDS)]
    return {path: _stamp(path) for path in paths}


def _a_library_has_gone() -> bool:
    """As when Python itself is upgraded."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return any(spec and spec.has_location and not os.path.exists(spec.origin) for spec in specs)
