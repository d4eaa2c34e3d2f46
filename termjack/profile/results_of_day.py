"""Everyone's ranked results on one date, read quickly enough for a prompt."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from termjack.profile.daily_results import Day, without_moves
from termjack.profile.guest_list import banned
from termjack.profile.shifts import Ending
from termjack.store import saves
from termjack.store.codec import build
from termjack.store.paths import TONIGHT, folders


class Result(NamedTuple):
    rank: tuple[int, float]  # the lowest is the best
    profile: str
    finished_at: float  # 0 where it was not kept
    ended_by: str | None = None  # for a shift
    minute: int = 0  # likewise


def results_on(day: date) -> dict[str, list[Result]]:
    """For each kind, from the best. Files from before the previous day are never opened."""
    name = day.isoformat()
    since = datetime.combine(day - timedelta(days=1), time.min).timestamp()
    files = {"daily": f"daily/{name[:7]}.json", "twist": f"twist/{name[:7]}.json", "shift": TONIGHT}
    found: dict[str, list[Result]] = {kind: [] for kind in files}
    for profile, folder in folders():
        for kind, file in files.items():
            if not os.access(path := f"{folder}/{file}", os.R_OK):  # far quicker than a failed stat
                continue
            with suppress(OSError, ValueError):
                if os.stat(path).st_mtime < since:
                    continue
                if kind == "shift":  # that file only marks a save as worth reading
                    found[kind] += _shift_in(f"{folder}/save.json", name, profile)
                else:
                    found[kind] += _day_in(path, name, profile)
    out = banned() if any(found.values()) else set()
    return {
        kind: sorted(each for each in results if each.profile.lower() not in out)
        for kind, results in found.items()
    }


def _day_in(path: str, day: str, profile: str) -> Iterator[Result]:
    played = build(Day, without_moves(saves.read_part(path, day)))
    if played.cost_cents is not None and played.cost_cents >= 0:
        yield Result((played.cost_cents, -played.net_cents), profile, played.finished_at)


def _shift_in(path: str, day: str, profile: str) -> Iterator[Result]:
    ending = build(Ending, saves.read_part(path, "tonight"))
    if ending.date == day:
        yield Result(ending.rank, profile, ending.finished_at, ending.ended_by, ending.minute)


def leaders(results: list[Result]) -> list[str]:
    return [result.profile for result in results if result.rank == results[0].rank]
