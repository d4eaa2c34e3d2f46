"""A plain start returns to whatever was on screen."""

import pytest

from termjack.game.table import Ask
from tests.support.drivers import run
from tests.support.guests import key_of
from tests.support.player import sit
from tests.support.setups import saved, stack

GAMES = pytest.mark.parametrize(
    ("keys", "word"),
    [("\tn", "shift"), ("\tn1\r", "shift"), ("a\rs", "daily"), ("\tw\rs", "twist"),
     ("u\r10\r", "match")],
)  # fmt: skip


def leave_open(keys):
    """As a dropped connection does."""
    stack("TS 9H KC 9D")
    return sit().tap(keys, 1)


@GAMES
@pytest.mark.parametrize("quits", [False, True])
def test_an_open_game_is_back_on_screen_and_space_stakes_nothing(clock, keys, word, quits):
    before = leave_open(keys)
    kind = type(before.game.sessions[-1])
    if quits:
        before.game.end()
    game = sit().see("Welcome back")
    assert type(game.game.sessions[-1]) is kind and kind is not type(game.game.table)
    assert saved().player.on_screen == word
    game.press(" ")
    assert not saved().table.is_open and saved().seat.bankroll == 100_000


@GAMES
def test_a_game_that_was_left_for_the_table_only_waits(clock, keys, word):
    before = leave_open(keys)
    while len(before.game.sessions) > 1:
        before.press("\t")
    game = sit().see(f"{word} is waiting: press", "Stake $0")
    assert len(game.game.sessions) == 1


def test_a_page_over_the_game_does_not_hide_it():
    leave_open("\tn1\r?")
    sit().see("Welcome back")


def test_a_game_that_has_ended_is_not_begun_anew():
    leave_open("u\r10\r").game.sessions[-1].do(Ask.GIVE_UP)
    assert len(sit().game.sessions) == 1 and not saved().player.tour.match


@pytest.mark.parametrize(("keys", "shown"), [("\tll", "Lesson 1"), ("\tlct", "Counting drill")])
def test_practice_comes_back_after_a_drop_but_not_after_quitting(keys, shown):
    leave_open(keys)
    sit().see(shown).game.end()
    sit().see("Stake $0")


def test_a_script_is_at_the_table_is_told_and_keeps_the_place(start):
    leave_open("\tn1\r")
    told = run("", "10\ns\n").stdout
    assert "Your night shift is waiting: type shift." in told and "You win $10" in told
    start("--plain").see("Welcome back", "Your pipeline")


def test_a_table_that_is_asked_for_comes_first(start):
    leave_open("\tn1\r")
    start("--table ti85").see("BJACK", "Your night shift is waiting: press n.").press("q").ended()
    start().see("BJACK", "Stake $0")


def test_a_guest_comes_back_to_a_shift_that_was_their_first_game(start):
    game = start(f"--key {key_of('east')}").see("name").press("east\r").see("night shift")
    game.press("n").see("00:00").hang_up()
    game.process.wait()
    start(f"--key {key_of('east')}").see("Welcome back", "00:00")
