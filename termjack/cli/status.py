"""The status command. It may run at every shell prompt, so it imports little and writes nothing."""

from argparse import Namespace

from termjack.cli.output import report
from termjack.game.daily import dates
from termjack.game.glance import at_table
from termjack.profile.daily_results import DailyResults
from termjack.store.paths import profile

_MOST_NAMES = 3


def status(options: Namespace) -> None:
    results, today, there = DailyResults(profile(options.profile)), dates.today(), at_table()
    finished, streak = results.is_done(today), results.streak(today)
    line = f"Daily {'done' if finished else 'waits'}{f', streak {streak}' if streak else ''}."
    if there:
        more = f" and {len(there) - _MOST_NAMES} more" if len(there) > _MOST_NAMES else ""
        line += f" At the table: {', '.join(there[:_MOST_NAMES])}{more}."
    report(options, {"daily_finished": finished, "streak": streak, "at_table": there}, [line])
