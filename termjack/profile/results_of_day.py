"""Everyone's ranked results on one date, read quickly enough for a prompt."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from termjack.profile.daily_results import finished_in
from termjack.profile.ranking import banned
from termjack.profile.shifts import ShiftRecord
from termjack.store import saves
from termjack.store.codec import build
from termjack.store.paths import folders

KINDS = ("daily", "twist", "shift")


class Result(NamedTuple):
    rank: tuple[int, int]  # the lowest is the best
    profile: str
    finished_at: float  # 0 where it was not kept
    ended_by: str | None = None  # for a shift


def results_on(day: date) -> dict[str, list[Result]]:
    """For each kind, from the best. Files from before the previous day are never opened."""
    name = day.isoformat()
    month, wanted = f"{name[:7]}.json", f'"{name}"'.encode()
    since = datetime.combine(day - timedelta(days=1), time.min).timestamp()
    found: dict[str, list[Result]] = {kind: [] for kind in KINDS}
    for profile, folder in folders():
        for kind in KINDS:
            path = f"{folder}/save.json" if kind == "shift" else f"{folder}/{kind}/{month}"
            if _mentions(path, wanted, since):
                with suppress(OSError, ValueError):
                    read = _shift_in if kind == "shift" else _day_in
                    found[kind] += read(Path(path), name, profile)
    out = banned() if any(found.values()) else set()
    return {
        kind: sorted(each for each in results if each.profile.lower() not in out)
        for kind, results in found.items()
    }


def _mentions(path: str, wanted: bytes, since: float) -> bool:
    """This runs three times for each profile, so it uses the cheapest calls, and parses nothing."""
    try:
        if not os.access(path, os.R_OK) or (status := os.stat(path)).st_mtime < since:
            return False
        file = os.open(path, os.O_RDONLY)
        try:
            return wanted in os.read(file, min(status.st_size, saves.SIZE_LIMIT))
        finally:
            os.close(file)
    except OSError:
        return False


def _day_in(path: Path, day: str, profile: str) -> Iterator[Result]:
    for played in finished_in(path, only=day).values():
        if played.cost_cents is not None and played.cost_cents >= 0:
            yield Result((played.cost_cents, -played.net_cents), profile, played.finished_at)


def _shift_in(path: Path, day: str, profile: str) -> Iterator[Result]:
    match saves.read(path):
        case {"shifts": stored} if ending := build(ShiftRecord, stored).tonight:
            if ending.date == day:
                rank = (-ending.hours, -ending.won_cents)
                yield Result(rank, profile, ending.finished_at, ending.ended_by)


def leaders(results: list[Result]) -> list[str]:
    return [result.profile for result in results if result.rank == results[0].rank]
