"""The status command. It may run at every shell prompt, so it imports little and writes nothing."""

import atexit
import gc
from argparse import Namespace
from contextlib import suppress
from datetime import date
from functools import cache

from termjack.cli.output import report
from termjack.errors import Refusal
from termjack.modes.shared.presence import at_table
from termjack.profile import dates
from termjack.profile.boards import leaders_on
from termjack.profile.results import month_of, read_month, streak
from termjack.profile.tries import DAILY
from termjack.store import on_shift
from termjack.store.paths import DEFAULT, profile, shown_name

_MOST_NAMES = 3


def status(options: Namespace) -> None:
    atexit.register(gc.freeze)  # or every prompt would wait for Python's last collection
    folder, today, there = str(profile(options.profile).folder), dates.today(), at_table()

    @cache
    def finished_in(month: str) -> set[str]:
        with suppress(OSError, ValueError, Refusal):
            days = read_month(folder, DAILY, month, only=[f"{month}-{n:02}" for n in range(1, 32)])
            return {name for name, played in days.items() if played.is_done}
        return set()

    def is_done(day: date) -> bool:
        return day.isoformat() in finished_in(month_of(day))

    finished, days = is_done(today), streak(is_done, today)
    line = f"Daily {'done' if finished else 'waits'}{f', streak {days}' if days else ''}."
    leading = leaders_on(today)
    leads = [f"{kind} {_few(names, 2)}" for kind, names in leading.items() if names]
    if leads and {name for names in leading.values() for name in names} != {DEFAULT}:
        line += f" Leading: {'; '.join(leads)}."
    if there:
        line += f" At the table: {_few(there, _MOST_NAMES)}."
    if playing := list(on_shift.players()):
        line += f" On shift: {_few(playing, _MOST_NAMES)}."
    data = {"daily_finished": finished, "streak": days, "at_table": there, "leaders": leading}
    report(options, data | {"on_shift": playing}, [line])


def _few(names: list[str], most: int) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(shown_name, names[:most])) + more
