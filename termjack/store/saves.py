"""Save files as JSON. What is in them is the game's business."""

import json
import os
from itertools import count
from pathlib import Path

from termjack.store.files import behind_link

SIZE_LIMIT = 1024 * 1024


def read(path: Path | str) -> object:
    """A file's JSON, in any Unicode encoding. Raises ValueError for anything else."""
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size  # or each read would ask for a megabyte of memory
        data = file.read(min(size, SIZE_LIMIT) + 1)
    return _parsed(data)


def read_packed(path: Path) -> object:
    """The same, from a file that is compressed."""
    import gzip
    import zlib

    try:
        with gzip.open(path) as file:
            return _parsed(file.read(SIZE_LIMIT + 1))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise ValueError("it cannot be unpacked") from None


def packed(text: str) -> bytes:
    import gzip

    return gzip.compress(text.encode())


def _parsed(data: bytes) -> object:
    if len(data) > SIZE_LIMIT:
        raise ValueError("it is over 1 MB")
    try:
        return json.loads(data)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def set_aside(path: Path) -> Path:
    """Keep a damaged file under a new name. It stays in place too, until it is replaced."""
    path = behind_link(path)
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists() or name.samefile(path))
    try:
        os.link(path, kept)
    except FileExistsError:  # an earlier repair got this far
        pass
    except OSError:  # some file systems have no links
        path.rename(kept)
    return kept


def stamp(path: Path) -> tuple[int, int] | None:
    """Something that differs once the file has been replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
