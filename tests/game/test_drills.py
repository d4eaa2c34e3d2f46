"""The strategy and counting drills."""

import json
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from termjack.coach.chart import UPCARDS, Row, heading, row_of
from termjack.coach.counting import running_count
from termjack.game.charts import full_chart
from termjack.game.counting_drill import CountingDrill
from termjack.game.exercises import Exercise
from termjack.game.strategy_drill import StrategyDrill
from termjack.store.tables import load_table
from tests.support.drivers import run
from tests.support.setups import do, resume, saved, stack


def chart_of(name):
    return full_chart(load_table(name))


def cell(drill):
    return row_of(drill.view.rules, drill.view.hand.cards), heading(drill.view.dealer[0])


@pytest.mark.parametrize("table", ["vegas", "amiga", "ti85"])
@pytest.mark.parametrize("kind", ["hard", "soft", "pairs"])
def test_a_drill_keeps_to_its_section_and_leaves_the_table_alone(home, table, kind):
    game, chart, random = resume(table="vegas"), chart_of(table), Random(1)
    do(game, "bet 10")
    before = deepcopy(saved().table)
    drill = StrategyDrill(game.sitting, chart, Exercise(chart.rules, kind, seed=1))
    for _ in range(60):
        assert cell(drill)[0].section == kind
        answer = drill.do(random.choice(drill.view.legal))
        assert (answer.margin > 0) == (answer.move != answer.best)
    assert saved().table == before


def test_a_hand_missed_at_the_table_comes_up_until_it_is_mastered(home):
    stack("TS 6H 3S TD KD")
    run("--plain", "10\nh\n")
    game, chart, missed = resume(), chart_of("vegas"), (Row("hard", "13"), "6")
    drill, seen = (
        StrategyDrill(game.sitting, chart, Exercise(chart.rules, "all", seed=1)),
        Counter(),
    )
    assert drill.marks.of(*missed) == "3"
    for _ in range(40):
        seen[cell(drill)] += 1
        drill.do(chart.move(drill.view.hand.cards, drill.view.dealer[0], drill.view.legal))
    assert seen.most_common(1) == [(missed, 3)]
    marks = json.loads((home / "save.json").read_text())["drills"]["vegas"]["marks"]
    assert marks["hard 13"][UPCARDS.index("6")] == "+"


def test_hi_lo():
    assert running_count(["2S", "6S", "7S", "9S", "TS", "KS", "AS"]) == -1


def answer_a_run(drill, running, true):
    drill.ask()
    return drill.do(str(running)), drill.do(f"{true:.2f}")


@pytest.mark.parametrize(
    ("error", "right"), [(-1.1, False), (-0.9, True), (0.9, True), (1.1, False)]
)
def test_the_count_carries_on_and_a_true_count_may_be_rounded_either_way(error, right):
    drill = CountingDrill(Exercise(load_table("downtown"), "count", seed=1))
    first = drill.run
    answer_a_run(drill, 0, 0)
    assert (first.start, drill.run.start) == (0, running_count(first.cards))
    count = running_count(first.cards + drill.run.cards)
    running, true = answer_a_run(drill, count, count / 1.5 + error)
    assert (running.right, true.question.decks_left, true.right) == (True, 1.5, right)


@pytest.mark.parametrize("error", [-1, 0.5])
def test_a_running_count_must_be_exact(error):
    drill = CountingDrill(Exercise(load_table("downtown"), "count", seed=1))
    running, _ = answer_a_run(drill, running_count(drill.run.cards) + error, 0)
    assert not running.right
