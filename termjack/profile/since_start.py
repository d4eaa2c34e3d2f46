"""How play has gone since the game was started."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from termjack.profile.career import Career, Coached
from termjack.profile.ledger import Entry, Played

RESULTS_SHOWN = 8


class RecentResults(NamedTuple):
    net: int  # in this sitting
    results: tuple[int, ...]  # the nets of the last few rounds, oldest first


class SinceStart:
    """This run's own statistics, which are never saved."""

    def __init__(self, worth: int, newest_first: Iterable[Entry]) -> None:
        self.career = Career(start_cents=worth)
        self.coached: dict[str, Coached] = {}
        self.finished = Counter[str]()  # matches and the like, by kind
        self._last_named = ""
        self.hands = Counter[str]()  # by kind, of the game of that kind that is still open
        nets = (entry.net_cents for entry in newest_first if isinstance(entry, Played))
        self.recent = RecentResults(0, tuple(islice(nets, RESULTS_SHOWN))[::-1])
        self.before_last = self.recent  # shown until the last round's result is out

    def finish(self, kind: str, name: str = "") -> None:
        """A game with a name counts once, though its end is seen again."""
        if name:
            self.finished[kind] += name != self._last_named
            self._last_named = name
        else:
            self.finished[kind] += 1
            del self.hands[kind]

    def add(self, entry: Entry) -> None:
        self.career.add(entry)
        if isinstance(entry, Played):
            results = (*self.recent.results, entry.net_cents)[-RESULTS_SHOWN:]
            self.before_last = self.recent
            self.recent = RecentResults(self.career.overall.net_cents, results)
