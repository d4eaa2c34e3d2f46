"""A year of twists, played by the usual chart and by the coach; and how soon one begins."""

import os
import shutil
import time
from datetime import date, timedelta
from itertools import pairwise
from multiprocessing import Pool
from statistics import median

from termjack.game.coaching.chart_cache import full_chart
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.report import PlayedHand
from termjack.store.paths import home
from termjack.store.tables.loading import load_table
from tests.benchmark.tools import COMMAND, first_frame, report
from tests.support.dailies import best, usual_chart
from tests.support.drivers import Pty

YEAR = [Challenge(date(2027, 1, 1) + timedelta(days=n), is_twist=True) for n in range(365)]


def _played(challenge, choose):
    for number in range(challenge.length):
        hand = PlayedHand(challenge, number)
        while hand.table.is_open:
            hand.play(choose(hand.table.view()))
        yield hand.judged()


def _day(challenge):
    """Each player's cost, the number of changed answers, and the least margin."""
    chart, coach = (list(_played(challenge, choose)) for choose in (usual_chart, best))
    shifts = [hand.shift for hand in coach]
    return (
        sum(hand.cost for hand in chart),
        sum(hand.cost for hand in coach),
        sum(today.best is not usual.best for today, usual, _ in shifts),
        min(sorted(map(today.loss, today.values))[1] for today, _, _ in shifts),
    )


def year():
    full_chart(load_table("vegas"))
    with Pool(os.cpu_count()) as pool:
        chart, coach, changed, margins = zip(*pool.map(_day, YEAR, 5), strict=True)
    figure = (
        f"${min(chart) / 100:.0f} to ${max(chart) / 100:.0f}, median ${median(chart) / 100:.0f}"
    )
    report("the usual chart gives away", figure, "something every day", min(chart) > 0)
    report("the coach gives away", f"${max(coach) / 100:.0f} at most", "$0", not any(coach))
    figure = f"{min(changed)} to {max(changed)}"
    report("changed first moves", figure, "4 to 7", set(changed) <= {4, 5, 6, 7})
    report("the least margin", f"${100 * min(margins):.2f}", "$2", min(margins) >= 0.02)
    repeats = sum(one.twist.name == other.twist.name for one, other in pairwise(YEAR))
    report("twists that come two days running", str(repeats), "none", not repeats)


def start():
    seconds = []
    for back in range(28):
        shutil.rmtree(home(), ignore_errors=True)
        began, day = time.perf_counter(), date.today() - timedelta(days=back)
        game = Pty(f"daily --twist --date {day} --speed instant", command=COMMAND)
        first_frame(game)
        seconds.append(time.perf_counter() - began)
        game.close()
    figure = f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
    report("to the first hand, in an empty home", figure, "0.5 s", max(seconds) <= 0.5)
