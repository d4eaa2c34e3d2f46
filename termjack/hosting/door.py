"""Who is connected to the host: how many may wait to log in, and how long a wrong guess waits."""

import time
from collections import Counter
from typing import NamedTuple, Protocol

MOST_WAITING = 100  # to log in, which is more than a full house all coming back at once
_LONGEST_DELAY, _MEMORY_SECONDS = 10, 600  # for wrong invitations


class Options(NamedTuple):
    listen: str  # empty for every address
    host: str  # as guests should write it
    port: int
    is_open: bool
    idle_seconds: float


class Connection(Protocol):
    address: str

    def turn_away(self, why: str) -> None: ...

    async def part(self) -> None: ...


class Door:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.waiting: list[Connection] = []  # oldest first
        self.logged_in: set[Connection] = set()
        self._wrong: list[tuple[float, str]] = []  # each wrong invitation's time and address

    def add(self, login: Connection) -> None:
        """Past the limit, the address with the most waiting loses its oldest."""
        self.waiting.append(login)
        if len(self.waiting) > MOST_WAITING:
            busiest = Counter(each.address for each in self.waiting).most_common(1)[0][0]
            oldest = next(each for each in self.waiting if each.address == busiest)
            self.waiting.remove(oldest)
            oldest.turn_away("too many are waiting to log in")

    def delay_for(self, address: str, is_wrong: bool) -> int:
        """A right invitation waits too after a wrong one, or a quick answer would give it away."""
        now = time.monotonic()
        self._wrong = [each for each in self._wrong[-1000:] if now - each[0] < _MEMORY_SECONDS]
        earlier = sum(source == address for _, source in self._wrong)
        self._wrong += [(now, address)] * is_wrong
        return min(earlier or is_wrong, _LONGEST_DELAY)
