"""A profile's dailies or twists, in a file a month, so that a board reads little of a career."""

import os
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from termjack.engine.moves import Move
from termjack.errors import Refusal
from termjack.profile.migrations import FORMAT
from termjack.store import saves
from termjack.store.codec import build, encode
from termjack.store.paths import Profile

_MONTH_FILE = re.compile(r"\d{4}-\d\d\.json")


@dataclass
class Day:
    """A try. One that is not ranked only records that the hands have been seen."""

    ranked: bool
    moves: list[list[Move]] = field(default_factory=list)  # for each hand that was dealt
    cost_cents: int | None = None  # once it is finished
    net_cents: int = 0
    costs: list[int] = field(default_factory=list)  # of each hand that has been judged
    finished_at: float = 0.0

    @property
    def is_open(self) -> bool:
        return self.ranked and self.cost_cents is None


@dataclass
class _Month:
    """One month's file."""

    format: int = FORMAT
    days: dict[str, Day] = field(default_factory=dict)


def month_file(folder: Path, day: date) -> Path:
    return folder / f"{day.isoformat()[:7]}.json"


def streak(is_done: Callable[[date], bool], day: date) -> int:
    """Days in a row up to this one, which does not break the streak while it still waits."""
    count = 1 if is_done(day) else 0
    while day > date.min and is_done(day := day - timedelta(days=1)):
        count += 1
    return count


def without_moves(day: object) -> object:
    """Of a day as parsed JSON. Checking the moves takes nine tenths of the time."""
    return day | {"moves": [], "costs": []} if isinstance(day, dict) else day


def finished_in(path: Path) -> dict[str, Day]:
    """A month's scored days, without their moves: for a board, or a prompt."""
    with suppress(OSError, ValueError):
        match saves.read(path):
            case {"days": dict(stored)}:
                days = {name: build(Day, without_moves(day)) for name, day in stored.items()}
                return {name: day for name, day in days.items() if day.cost_cents is not None}
    return {}


class DailyResults:
    """Reads each month's file when it is first needed."""

    def __init__(self, profile: Profile, twist: bool = False) -> None:
        self.is_twist, self._folder = twist, profile.twists if twist else profile.dailies
        self._kind = "twists" if twist else "dailies"
        self._months: dict[Path, _Month] = {}
        self.damaged: set[Path] = set()  # files that were read as if they were empty

    def damage(self) -> list[str]:
        """A sentence for each damaged month that has been read so far."""
        return [
            f"Your {self._kind} of {path.stem} are damaged. The file is kept, but counts as empty."
            for path in sorted(self.damaged)
        ]

    def on(self, day: date) -> Day | None:
        return self._month(month_file(self._folder, day)).days.get(day.isoformat())

    def record(self, day: date, played: Day) -> tuple[Path, bytes]:
        """Returns the file to write, and what to write in it."""
        path = month_file(self._folder, day)
        month = self._month(path)
        if played.cost_cents is not None and not played.finished_at:
            played.finished_at = time.time()
        month.format, month.days[day.isoformat()] = FORMAT, played
        return path, encode(month).encode() + b"\n"

    def _newest_first(self, months: int | None = None) -> Iterator[tuple[date, Day]]:
        paths = {path for path, month in self._months.items() if month.days}
        with suppress(OSError):
            names = filter(_MONTH_FILE.fullmatch, os.listdir(self._folder))
            paths |= {self._folder / name for name in names}
        for path in sorted(paths, reverse=True)[:months]:
            for name, played in sorted(self._month(path).days.items(), reverse=True):
                with suppress(ValueError):
                    yield date.fromisoformat(name), played

    def open_day(self) -> date | None:
        """The latest ranked try that is still to be finished, whatever the clock now says."""
        return next((day for day, played in self._newest_first(3) if played.is_open), None)

    def _done_days(self) -> Iterator[date]:
        return (day for day, played in self._newest_first() if played.cost_cents is not None)

    def last_done(self) -> date | None:
        return next(self._done_days(), None)

    def best_streak(self) -> int:
        runs = Counter(day.toordinal() + n for n, day in enumerate(self._done_days()))
        return max(runs.values(), default=0)  # that sum is the same all through a run

    def is_done(self, day: date) -> bool:
        played = self.on(day)
        return played is not None and played.cost_cents is not None

    def streak(self, day: date) -> int:
        return streak(self.is_done, day)

    def _month(self, path: Path) -> _Month:
        if path not in self._months:
            month = _Month()
            try:
                month = build(_Month, saves.read(path))
            except (FileNotFoundError, NotADirectoryError):
                pass
            except ValueError:
                self.damaged.add(path)
            if month.format > FORMAT:
                raise Refusal(f"these {self._kind} are from a newer termjack; upgrade to open them")
            self._months[path] = month
        return self._months[path]
