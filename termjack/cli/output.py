"""Printing, outside the front ends."""

import json
import locale
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from termjack.errors import Idle
from termjack.signals import interruptible, time_limit
from termjack.text.layout import ASCII, meter

_BAR_WIDTH = 39
_LAST_WORDS_SECONDS = 2


def width() -> int:
    with suppress(OSError):
        return max(40, min(os.get_terminal_size(1).columns or 80, 100)) - 1
    return 79


def show(options: Namespace, lines: Iterable[str]) -> None:
    unicode = locale_is_utf8() and not getattr(options, "ascii", False)
    for line in lines:
        print(line if unicode else line.translate(ASCII))


def report(options: Namespace, data: object, lines: Iterable[str]) -> None:
    """The data with --json, and otherwise the lines."""
    show(options, [json.dumps(data)] if options.json else lines)


def write_utf8(lines: Iterable[str]) -> None:
    """For a format that is UTF-8 in any locale."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    print(*lines, sep="\n")


def warn(notice: str) -> None:
    if notice:
        print(f"termjack: {notice}", file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. It leaves no trace."""
    drawn = False

    def draw(share: float) -> None:
        nonlocal drawn
        if sys.stderr.isatty():
            drawn = True
            bar = f"{label} [{meter(share, 16).translate(ASCII)}] {share:4.0%}"
            print(f"\r{bar:{_BAR_WIDTH}}\r", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn:
            print(f"\r{'':{_BAR_WIDTH}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def rebuilding() -> Iterator[Callable[[float], None]]:
    """Progress through a long history: a bar or, with no terminal, one line."""
    told = sys.stderr.isatty()

    def report_share(share: float) -> None:
        nonlocal told
        with interruptible():
            if not told:
                warn("rebuilding the statistics from the history")
            draw(share)
        told = True

    with progress_bar("Rebuilding") as draw:
        yield report_share


def last_words(text: str, stream: TextIO | None = None) -> None:
    """A game's last line, which must not keep it alive on a link that nobody reads."""
    stream = stream or sys.stdout
    try:
        with time_limit(_LAST_WORDS_SECONDS):
            print(text, file=stream, flush=True)
    except Idle:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def locale_is_utf8() -> bool | None:
    """None where there is no locale to go by, as over SSH."""
    in_use = locale.setlocale(locale.LC_CTYPE)
    if in_use not in ("C", "POSIX") and not _python_replaced_c():
        return locale.getencoding() == "UTF-8"
    # Only the name is left: an SSH client may send a locale that the host does not have.
    name = os.environ.get("LC_ALL") or os.environ.get("LANG")
    return "utf" in name.lower() if name else None


def _python_replaced_c() -> bool:
    """Python starts by turning the C locale into LC_CTYPE=C.UTF-8 (PEP 538)."""
    if os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") not in ("C.UTF-8", "C.utf8", "UTF-8"):
        return False
    if sys.version_info < (3, 15):  # until then, only the C locale turns UTF-8 mode on
        return bool(sys.flags.utf8_mode)
    import ctypes

    ctypes.pythonapi.PyConfig_Get.restype = ctypes.py_object
    return bool(ctypes.pythonapi.PyConfig_Get(b"coerce_c_locale"))
