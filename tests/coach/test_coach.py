"""The coach against outside figures."""

import pytest

from termjack.coach.chart import SECTIONS, UPCARDS, Row
from termjack.coach.counting import counts
from termjack.coach.judgement import Hinted
from termjack.coach.position import position
from termjack.coach.values import exact_odds, odds
from termjack.engine.moves import Move
from termjack.game.coaching.chart_cache import full_chart
from termjack.game.coaching.worker import judge
from termjack.text.advice import hint
from tests.support.marks import slow
from tests.support.setups import dealt, reference, rules


def sample(rows, quick):
    """All of the rows, of which only these run every day."""
    return [
        pytest.param(row, id=str(n), marks=[] if n in quick else [pytest.mark.slow])
        for n, row in enumerate(rows)
    ]


def chart(base, **keys):
    return full_chart(rules(base, **keys))


@pytest.mark.parametrize(
    "row", sample(reference("hands") + reference("classic-hands"), range(0, 240, 7))
)
def test_move_values(row):
    table = rules(row.get("table", "vegas"), **row.get("rules", {}))
    values = exact_odds(position(table, row["hand"].split(), row["up"], row.get("unseen"))).values
    assert {move: values[move] for move in row["ev"]} == pytest.approx(row["ev"], abs=1e-8)


@pytest.mark.parametrize("row", sample(reference("edges"), [9]))
def test_house_edges(row):
    edge = chart("vegas", **row["rules"]).house_edge
    assert edge == pytest.approx(row["house_edge_percent"], abs=0.001)


@pytest.mark.parametrize("row", sample(reference("effects"), []))
def test_the_published_effects_of_rules(row):
    usual = {"decks": 8, "surrender": False}
    effect = chart("vegas", **usual).house_edge - chart("vegas", **usual | row["rules"]).house_edge
    assert effect == pytest.approx(row["points"], abs=0.02)


@pytest.mark.slow  # the brute force checks this rule every day
def test_losing_only_the_original_bet_is_the_same_as_a_peek():
    late = chart("downtown", peek="never", original_bets_only=True)
    assert late.house_edge == pytest.approx(chart("downtown").house_edge, abs=1e-9)


@pytest.mark.parametrize(("base", "edge"), [slow("amiga", 0.007), ("ti85", -0.632)])
def test_classic_edges(base, edge):
    assert chart(base).house_edge == pytest.approx(edge, abs=0.001)


@pytest.mark.parametrize("name", sample(["dealer_stands_on_soft_17", "dealer_hits_soft_17"], [0]))
def test_charts(name):
    ours = chart("vegas", dealer_hits_soft_17="hits" in name)
    assert reference("charts")[name] == {
        section: {r.label: " ".join(ours.code(r, up) for up in UPCARDS) for r in ours.rows(section)}
        for section in SECTIONS
    }


def test_a_charlie_chart_allows_for_the_cards_held():
    ours = chart("ti85")
    assert [ours.code(Row("hard", "14", size), "6") for size in (2, 4)] == ["S", "H"]


def test_the_chart_falls_back_on_a_legal_move():
    ours, basic = chart("vegas"), ["hit", "stand"]
    assert ours.move(["AS", "3S", "4S"], "4H", basic) == "stand"
    assert ours.move(["2S", "4S", "5S"], "4H", basic) == "hit"
    assert ours.move(["8S", "8H"], "6H", basic) == "stand"
    assert ours.move(["AS", "AH"], "6H", basic) == "hit"


def test_the_hint_says_when_the_cards_left_change_the_answer():
    rich = position(rules("downtown"), ["T", "6"], "T", [0, 0, 0, 0, 0, 2, 2, 2, 2, 20])
    assert "change the chart's answer, Hit" in hint(Hinted(rich, odds(rich), Move.HIT))[0]
    full = position(rules("downtown"), ["T", "6"], "T")
    assert "chart" not in " ".join(hint(Hinted(full, odds(full), Move.HIT)))


def test_neither_the_chart_nor_the_best_move_is_a_mistake():
    rich = position(rules("downtown"), ["T", "6"], "T", [0, 0, 0, 0, 0, 2, 2, 2, 2, 20])
    assert judge(rich, Move.HIT).mistake is None
    assert judge(rich, Move.STAND).mistake is None
    mistake = judge(rich, Move.DOUBLE).mistake
    assert mistake.best == "stand"
    assert mistake.cost == pytest.approx(100 * (2 + odds(rich).values["stand"]))


def test_chances():
    view = position(rules(), ["T", "6"], "6", [0, 0, 0, 0, 1, 0, 0, 0, 0, 3])
    assert odds(view).chances == pytest.approx({"bust_on_hit": 3 / 4, "dealer_busts": 1 / 2})


def test_a_nearly_empty_shoe_is_an_estimate():
    table = dealt("vegas", "2S 9H 3S 2D")
    del table.shoe.cards[1:]
    worth = odds(table.view())
    assert (worth.exact, worth.best) == (False, "hit")


def test_the_count_leaves_out_the_hole_card():
    assert counts(dealt("ti85", "2S 5H 3S KD").view().unseen) == (3, 3 * 52 / 49)
