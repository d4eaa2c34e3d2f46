"""The status command. It may run at every shell prompt, so it imports little and writes nothing."""

from argparse import Namespace
from datetime import date
from functools import cache

from termjack.cli.output import report
from termjack.modes.daily import dates
from termjack.modes.shared.presence import at_table
from termjack.profile import daily_results
from termjack.store.paths import profile

_MOST_NAMES = 3


def status(options: Namespace) -> None:
    folder, today, there = profile(options.profile).dailies, dates.today(), at_table()
    month = cache(daily_results.finished_in)

    def is_done(day: date) -> bool:
        return day.isoformat() in month(daily_results.month_file(folder, day))

    finished, streak = is_done(today), daily_results.streak(is_done, today)
    line = f"Daily {'done' if finished else 'waits'}{f', streak {streak}' if streak else ''}."
    if there:
        more = f" and {len(there) - _MOST_NAMES} more" if len(there) > _MOST_NAMES else ""
        line += f" At the table: {', '.join(there[:_MOST_NAMES])}{more}."
    report(options, {"daily_finished": finished, "streak": streak, "at_table": there}, [line])
