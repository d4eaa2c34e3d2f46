"""The simulate command."""

import os
import signal
from argparse import Namespace
from contextlib import closing, suppress

from termjack.cli.analysis import chart_for
from termjack.cli.output import progress_bar, report
from termjack.cli.workers import in_order
from termjack.coach.chart import Chart
from termjack.coach.simulate import Totals, batches
from termjack.errors import Failure
from termjack.words.text import plural


def _play(chart: Chart, rounds: int, seed: int, jobs: int) -> Totals:
    """The totals so far, if it is interrupted or told to end."""
    totals = Totals()
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    results = in_order(*batches(chart, rounds, seed), jobs)
    try:
        with suppress(KeyboardInterrupt), closing(results), progress_bar("Simulating") as progress:
            for batch in results:
                totals = totals.plus(batch)
                progress(totals.rounds / rounds)
    finally:
        signal.signal(signal.SIGTERM, usual)
    return totals


def simulate(options: Namespace) -> None:
    found = chart_for(options)
    seed = int.from_bytes(os.urandom(6)) if options.seed is None else options.seed
    totals = _play(found, options.rounds, seed, options.jobs)
    if not totals.rounds:
        raise Failure("interrupted before any result; let it run for longer")
    stopped = totals.rounds < options.rounds
    data = {
        "table": found.rules.name,
        "seed": seed,
        "rounds": totals.rounds,
        "interrupted": stopped,
        "house_edge_percent": totals.house_edge,
        "standard_error_percent": totals.standard_error,
    }
    lines = [
        f"{found.rules.title}: {plural(totals.rounds, 'round')} by the chart"
        f"{', then interrupted' if stopped else ''} (seed {seed}).",
        f"House edge {totals.house_edge:.3f}%, standard error {totals.standard_error:.3f}%. "
        f"Computed for best play: {found.house_edge:.3f}%.",
    ]
    report(options, data, lines)
