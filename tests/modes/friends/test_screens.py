"""A match among friends, in the full screen."""

import pytest

from termjack.modes.friends import storage
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from tests.support.company import due_in_the_match, finish_the_match, kill, screen, settle
from tests.support.drivers import F
from tests.support.marks import first_quick, slow
from tests.support.player import Player

pytestmark = pytest.mark.usefixtures("time", "same_match")
SIZES = pytest.mark.parametrize("size", first_quick((40, 12), (80, 24)))


def play(players, time, done=lambda friends_match: not friends_match.is_live):
    while not done(friends_match := storage.look()):
        name, phase = due_in_the_match(friends_match)
        settle(*players.values())
        if name in players:
            players[name].wait(1).press({"bet": "50\r", "play": "s"}.get(phase, F[9]))
        else:
            time.passes(4)
    settle(*players.values())


def finish(players, time):
    """Quicker than `play`, where only the result matters."""
    finish_the_match()
    settle(*players.values())


@pytest.mark.parametrize(
    ("size", "to_the_end"), [((40, 12), finish), slow((40, 12), play), slow((80, 24), play)]
)
def test_a_match_from_the_call_to_the_scores(time, size, to_the_end):
    north, east, south = (screen(name, size) for name in ("north", "east", "south"))
    north.see("w Match").press("w").see("Waiting for east and south, 30 s")
    east.see("north calls a match", "x to pass").press("w")
    south.see("x No thanks").press("x").see("in the match", "w Watch").press("w")
    for player in (north, east, south):
        player.see("Hand 1 of 6")
    north.press("i").see("no hints").press("e2")
    south.see('north: "Good luck"')
    to_the_end({"north": north, "east": east}, time)
    south.see("wins the match").wait(1).press(" ").see("The result", "wins the match")
    north.wait(1).press(" ").see("Against east").wait(1).press("\r").see("won the match")
    line = north.game.last_words["match"]
    assert line == south.game.last_words["match"] and line.startswith("termjack match: 1. ")
    assert "north $" in line and "east $" in line and "You" not in line
    north.press("\tronnnnn").see("north (you)", "east")


@SIZES
def test_the_turns_clock_shows_on_every_page(time, size):
    north, east = screen("north", size), screen("east")
    north.press("w")
    east.press("w")
    play({"east": east}, time, lambda friends_match: due_in_the_match(friends_match)[0] == "north")
    time.passes(storage.look().due - time() - 2.5)
    east.see("Waiting for north, 3 s")
    north.see("3 s left").press("?").see("3 s left").press("\t")
    time.passes(3)
    north.see("Time ran out")


def test_a_new_login_is_back_in_its_seat(time):
    north, east = screen("north"), screen("east")
    north.press("w")
    east.press("w")
    kill(north)
    time.passes(1)
    east.see("away")
    Player(OpenProfile.open(profile("north"))).see("Hand 1 of 6", "You")
    assert "away" not in east.wait(0).text


def test_a_bet_at_the_table_comes_before_a_match():
    north, _east = screen("north"), screen("east")
    north.press("10\rw").see("Your bet is in")
    assert not storage.look()


@SIZES
def test_a_newcomer_is_one_key_from_the_others_and_one_more_from_their_match(size):
    newcomer = Player(OpenProfile.open(profile("south")), size)
    assert "ress s" not in newcomer.text
    north, _east = screen("north"), screen("east")
    north.press("w")
    newcomer.see("ress s").press("s").see("north calls a match").press("w").see("north and you")


def test_one_who_has_passed_can_still_join():
    north, _east, south = screen("north"), screen("east"), screen("south")
    north.press("w")
    south.wait(0).press("x").see("about to begin").press("w").see("north and you")


def test_a_match_says_that_it_waits_for_anyone_and_forgets_a_timeout_on_return(time):
    north, east = screen("north"), screen("east")
    north.press("w")
    east.press("w")
    for _ in range(2):
        time.passes(storage.look().due - time())
        settle(north, east)
    north.see("Time ran out", "the match waits").press("x")
    assert "Time ran out" not in north.wait(0).text
    east.see("until your next key")
