"""Statistics and scores."""

import pytest

from termjack.coach.chart import Row
from termjack.engine.moves import Move
from termjack.engine.rules import OWN
from termjack.engine.steps import watched
from termjack.game.chart_progress import ChartProgress
from termjack.game.coaching.chart_cache import full_chart
from termjack.modes.records.reports import graph
from termjack.profile import writer
from termjack.profile.career import Career, Coached
from termjack.profile.ledger import played
from termjack.store.paths import profile
from termjack.store.tables.loading import BUILT_IN, load_table
from tests.support.drivers import run, run_json
from tests.support.setups import audit, dealt, edit_save, play_rounds, resume, saved, stack


def chart_of(name):
    return full_chart(load_table(name))


def test_statistics():
    stack("AS 9H JS 9D  AH 9H KS 9D  TS 9H 8S 9D  5S 9S 6S 9C 2S  TS 9S 7S 9C", "amiga")
    run("--plain", "10\n20\n30\ns\n40\nd\n50\ns\n")
    run("bank --set 0")
    stack("2S 9H 3S 9D 4S 2D 3D", "ti85")
    run("--plain", "100\nh\nh\nh\n")
    stats = run_json("stats")
    expected = {"rounds": 6, "won": 3, "lost": 2, "pushed": 1, "net_cents": 13_000}
    expected |= {"wagered_cents": 29_000, "blackjacks": 2, "true_blackjacks": 1, "charlies": 1}
    expected |= {"streak": 1, "best_streak": 2, "worst_streak": 2, "biggest_win_cents": 20_000}
    expected |= {"peak_bankroll_cents": 120_000, "rebuys": 1, "adjustments_cents": 7_000}
    assert {key: stats[key] for key in expected} == expected
    assert stats["tables"]["amiga"]["net_cents"] == -7000
    assert run_json("stats --table ti85")["net_cents"] == 20_000
    assert len(audit()) == 8


def test_the_coach_counts_accuracy_cost_and_luck():
    stack("TS 6H QS TD KD  TS 6H QS TD KD")
    said = run("--plain", "coach on\n100\ns\n100\nh\n").stdout
    coach = run_json("stats")["coach"]
    assert said.count("Coach:") == 1
    assert "Pairs T against 6: chose hit (1 time); stand is right" in run("stats").stdout
    assert (coach["decisions"], coach["accuracy_percent"]) == (2, 50)
    assert coach["commonest"] == {"pairs T against 6: chose hit": 1}
    assert coach["cost_cents"] == pytest.approx(15_500, abs=100)
    assert coach["luck_cents"] == pytest.approx(coach["cost_cents"] + 66, abs=1)
    assert resume().profile.settings.coach


def test_a_new_habit_can_enter_a_full_list():
    coached = Coached(habits={f"old {n}": 2 for n in range(12)})
    for _ in range(3):
        coached.add(Coached(habits={"new": 1}))
    assert (len(coached.habits), coached.habits["new"]) == (12, 3)


def test_the_graph_stays_small_and_keeps_its_shape():
    career, table = Career(), dealt("vegas", "TS 9H QS 9D")
    steps = watched(table, Move.STAND).steps
    for number in range(1, 1001):
        table.seats[0].bankroll = 100_000 + 1000 * number
        career.add(played(number, table, steps))
    assert career.graph == list(range(108_000, 1_100_001, 8000))
    top, *_, bottom = graph(career, 40)[1:]
    assert top.startswith("$11,000 ┤   ") and bottom.startswith(" $1,000 ┤▄")


@pytest.mark.slow
def test_the_save_stays_small_whatever_is_played(home, tmp_path):
    game = resume()
    for number in range(20):
        (tmp_path / f"{number:030}.toml").write_text("")
    for name in [*BUILT_IN, *map(str, tmp_path.glob("*.toml"))]:
        game.sit_alone(load_table(name))
        play_rounds(game, 10)
        chart = chart_of("ti85")
        chart.rules = game.rules
        marks = ChartProgress(game.profile, chart)
        for total in range(2, 22):
            for row in (Row(kind, str(total), n) for kind in ("hard", "soft") for n in (2, 3, 4)):
                marks.mark(row, "2", right=False)
        habits = {f"surrender on soft 21 of 4 cards against {n}": 1000 for n in range(12)}
        game.profile.player.coached[game.profile.player.career.line_for(game.rules.name)] = Coached(
            habits=habits
        )
    game.profile.write()
    assert (home / "save.json").stat().st_size < 64 * 1024
    assert f"{OWN}others" in game.profile.player.career.tables
    audit()


def test_scores(home, tmp_path):
    for name, cards in (("low", "TS 9H 7S 9D"), ("High", "TS 9H QS 9D"), ("broken", "TS 9H QS 9D")):
        stack(cards, name=name)
        run(f"--plain --profile {name.upper()}", "10\ns\n")
    for path in profile("broken").folder.iterdir():
        path.write_text("?")
    (own := tmp_path / "vegas.toml").write_text('blackjack_pays = "100:1"')
    play_rounds(resume("low", str(own)), 200)
    writer.set_bankroll(profile("High"), 10**9)
    stack("TS 9H 8S 9D", name="High")
    run("--plain --profile High", "10\ns\n")
    assert [list(row.values()) for row in run_json("scores")] == [
        ["low", -1000, 100_000, 1, 0, False, 1],
        ["High", 1000, 101_000, 2, 0, True, 2],
    ]
    assert "broken: the save cannot be read" in run("scores").stdout


def test_insurance_counts_as_wagered():
    stack("TS AH 9S 7D")
    run("--plain", "10\ny\ns\n")
    assert run_json("stats")["wagered_cents"] == 1500


def test_money_taken_out_by_hand_does_not_raise_the_ranked_peak():
    writer.set_bankroll(profile(), 90_000)
    stack("TS 9H QS 9D")
    run("--plain", "200\ns\n")
    assert saved().player.career.ranked.peak_bankroll_cents == 110_000


def test_a_rebuy_is_not_money_added_by_hand(home):
    stack("TS 9H 7S 9D")
    run("--plain", "m\ns\nrebuy\n")
    assert [entry.type for entry in audit()] == ["round", "rebuy"]
    assert run_json("scores")[0]["adjusted"] is False
    edit_save(home, story={})  # so that the history must tell
    assert run_json("scores")[0]["adjusted"] is False


def test_a_round_is_known_to_be_paid_however_many_shared_tables_came_before():
    career, table = Career(), dealt("vegas", "TS 9H QS 9D")
    steps = watched(table, Move.STAND).steps
    for number in range(1, 21):
        result = played(number, table, steps)
        result.shared_table, result.shared_round = f"table {number}", 1
        assert not career.has_paid(result)
        career.add(result)
        assert career.has_paid(result)
