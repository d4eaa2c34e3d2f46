"""Simulating a counter."""

from collections import Counter
from functools import reduce
from math import exp, floor, sqrt

import pytest

from termjack.coach.counting import counts
from termjack.coach.indices import Indices
from termjack.coach.simulate import ShoeCount, batches, play_batch
from termjack.coach.spread import parse_spread, units_at
from termjack.coach.totals import Totals
from termjack.engine.table import Table
from termjack.game.coaching.chart_cache import all_indices, full_chart
from tests.support.drivers import run, run_json
from tests.support.games import plays, solo_games
from tests.support.marks import slow
from tests.support.setups import rules, table_file

SPREAD = "--spread 1:2,2:4,3:6,4:10"


@pytest.mark.parametrize("text", ["1:2,3:6", " +1 : 2, +3:6, ", "3:6 1:2", "1=2;3=6"])
def test_a_spread_as_people_type_it(text):
    assert [units_at(parse_spread(text), count) for count in range(-1, 5)] == [1, 1, 2, 2, 6, 6]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ("--spread ''", "give 1 to 50 steps"),
        ("--spread 1-10", "not a step"),
        ("--spread 1:2.5", "whole units"),
        ("--spread -1:1001", "bet 0 to 1,000 units"),
        ("--spread 1:2,1:3", "given twice"),
        ("--spread", "expected one argument"),
        ("--bankroll 100", "is for a spread"),
        ("--spread 1:2 --bankroll 0", "out of range"),
        ("--spread 4:12 --table limited", "spread to 10 at most"),
    ],
)
def test_a_bad_spread_is_refused(home, args, reason):
    table_file(home / "tables/limited.toml", min_bet=10, max_bet=100)
    done = run(f"simulate {args}")
    assert (done.returncode, reason in done.stderr) == (2, True), done.stderr


@solo_games
def test_the_quick_count_is_the_one_that_a_player_sees(rules, random):
    count = None
    for table, move, _ in plays(rules, random):
        count = count or ShoeCount(table)
        assert count.now() == floor(counts(table.view().unseen)[1])
        table.play(move)


def test_the_figures_from_known_results():
    totals = Totals(Counter({(100, -100): 60, (300, 300): 40}))
    assert (totals.rounds, totals.average_bet) == (100, pytest.approx(1.8))
    assert totals.win_rate == pytest.approx((0.6, sqrt(3.84 / 99)))
    assert totals.advantage == pytest.approx((100 / 3, 100 * sqrt(8 / 3 / 99) / 1.8))
    assert totals.deviation == pytest.approx((sqrt(3.84), sqrt(2.4576 / 99) / (2 * sqrt(3.84))))
    assert totals.risk_of_ruin(10) == pytest.approx(exp(-12 / 3.84))
    assert totals.risk_of_ruin(10, errors=-4) == 1
    assert totals.risk_of_ruin(totals.bankroll_for(0.05)) == pytest.approx(0.05)
    assert Totals(Counter({(100, -100): 6, (100, 100): 4})).bankroll_for(0.05) is None


@pytest.mark.slow
def test_a_spread_is_repeatable_whatever_the_jobs_and_gains_on_the_chart():
    args = "simulate --table ti85 --rounds 60000 --seed 3"
    counted = run_json(f"{args} {SPREAD} --bankroll 50")
    assert run_json(f"{args} {SPREAD} --bankroll 50 --jobs 2") == counted
    assert counted["advantage_percent"] > 1 - run_json(args)["house_edge_percent"]
    assert counted["units_per_100_rounds"] == pytest.approx(
        counted["advantage_percent"] * counted["average_bet_units"]
    )
    assert 0 < counted["risk_of_ruin_percent"] < 100
    assert "with 50 units" in run(f"{args} {SPREAD} --bankroll 50 --rounds 1").stdout


def test_a_watched_round_uses_its_cards_and_wins_nothing():
    play = all_indices(rules("ti85"))
    every, some = (play_batch(play, {-99: low, 1: 3}, 1, 5000, 0) for low in (1, 0))
    raised = Counter({result: n for result, n in every.results.items() if result[0] == 300})
    assert some.results == raised + Counter({(0, 0): 5000 - raised.total()})
    assert some.share_played == raised.total() / 5000


@pytest.mark.slow
def test_the_report_has_the_share_played_and_the_bankrolls_needed():
    args = "simulate --table ti85 --rounds 20000 --seed 3 --spread=-99:0,1:1,2:4"
    found, said = run_json(args), " ".join(run(args).stdout.split())
    assert 10 < found["rounds_played_percent"] < 50 and not found["futile"]
    assert f"Played {found['rounds_played_percent']:.1f}% of the rounds" in said
    for risk in (5, 1):
        units = found[f"bankroll_for_{risk}_percent_risk_units"]
        assert f"{units:,} units for {risk}%" in said
        assert 0.95 * risk < run_json(f"{args} --bankroll {units}")["risk_of_ruin_percent"] <= risk


@pytest.mark.parametrize(
    ("reshuffle", "spread", "words"),
    [
        ("ten-misses", "-99:0,30:1", "under 1% of the bets"),
        slow("always", "-99:0,1:1", "No round was played"),
        slow("5%", "1:2", "after every round"),
        slow("10%", "7:2", "under 1% of the bets"),
    ],
)
def test_futile_counting_is_called_so(home, reshuffle, spread, words):
    path = table_file(home / "shallow.toml", base="ti85", reshuffle=reshuffle)
    args = f"simulate --table {path} --rounds 2000 --seed 1 --spread {spread}"
    said = " ".join(run(args).stdout.split())
    assert "futile" in said and words in said and run_json(args)["futile"]


@pytest.mark.slow
def test_a_shuffling_machine_leaves_nothing_to_raise_on(home):
    path = table_file(home / "machine.toml", base="ti85", reshuffle="always")
    assert run_json(f"simulate --table {path} --rounds 500 {SPREAD}")["average_bet_units"] == 1
    for command in (f"simulate --rounds 9 {SPREAD}", "chart --indices"):
        assert "next to nothing" in " ".join(run(f"{command} --table {path}").stdout.split())


@pytest.mark.parametrize(
    "table",
    [
        rules("ti85"),
        slow(rules("amiga")),
        slow(rules("downtown", surrender="early", resplit_aces=True)),
    ],
    ids=lambda table: table.name,
)
def test_a_simulation_makes_only_legal_moves(monkeypatch, table):
    made, carry_out = set(), Table.carry_out

    def checked(table, move):
        assert table.why_not(move) is None
        made.add(move)
        carry_out(table, move)

    monkeypatch.setattr(Table, "carry_out", checked)
    counting = table.name == "ti85"
    play = all_indices(table) if counting else Indices(full_chart(table), [])
    assert play_batch(play, {1: 5} if counting else {}, 1, 20_000, 0).rounds == 20_000
    assert made >= {"hit", "stand", "double"}


@pytest.mark.slow
def test_a_flat_bet_has_the_published_variance():
    work, tasks = batches(Indices(full_chart(rules(resplit_aces=True)), []), {}, 400_000, seed=1)
    totals = reduce(Totals.plus, map(work, tasks))
    assert totals.deviation.value**2 == pytest.approx(1.303, abs=0.015)
