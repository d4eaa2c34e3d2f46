"""A profile's dailies, in a file for each month, so that a board reads little of a long career."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from termjack.engine.moves import Move
from termjack.errors import Refusal
from termjack.profile.migrations import FORMAT
from termjack.profile.ranking import ranked
from termjack.store import saves
from termjack.store.codec import build, encode
from termjack.store.paths import Profile, profiles

BOARD_DAYS = 30
_A_DAY = timedelta(days=1)
_MONTH_FILE = re.compile(r"\d{4}-\d\d\.json")


@dataclass
class Day:
    """A try. One that is not ranked only records that the hands have been seen."""

    ranked: bool
    moves: list[list[Move]] = field(default_factory=list)  # for each hand that was dealt
    cost_cents: int | None = None  # once it is finished
    net_cents: int = 0

    @property
    def is_open(self) -> bool:
        return self.ranked and self.cost_cents is None


@dataclass
class _Month:
    """One month's file."""

    format: int = FORMAT
    days: dict[str, Day] = field(default_factory=dict)


def _file(profile: Profile, day: date) -> Path:
    return profile.dailies / f"{day.isoformat()[:7]}.json"


class DailyResults:
    """Reads each month's file when it is first needed."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._months: dict[Path, _Month] = {}
        self.damaged: set[Path] = set()  # files that were read as if they were empty

    def on(self, day: date) -> Day | None:
        return self._month(_file(self._profile, day)).days.get(day.isoformat())

    def record(self, day: date, played: Day) -> tuple[Path, bytes]:
        """Returns the file to write, and what to write in it."""
        path = _file(self._profile, day)
        month = self._month(path)
        month.format, month.days[day.isoformat()] = FORMAT, played
        return path, encode(month).encode() + b"\n"

    def open_day(self) -> date | None:
        """The latest ranked try that is still to be finished, whatever the clock now says."""
        paths = set(self._months)
        with suppress(OSError):
            names = filter(_MONTH_FILE.fullmatch, os.listdir(self._profile.dailies))
            paths |= {self._profile.dailies / name for name in names}
        for path in sorted(paths, reverse=True)[:3]:
            for name, played in sorted(self._month(path).days.items(), reverse=True):
                with suppress(ValueError):
                    if played.is_open:
                        return date.fromisoformat(name)
        return None

    def is_done(self, day: date) -> bool:
        played = self.on(day)
        return played is not None and played.cost_cents is not None

    def streak(self, day: date) -> int:
        """Days in a row up to this one, which does not break the streak while it still waits."""
        count = 1 if self.is_done(day) else 0
        while day > date.min and self.is_done(day := day - _A_DAY):
            count += 1
        return count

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
                raise Refusal("these dailies are from a newer termjack; upgrade to open them")
            self._months[path] = month
        return self._months[path]


class Result(NamedTuple):
    """A profile's finished ranked tries over some days."""

    profile: str
    days: int
    cost_cents: int
    net_cents: int
    place: int = 0


class Boards(NamedTuple):
    day: list[Result]  # best first
    month: list[Result]  # the most days first, and then the best


def boards(last: date, days: int = BOARD_DAYS) -> Boards:
    """For one day, and for so many up to it. A profile that cannot be read is left out."""
    span = [last - n * _A_DAY for n in range(min(days, last.toordinal()))]
    names = {day.isoformat() for day in span}
    months = list({(day.year, day.month): day for day in span}.values())
    on_the_day, in_all = [], []
    for profile in profiles():
        scores = {
            name: score
            for month in months
            for name, score in _scores(_file(profile, month))
            if name in names
        }
        if score := scores.get(last.isoformat()):
            on_the_day.append(Result(profile.name, 1, *score))
        if scores:
            costs, nets = zip(*scores.values(), strict=True)
            in_all.append(Result(profile.name, len(scores), sum(costs), sum(nets)))
    return Boards(day=_placed(on_the_day), month=_placed(in_all))


def _placed(results: list[Result]) -> list[Result]:
    order = ranked(results, lambda result: (-result.days, result.cost_cents, -result.net_cents))
    return [result._replace(place=place) for place, result in order]


def _scores(path: Path) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each finished day's cost and net. Checking the moves too would take ten times as long."""
    with suppress(OSError, ValueError):
        match saves.read(path):
            case {"days": dict(days)}:
                for name, day in days.items():
                    match day:
                        case {"cost_cents": int(cost), "net_cents": int(net)} if cost >= 0:
                            yield name, (cost, net)
