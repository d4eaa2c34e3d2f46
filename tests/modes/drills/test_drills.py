"""The strategy and counting drills."""

import json
import re
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from termjack.coach.chart import UPCARDS, Row, heading, row_of
from termjack.coach.counting import running_count
from termjack.game.coaching.chart_cache import all_indices, full_chart
from termjack.modes.drills.counting import CountingDrill
from termjack.modes.drills.exercises import Exercise
from termjack.modes.drills.indices import IndexDrill
from termjack.modes.drills.strategy import StrategyDrill
from termjack.store.tables.loading import load_table
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.player import practice
from tests.support.setups import do, resume, saved, stack


def chart_of(name):
    return full_chart(load_table(name))


def cell(drill):
    return row_of(drill.view.rules, drill.view.hand.cards), heading(drill.view.dealer[0])


@pytest.mark.parametrize("table", first_quick("ti85", "vegas", "amiga"))
@pytest.mark.parametrize("kind", ["hard", "soft", "pairs"])
def test_a_drill_keeps_to_its_section_and_leaves_the_table_alone(home, table, kind):
    game, chart, random = resume(table="vegas"), chart_of(table), Random(1)
    do(game, "bet 10")
    before = deepcopy(saved().table)
    drill = StrategyDrill(game.profile, chart, Exercise(chart.rules, kind, seed=1))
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
        StrategyDrill(game.profile, chart, Exercise(chart.rules, "all", seed=1)),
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


def index_drill(game, table="ti85", seed=1):
    rules = load_table(table)
    return IndexDrill(game.profile, all_indices(rules), Exercise(rules, "indices", seed=seed))


def by_the_count(drill):
    view = drill.view
    return all_indices(view.rules).plan(view.hand.cards, view.dealer[0], view.legal)[
        drill.true_count
    ]


@pytest.mark.slow
def test_the_index_drill_asks_on_both_sides_of_each_index_and_widens_as_they_are_mastered():
    drill, sides = index_drill(resume()), Counter()
    first = [drill.do(by_the_count(drill)) for _ in range(5)]
    assert all(judged.rule in all_indices(drill.view.rules).by_worth[:25] for judged in first)
    for _ in range(300):
        judged = drill.do(by_the_count(drill))
        assert judged.move is judged.best
        assert abs(judged.true_count - judged.rule.index) <= 3
        sides[judged.best is judged.rule.move] += 1
    assert min(sides[True], sides[False]) > 100
    assert 30 < len(drill.marks) <= 40


def test_a_missed_index_comes_back_at_the_next_start_until_it_is_mastered():
    drill = index_drill(resume())
    missed = drill.do(next(move for move in drill.view.legal if move != by_the_count(drill)))
    drill = index_drill(resume(), seed=2)
    assert list(drill.marks.values()) == ["3"]
    asked = [drill.do(by_the_count(drill)).rule for _ in range(25)]
    assert asked.count(missed.rule) >= 3
    assert set(saved().player.drills["ti85"].indices.values()) == {"+"}


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_index_drill_on_the_screen(size):
    game = practice(table="ti85", size=size).open_menu("Counting").choose("Plays by the count")
    game.see("True count", "0 of 0 right")
    while "Any key" not in game.text:
        asked = re.search(r"True count \S+", game.text)[0]
        game.press("s")
    game.see(asked, "No: ", " up.").press("x").see("s Stand")


@pytest.mark.slow
def test_the_index_drill_in_line_mode_asks_about_insurance_too():
    said = run("drill indices --plain --table vegas --seed 1", "yes\nstand\n" * 100).stdout
    assert re.search(
        r"True count \+[345]: insurance\? Type yes or no.\nRight: Insure, from \+3", said
    )
    assert re.search(r"\nRight: Stand on T,T v [456]. Split is from \+\d up.", said)
