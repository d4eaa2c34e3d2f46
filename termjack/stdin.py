"""Typed lines, for line mode and the bot."""

import os
import select

from termjack.errors import Idle, Refusal

LINE_LIMIT = 1000  # bytes


class Lines:
    """Standard input, a line at a time and in bounded memory."""

    def __init__(self, idle: float | None = None) -> None:
        self._idle, self._buffer, self._skipping = idle, b"", False

    def read(self) -> str | None:
        """The next line, or None at the end. One that is too long is refused at once."""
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

    def _more(self) -> bytes:
        try:
            if not select.select([0], [], [], self._idle)[0]:
                raise Idle
            return os.read(0, 65536)
        except OSError:  # a closed input, or a terminal that has hung up
            return b""
