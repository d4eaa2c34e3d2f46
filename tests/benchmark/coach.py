"""The coach's speed, and simulation against the computed edge."""

import os
import shutil
import time
from functools import reduce
from itertools import combinations_with_replacement
from statistics import median

from termjack.cli.workers import in_order
from termjack.coach.chart import UPCARDS
from termjack.coach.indices import Indices
from termjack.coach.position import position
from termjack.coach.simulate import BATCH, batches, play_batch
from termjack.coach.totals import Totals
from termjack.coach.values import odds
from termjack.engine.table import Table
from termjack.game.coaching.chart_cache import full_chart
from termjack.store.tables.loading import BUILT_IN, load_table
from tests.benchmark.tools import memory_over_rounds, report, seat
from tests.support.drivers import F, run_json
from tests.support.setups import gaps_from_published, play

# Points that a cut card and play by totals may add to the edge of best play off the top. Both
# grow as the decks get fewer, and at ti85 the cards in a hand matter more than anywhere.
ALLOWANCE = {"amiga": 0.05, "ti85": 0.25, "vegas": 0.04, "downtown": 0.1, "european": 0.04}
SPREAD = "--spread 1:2,2:4,3:6,4:10"


def timed(work, *args):
    began = time.perf_counter()
    work(*args)
    return time.perf_counter() - began


def forget_cache():
    shutil.rmtree(os.path.join(os.environ["TERMJACK_HOME"], "cache"), ignore_errors=True)


def uncached(args):
    forget_cache()
    run_json(args)


def first_decisions(rules, count):
    table = Table.fresh(rules, 10**9, "benchmark")
    while count:
        play(table, "bet 1")
        while table.view().phase != "bet":
            if table.view().phase == "play":
                count -= 1
                yield table.view()
            play(table, "stand" if table.view().phase == "play" else "decline")


def run():
    from py21 import Game, Player

    rules = load_table("vegas")
    took = median(timed(uncached, "edge --table vegas") for _ in range(3))
    report("house edge, 6 decks, uncached", f"{took:.1f} s", "6 s", took <= 6)

    dealt = 1000 * median(timed(odds, view) for view in first_decisions(rules, 1000))
    report("first decision, over 1,000 deals", f"median {dealt:.1f} ms", "5 ms", dealt <= 5)
    hands = list(combinations_with_replacement(UPCARDS, 2))
    every = [1000 * timed(odds, position(rules, list(h), up)) for h in hands for up in UPCARDS]
    figure = f"median {median(every):.1f} ms, worst {max(every):.0f} ms"
    report("first decision, each of the 550 once", figure, "worst 400 ms", max(every) <= 400)

    def py21_batch(game):
        for _ in range(BATCH):
            game.play_round()

    chart, ours, theirs = full_chart(rules), [], []
    for seed in range(7):
        ours.append(BATCH / timed(play_batch, Indices(chart, []), {}, seed, BATCH, 0))
        theirs.append(BATCH / timed(py21_batch, Game([Player(10**9)], rules={"num_decks": 6})))
    ratio = median(ours) / median(theirs)
    figure = f"{median(ours):,.0f}/s, {ratio:.1f}x py21's {median(theirs):,.0f}"
    report("simulation, one core", figure, "2x", ratio >= 2)

    seat("coached", coach=True)
    forget_cache()  # working out the chart counts too
    early, late, peak = memory_over_rounds("coached", f" {F[9]}ihs")
    figure = f"{early:.1f} MB, then {late:.1f}; peak {peak:.1f}"
    report(
        "memory with the coach and hints", figure, "80 MB, flat", peak <= 80 and late < early + 5
    )


def counting():
    """Through the command, as a player waits for it."""
    took = timed(uncached, "chart --indices --table vegas")
    report("indices, 6 decks, uncached", f"{took:.1f} s", "60 s", took <= 60)
    gaps = gaps_from_published(run_json("chart --indices --table vegas")["indices"])
    near = sum(gap <= 1 for gap in gaps)
    figure = f"{gaps.count(0)} equal, {near} within 1, at most {max(gaps)} off"
    report("the 22 published indices", figure, "19 within 1, all 2", near >= 19 and max(gaps) <= 2)

    flat = "simulate --table vegas --seed 1"
    turns = [[timed(run_json, args) for args in (flat, f"{flat} {SPREAD}")] for _ in range(9)]
    share = median(plain / counted for plain, counted in turns)
    report("simulating with a spread", f"{share:.0%} of the flat speed", "70%", share >= 0.7)
    found = run_json(f"{flat} {SPREAD} --rounds 5000000 --jobs {os.cpu_count()}")
    figure = f"{found['advantage_percent']:+.2f}% +- {found['advantage_error_percent']:.2f}"
    report("the advantage with that spread", figure)


def agreement():
    for name in BUILT_IN:
        chart = full_chart(load_table(name))
        results = in_order(*batches(Indices(chart, []), {}, 5_000_000, seed=1), os.cpu_count())
        totals = reduce(Totals.plus, results)
        edge, error = totals.advantage.times(-1)
        gap = edge - chart.house_edge
        figure = f"{edge:.3f}% +- {error:.3f}, computed {chart.house_edge:.3f}%"
        met = -3 * error <= gap <= 3 * error + ALLOWANCE[name]
        report(f"{name}, 5,000,000 rounds", figure, f"3 errors + {ALLOWANCE[name]}", met)
