"""The line at quitting covers the whole sitting."""

from tests.support.drivers import run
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
