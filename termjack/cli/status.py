"""The status command. It may run at every shell prompt, so it imports little and writes nothing."""

import atexit
import gc
from argparse import Namespace
from datetime import date
from functools import cache

from termjack.cli.output import report
from termjack.modes.shared.presence import at_table
from termjack.profile import daily_results, dates
from termjack.profile.results_of_day import leaders, results_on
from termjack.store.paths import DEFAULT, profile, shown_name

_MOST_NAMES = 3


def status(options: Namespace) -> None:
    atexit.register(gc.freeze)  # or Python's last collection would add a quarter to the time
    folder, today, there = profile(options.profile).dailies, dates.today(), at_table()
    month = cache(daily_results.finished_in)

    def is_done(day: date) -> bool:
        return day.isoformat() in month(daily_results.month_file(folder, day))

    finished, streak = is_done(today), daily_results.streak(is_done, today)
    line = f"Daily {'done' if finished else 'waits'}{f', streak {streak}' if streak else ''}."
    leading = {kind: leaders(results) for kind, results in results_on(today).items()}
    leads = [f"{kind} {_few(names, 2)}" for kind, names in leading.items() if names]
    if leads and {name for names in leading.values() for name in names} != {DEFAULT}:
        line += f" Leading: {'; '.join(leads)}."
    if there:
        line += f" At the table: {_few(there, _MOST_NAMES)}."
    data = {"daily_finished": finished, "streak": streak, "at_table": there, "leaders": leading}
    report(options, data, [line])


def _few(names: list[str], most: int) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(shown_name, names[:most])) + more
