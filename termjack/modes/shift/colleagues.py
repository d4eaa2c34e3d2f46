"""The others' nights, as they show in the player's own: a race, graves and a board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.profile.boards import Standing, day_board, everyone
from termjack.profile.nights import Nights
from termjack.profile.ranking import entrants
from termjack.profile.shifts import Ending, clock
from termjack.profile.tries import SHIFT, ShiftTry
from termjack.signals import interruptible
from termjack.store.paths import shown_name

_MOST_RACERS, _MOST_NAMED = 9, 4  # on the strip; in a sentence
Racer = tuple[int, str]  # the minute at which a daemon was done, and by whom


class Others(NamedTuple):
    board: Sequence[Standing[ShiftTry]] = ()
    graves: Mapping[int, Sequence[str]] = {}  # by hour
    racers: Mapping[int, Sequence[Racer]] = {}  # likewise: the quickest few

    def race(self, hour: int, own_minute: int | None) -> str:
        """Against that hour's daemon, with whom the player may be done too."""
        if not (others := self.racers.get(hour)):
            return ""
        own = [] if own_minute is None else [(own_minute, "you")]
        field = sorted([*own, *others[:_MOST_NAMED]], key=lambda racer: racer[0])
        times = ", ".join(f"{name} {clock(minute)}" for minute, name in field)
        return f"{'Done by' if own else 'To beat'}: {times}."


def _graves(endings: Iterable[tuple[str, Ending]], you: str) -> dict[int, list[str]]:
    graves = defaultdict(list)
    for name, ending in endings:
        if ending.ended_by and name != you:
            graves[ending.hours].append(shown_name(name))
    return graves


def _last_nights() -> Iterator[tuple[str, Ending]]:
    for files in entrants():
        nights = Nights(files.folder)
        with suppress(Refusal):
            yield from ((files.name, nights.night(n).ending) for n in nights.numbers()[-1:])


def _read(you: str, day: date | None) -> Others:
    """Of that date's night or, with no date, of each one's last. A practice game has no name."""
    if not (you and day):
        return Others(graves=_graves(_last_nights() if you else [], you))
    tries, racers = everyone(SHIFT, [day]), defaultdict(list)
    for name in tries.keys() - {you}:
        for hour, minute in enumerate(tries[name][day.isoformat()].times):
            racers[hour].append((minute, name))
    board = day_board(tries, day)
    quickest = {
        hour: [(minute, shown_name(name)) for minute, name in sorted(each)[:_MOST_RACERS]]
        for hour, each in racers.items()
    }
    return Others(
        board, _graves(((row.profile, row.played.ending) for row in board), you), quickest
    )


class Colleagues:
    """They are read in the background. Until that is first done, there seems to be nobody."""

    def __init__(self, game: Game, day: date | None) -> None:
        before = _LATEST.get(game)
        self._day: date | None = day
        self._known: Others | None = before._now if before and before._day == day else None
        self._job: Future[Others] = game.worker.for_page(partial(_read, game.profile.name, day))
        _LATEST[game] = self

    @classmethod
    def of(cls, game: Game, day: date | None, afresh: bool = False) -> "Colleagues":
        """As they were last read. Only a date's are worth reading `afresh`."""
        latest = _LATEST.get(game)
        is_enough = latest and latest._day == day and not (afresh and day)
        return latest if latest and is_enough else cls(game, day)

    @property
    def are_read(self) -> bool:
        return self._job.done()

    @property
    def _now(self) -> Others | None:
        return self._job.result() if self.are_read else self._known

    @property
    def now(self) -> Others:
        return self._now or NOBODY

    def wait(self, seconds: float | None = None) -> None:
        with interruptible():
            wait([self._job], seconds)


NOBODY = Others()
_LATEST = WeakKeyDictionary[Game, Colleagues]()
