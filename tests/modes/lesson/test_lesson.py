"""The lesson, on the screen and in line mode."""

import pytest

from termjack.game.table import KEYS
from termjack.modes.lesson.hands import PARTS
from tests.support.drivers import run
from tests.support.player import sit
from tests.support.setups import audit, saved

SIZES = pytest.mark.parametrize("size", [(80, 24), (40, 12)])


@SIZES
def test_the_first_start_offers_a_lesson_that_teaches_by_playing(size):
    game = sit(size).see("New to blackjack? Press l").press("l").see("► l Lesson").press("\r")
    for number, part in enumerate(PARTS, 1):
        for move, text in part.steps:
            label = "No" if move == "decline" else move.capitalize()
            game.see(f"Lesson {number} of {len(PARTS)}", text, f"{KEYS[move][0]} {label}")
            game.press("r").see("This time,").press(KEYS[move][0])
        game.see("ou win", part.moral, "Space").tap(" ", apart=1)
    game.see("$1,000").open_menu("Statistics")
    assert (audit(), saved().player.feat_record.feats) == ([], {})


def test_the_lesson_is_skipped_with_one_key_and_found_again_in_the_menu():
    game = sit().press("\r").see("Stake $0").open_menu("Lesson")
    game.see("Lesson 1").go_back().see("Learn")


def test_the_lesson_in_line_mode():
    moves = [move for part in PARTS for move, _ in part.steps]
    said = run("--plain", "\n".join(["lesson", *moves])).stdout
    assert "Type lesson" in said
    assert PARTS[-1].moral in said
    assert said.endswith("0 rounds played, broke even. Bankroll $1,000.\n")
