"""The history file: a line of JSON for each entry, numbered by "n", and only ever added to."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from termjack.store.files import private, sync, sync_folder

Line = dict[str, Any]
Progress = Callable[[float], None]
_PROGRESS_LINES = 2000
_BLOCK = 8192
_LINE_LIMIT = 64 * 1024


def _parse(text: bytes) -> Line | None:
    """A line's entry, or None where it is torn or damaged."""
    with suppress(ValueError, RecursionError):
        line = json.loads(text)
        if isinstance(line, dict):
            return line
    return None


def oldest_first(
    path: Path, offset: int = 0, progress: Progress | None = None, skip: bytes = b""
) -> Iterator[Line]:
    """Lines that contain `skip` are not even parsed. `progress` hears of a long read only."""
    with suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(offset)
        for number, text in enumerate(iter(lambda: file.readline(_LINE_LIMIT), b""), 1):
            if progress and number % _PROGRESS_LINES == 0:
                progress(min(1, file.tell() / size))
            if not (skip and skip in text) and (line := _parse(text)):
                yield line


def newest_first(path: Path) -> Iterator[tuple[int, Line]]:
    """Each entry with its offset, reading no more of the file than is asked for."""
    for offset, text in _backwards(path):
        if line := _parse(text):
            yield offset, line


def _backwards(path: Path) -> Iterator[tuple[int, bytes]]:
    """The pieces between newlines, from the last, which is empty if the file ends well."""
    with suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as file:
        end, head = file.seek(0, os.SEEK_END), b""
        while end:
            start = file.seek(max(0, end - _BLOCK))
            block = file.read(end - start) + head[:_LINE_LIMIT]
            head, *pieces = block.split(b"\n")
            offset, end = start + len(block) + 1, start
            for piece in reversed(pieces):
                offset -= len(piece) + 1
                yield offset, piece
        yield 0, head


def catch_up(path: Path, lines: Sequence[tuple[int, str]], last_number: Callable[[], int]) -> None:
    """Add those of these numbered lines that the file lacks, over a torn last line if any.

    The offset is found before the last number, and the write is at that offset, not an append.
    So a displaced game that wakes half way through can only write the same bytes in the same place.
    """
    offset, tail = next(_backwards(path), (0, b""))
    last = last_number()
    if not (data := "\n".join(text for number, text in lines if number > last).encode()):
        return
    if _parse(tail):  # whole but for its newline
        data = tail + b"\n" + data
    with open(private(str(path), os.O_WRONLY | os.O_CREAT), "wb") as file:
        file.seek(offset)
        file.write(data.ljust(len(tail)) + b"\n")
        file.flush()
        sync(file.fileno())
    if not offset:  # the file may be new
        sync_folder(path.resolve().parent)
