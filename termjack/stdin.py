"""Typed lines, for line mode and the bot."""

import os
import select
import termios
import time
from contextlib import suppress

from termjack.errors import Idle, Refusal
from termjack.signals import interruptible

LINE_LIMIT = 1000  # bytes


class Woken(Exception):
    """A wait for a line has ended without one. Whatever was typed is kept."""


class Lines:
    """Standard input, a line at a time and in bounded memory."""

    def __init__(self, idle: float | None = None, read_ahead: bool = True) -> None:
        self._chunk = 65536 if read_ahead else 1
        self._idle, self._buffer, self._skipping = idle, b"", False
        self._waiting_since: float | None = None
        self._pipe: int | None = None
        self._patience: float | None = None

    def read(self, pipe: int | None = None, timeout: float | None = None) -> str | None:
        """The next line, or None at the end. One that is too long is refused at once.

        Raises Woken if the descriptor `pipe` has something to read, or after `timeout` seconds.
        """
        self._pipe, self._patience = pipe, timeout
        while self._skipping:
            _, newline, self._buffer = (self._buffer or self._more() or b"\n").partition(b"\n")
            self._skipping = not newline
        while b"\n" not in self._buffer and len(self._buffer) <= LINE_LIMIT:
            if not (more := self._more()):
                break
            self._buffer += more
        line, newline, self._buffer = self._buffer.partition(b"\n")
        if len(line) > LINE_LIMIT:
            self._skipping = not newline
            raise Refusal(f"That line is over {LINE_LIMIT:,} bytes; send a shorter one")
        return line.decode("utf-8-sig", "replace").rstrip("\r") if line or newline else None

    def forget_typing_ahead(self) -> None:
        """On a terminal. A script's lines are meant, whenever they were sent."""
        if os.isatty(0):
            self._buffer = b""
            with suppress(termios.error):  # the next read finds that it has hung up
                termios.tcflush(0, termios.TCIFLUSH)

    def _more(self) -> bytes:
        self._waiting_since = self._waiting_since or time.monotonic()
        until_idle = self._idle and max(0, self._waiting_since + self._idle - time.monotonic())
        waits = [seconds for seconds in (until_idle, self._patience) if seconds is not None]
        try:
            watched = [0] if self._pipe is None else [0, self._pipe]
            with interruptible():
                ready = select.select(watched, [], [], min(waits, default=None))[0]
            if 0 in ready:
                self._waiting_since = None
                return os.read(0, self._chunk)
        except OSError:  # a closed input, or a terminal that has hung up
            return b""
        if self._idle and time.monotonic() >= self._waiting_since + self._idle:
            raise Idle
        raise Woken
