"""Typed lines, for line mode and the bot."""

import os
import select

from termjack.engine.money import parse_dollars
from termjack.engine.round import MOVES
from termjack.errors import Refusal, quote

LINE_LIMIT = 1000  # bytes


class Idle(Exception):
    """Nothing was typed for the whole idle timeout."""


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


def parse_move(line: str) -> tuple[str, int]:
    """A line such as "hit" or "bet $25", as a move and its stake."""
    move, amount = [*line.lower().split(None, 1), "", ""][:2]
    if move == "bet":
        if not amount:
            raise Refusal("A bet needs an amount, such as: bet 10")
        return move, parse_dollars(amount)
    if amount and move in MOVES:
        raise Refusal(f"{move} takes nothing after it; leave out {quote(amount)}")
    return move, 0
