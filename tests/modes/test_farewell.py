"""The line at quitting covers the whole sitting."""

import re

import pytest

from tests.support.drivers import run
from tests.support.player import sit
from tests.support.setups import stack


def last_line(typed):
    return run("--plain", typed).stdout.splitlines()[-1]


def test_rounds_alone():
    stack("TS 9H KC 9D")
    assert last_line("10\ns\n") == "1 round played, won $10. Bankroll $1,010."


def test_other_ways_to_play_are_counted():
    stack("TS 9H KC 9D")
    matches = "match\n10\ngive up\nyes\nback\n" * 2
    daily = "daily\n" + "n\ns\n" * 20
    assert last_line(f"10\ns\n{matches}shift\ngive up\nyes\nback\n{daily}") == (
        "2 matches, 1 shift and 1 daily played, and 1 round that won $10. Bankroll $1,010."
    )
    assert last_line("daily\n") == "0 rounds played, broke even. Bankroll $1,010."


def test_an_open_shift_is_mentioned():
    stack("")
    assert last_line("shift\n1\nback\nback\n").endswith("with a shift waiting.")


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("shift\n" + "1\nn\ns\n" * 4, "shift"), ("daily\n" + "n\ns\n" * 3, "daily"),
     ("match\n10\nn\ns\n", "match")],
)  # fmt: skip
def test_the_hands_of_a_game_that_is_still_open_are_counted(typed, kind):
    stack("")
    pattern = rf"\d+ hands? of a {kind} played. Bankroll \$1,000, with a {kind} waiting."
    assert re.fullmatch(pattern, last_line(typed))


@pytest.mark.parametrize("keys", ["n1\rxy", "u\r10\rxy"])
def test_a_result_that_is_not_kept_says_so(clock, keys):
    stack("")
    game = sit()
    game.profile.saving = False
    for key in keys:
        game.frame()
        game.wait(1).press(key)
    game.see("cannot save, so this is not kept")
