"""A reason is plain, short, and true of the hand."""

from random import Random

import pytest

from termjack.coach.position import position
from termjack.coach.values import odds
from termjack.engine.moves import Move
from termjack.game.help import how_to_play
from termjack.store.tables.loading import BUILT_IN
from termjack.text.layout import fold
from termjack.text.reasons import reason
from tests.support.games import plays
from tests.support.marks import few_quick, first_quick
from tests.support.setups import dealt, rules


@pytest.mark.parametrize(
    ("table", "hand", "up", "rival", "said"),
    [
        ("vegas", "T 3", "6", None, "A hit busts 39% of the time, and the dealer busts 42%."),
        ("vegas", "T 4", "9", Move.STAND, "Standing on 14 wins only 23% of the time: when"),
        ("vegas", "A 5", "9", Move.STAND, "no card can bust you"),
        (
            "vegas",
            "T 9",
            "7",
            Move.HIT,
            "Standing on 19 wins 77% of the time, and a hit busts 84%.",
        ),
        ("vegas", "6 5", "6", None, "61% of cards make this 17 to 21"),
        (
            "vegas",
            "T 6",
            "T",
            None,
            "Played on, this loses 53.5% of the stake. Surrender loses 50%.",
        ),
        ("vegas", "A A", "6", None, "each ace makes 21 with 31% of the cards left"),
        ("vegas", "3 3", "7", Move.HIT, "Hitting loses 15.4% of the stake on average. Splitting"),
        ("vegas", "T T", "6", Move.SPLIT, "too good to risk"),
        ("european", "6 5", "T", Move.DOUBLE, "has not peeked: a blackjack (8%)"),
        ("ti85", "2 3 4 5", "6", None, "a Charlie 49% of the time, and pays 2:1"),
        ("ti85", "T 7", "A", Move.STAND, "since ties lose here"),
    ],
)
def test_a_reason_comes_from_the_figures_and_the_rules(table, hand, up, rival, said):
    view = position(rules(table), hand.split(), up)
    assert said in reason(view, odds(view), rival)


@pytest.mark.parametrize("table", first_quick("vegas", "european", "ti85"))
@pytest.mark.parametrize("hand", ["3 3", "5 5", "9 9", "A A", "A 7", "6 5", "T 6", "2 3 4 5"])
def test_a_mistakes_reason_names_the_move_that_was_made_and_no_third(table, hand):
    stems = {"hit": "hit", "stand": "stand", "double": "doubl", "split": "split"}
    stems["surrender"] = "surrender"
    for up in "67T":
        view = position(rules(table), hand.split(), up)
        worth = odds(view)
        for made in set(view.legal) - {worth.best}:
            said = reason(view, worth, made)
            named = {move for move, stem in stems.items() if stem in said.lower()}
            assert made in named and named <= {made, worth.best}, said
            assert len(fold(said, 38)) <= 2, said


def test_insurance_is_explained_by_its_chance():
    view = dealt("vegas", "TS AH 9S 7D").view()
    assert reason(view, odds(view)).endswith("there is 30.7%.")


def test_the_outlook_agrees_with_the_value_of_standing():
    worth = odds(position(rules(), ["T", "4"], "9"))
    assert 2 * worth.outlook.standing_wins - 1 == pytest.approx(worth.values[Move.STAND])


@pytest.mark.parametrize("base", few_quick(BUILT_IN, "ti85", "european"))
def test_every_reason_fits_two_rows_of_the_smallest_window(base):
    for table, move, _ in plays(rules(base), Random(1), steps=60):
        if (view := table.view()).deciding:
            worth = odds(view)
            for rival in set(view.legal) - {worth.best}:
                assert len(fold(said := reason(view, worth, rival), 38)) <= 2, said
        table.play(move)


def test_how_to_play_has_only_this_tables_moves_in_its_own_words():
    def moves(table):
        return [line.split()[0] for line in how_to_play(rules(table), 200)[-6:] if "  " in line]

    assert moves("vegas") == ["Hit", "Stand", "Double", "Split", "Surrender", "Insurance"]
    assert moves("ti85") == ["Hit", "Stand", "D-Dwn"]
