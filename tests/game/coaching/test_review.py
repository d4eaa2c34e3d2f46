"""Poor moves in the history, whether or not the coach was on."""

import json
import shutil
from random import Random

import pytest

from termjack.engine.moves import Bet, Move
from termjack.game.coaching.review import Review
from termjack.game.coaching.worker import judge
from termjack.store.tables.loading import load_table
from tests.support.drivers import ROOT, run
from tests.support.marks import first_quick
from tests.support.setups import audit, resume, stack


@pytest.mark.parametrize("table", first_quick("vegas", "downtown", "amiga"))
def test_it_finds_just_what_the_coach_would_have(table):
    stack("", table)
    game, random, live = resume(), Random(2), []
    for _ in range(45):
        game.do(Bet(500))
        while (view := game.view()).deciding:
            move = random.choice([move for move in view.legal if move is not Move.SPLIT])
            live.append(judge(view, move).mistake)
            game.do(move)
    review = Review(load_table())
    found = [mistake for entry in audit() for mistake in review.mistakes(entry)]
    live = [mistake for mistake in live if mistake]
    assert len(live) > 20
    assert [(m.move, m.best) for m in found] == [(m.move, m.best) for m in live]
    assert [m.cost for m in found] == pytest.approx([m.cost for m in live])


def test_history_marks_a_poor_move_and_can_list_only_those():
    stack("TS 6H QS TD KD  TS 6H 3S TD KD  AS 9H KS 9D")
    run("--plain", "10\ns\n10\nh\n10\n")
    mark = "! stand was better than hit on hard 13 against 6, by $0.65"
    assert run("history").stdout.count("!") == 1
    assert mark in run("history").stdout
    assert mark in run("--plain", "history\n").stdout
    assert run("history --mistakes").stdout.count("Vegas Strip") == 1
    (entry,) = map(json.loads, run("history --mistakes --json").stdout.splitlines())
    assert entry["mistakes"] == [
        {"cards": ["TS", "3S"], "move": "hit", "better": "stand", "cost_cents": 65}
    ]
    assert len(run("history --mistakes --csv").stdout.splitlines()) == 2
    assert "No round had" in run("history --mistakes --last 1").stdout


def test_an_own_tables_round_is_judged_by_the_rules_that_it_had(tmp_path):
    (path := tmp_path / "own.toml").write_text('base = "ti85"\ntitle = "Mine"')
    run(f"--plain --table {path}", "1\nd\n" * 30)
    path.unlink()
    run("--plain --table vegas")
    assert audit()[0].rules["ties"] == "dealer"
    assert "was better" in run("history --mistakes").stdout


def test_a_released_history_is_marked_and_its_habits_get_their_move(home):
    shutil.copytree(ROOT / "tests/fixtures/release-1.0.0/home", home, dirs_exist_ok=True)
    marks = run("history --mistakes").stdout
    assert "no insurance was better than insurance" in marks
    assert "stand was better than hit on hard 13 against 6" in marks
    assert "Hard 13 against 6: chose hit (1 time); stand is right" in run("stats").stdout
