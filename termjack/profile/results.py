"""A profile's tries of one kind, in a file a month, so that a board reads little of a career."""

import os
import re
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any, Generic

from termjack.errors import Refusal
from termjack.profile.migrations import FORMAT, is_newer, upgraded
from termjack.profile.shifts import Ending
from termjack.profile.tries import SHIFT, Kind, T
from termjack.store import saves
from termjack.store.codec import build, encode
from termjack.store.paths import Profile

_MONTH_FILE = re.compile(r"(\d{4}-\d\d)\.json")
_FORMAT_4_MARK = "tonight.json"  # the date of a ranked shift, whose result was only in the save
_NO_MOVES: dict[str, object] = {"moves": [], "costs": []}


def month_of(day: date) -> str:
    return day.isoformat()[:7]


def read_month(
    folder: str, kind: Kind[T], month: str, only: Collection[str] | None = None, since: float = 0
) -> dict[str, T]:
    """The tries in a profile's folder, by date. Raises ValueError where the file is damaged.

    With `only`, it has just those dates, without the moves that take most of the time to check.
    A file that has not changed `since` is taken to have none.
    """
    days = _of_format_4(folder, month, since) if kind.name == SHIFT.name else {}
    if _has_changed(path := f"{folder}/{kind.name}/{month}.json", since):
        match data := saves.read(path):
            case _ if is_newer(data):
                raise Refusal(
                    f"these {kind.plural} are from a newer termjack; upgrade to open them"
                )
            case {"days": dict(stored)}:
                days |= stored
            case _:
                raise ValueError("days is missing or wrong")
    if not days:
        return {}
    if only is not None:
        wanted = ((name, days[name]) for name in only if name in days)
        days = {name: day | _NO_MOVES if isinstance(day, dict) else day for name, day in wanted}
    return {name: build(kind.record, day) for name, day in days.items()}


def _has_changed(path: str, since: float) -> bool:
    exists = os.access(path, os.F_OK)  # far quicker than a failed stat
    return exists and (not since or os.stat(path).st_mtime >= since)


def _of_format_4(folder: str, month: str, since: float) -> dict[str, Any]:
    """The latest ranked shift, in the form that it has in a month's file."""
    if not _has_changed(mark := f"{folder}/{_FORMAT_4_MARK}", since):
        return {}
    with suppress(OSError, ValueError, Refusal):
        if str(day := saves.read(mark)).startswith(month):
            match upgraded(saves.read(f"{folder}/save.json")).get("shifts"):
                case {"tonight": {"date": ended} as ending} if ended == day:
                    when = build(Ending, ending).finished_at
                    over = {"is_over": True, "finished_at": when}
                    return {ended: {"ranked": True, "ending": ending} | over}
                case {"open": {"date": begun, "is_ranked": True, "is_begun": True}} if begun == day:
                    ending = {"hours": 0, "won_cents": 0, "ended_by": "atd", "gave_up": True}
                    return {begun: {"ranked": True, "ending": ending}}
    return {}


def streak(is_done: Callable[[date], bool], day: date) -> int:
    """Days in a row up to this one, which does not break the streak while it still waits."""
    count = 1 if is_done(day) else 0
    while day > date.min and is_done(day := day - timedelta(days=1)):
        count += 1
    return count


class Results(Generic[T]):
    """Reads each month's file when it is first needed."""

    def __init__(self, profile: Profile, kind: Kind[T]) -> None:
        self.kind, self._profile, self._folder = kind, profile, profile.folder / kind.name
        self._months: dict[str, dict[str, T]] = {}
        self.damaged: set[Path] = set()  # files that were read as if they were empty

    def damage(self) -> list[str]:
        """A sentence for each damaged month that has been read so far."""
        fate = "The file is kept, but counts as empty."
        return [
            f"Your {self.kind.plural} of {path.stem} are damaged. {fate}"
            for path in sorted(self.damaged)
        ]

    def on(self, day: date) -> T | None:
        return self._month(month_of(day)).get(day.isoformat())

    def record(self, day: date, played: T) -> tuple[Path, bytes]:
        """Returns the file to write, and what to write in it."""
        days = self._month(month := month_of(day))
        if played.is_done and not played.finished_at:
            played.finished_at = time.time()
        days[day.isoformat()] = played
        return self._path(month), encode({"format": FORMAT, "days": days}).encode() + b"\n"

    def _newest_first(self, most_months: int | None = None) -> Iterator[tuple[date, T]]:
        months = {month for month, days in self._months.items() if days}
        with suppress(OSError):
            found = map(_MONTH_FILE.fullmatch, os.listdir(self._folder))
            months |= {name[1] for name in found if name}
        for month in sorted(months, reverse=True)[:most_months]:
            for name, played in sorted(self._month(month).items(), reverse=True):
                with suppress(ValueError):
                    yield date.fromisoformat(name), played

    def open_day(self) -> date | None:
        """The latest ranked try that is still to be finished, whatever the clock now says."""
        return next((day for day, played in self._newest_first(3) if played.is_open), None)

    def _done_days(self) -> Iterator[date]:
        return (day for day, played in self._newest_first() if played.is_done)

    def last_done(self) -> date | None:
        return next(self._done_days(), None)

    def best_streak(self) -> int:
        runs = Counter(day.toordinal() + n for n, day in enumerate(self._done_days()))
        return max(runs.values(), default=0)  # that sum is the same all through a run

    def is_done(self, day: date) -> bool:
        played = self.on(day)
        return played is not None and played.is_done

    def streak(self, day: date) -> int:
        return streak(self.is_done, day)

    def _path(self, month: str) -> Path:
        return self._folder / f"{month}.json"

    def _month(self, month: str) -> dict[str, T]:
        if month not in self._months:
            try:
                self._months[month] = read_month(str(self._profile.folder), self.kind, month)
            except ValueError:
                self._months[month] = {}
                self.damaged.add(self._path(month))
        return self._months[month]
