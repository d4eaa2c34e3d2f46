"""Whom a call waits for, and for how long."""

import json

import pytest

from termjack.modes.friends import storage
from termjack.modes.friends.inbox import in_the_match
from termjack.store.shared_file import MATCH
from tests.modes.friends.test_session import begin, finish
from tests.modes.test_colleagues import alone
from tests.support.company import NAMES, join, screen
from tests.support.marks import first_quick, slow

pytestmark = pytest.mark.usefixtures("time", "same_match", "no_coach")


def accept(count):
    """So many sit at the table, and answer the first one's call at once."""
    games = [join(name) for name in NAMES[:count]]
    return [game.with_friends() for game in games]


@pytest.mark.parametrize("where", first_quick("shift", "daily", "menu", "alone"))
def test_the_last_seat_waits_for_one_who_is_not_at_the_table(time, where):
    fifth = alone("fifth")
    fifth.game.go(where)
    four = accept(4)
    time.passes(3, *four)
    fifth.see("north calls a match").press("w").see("Hand 1 of 6")
    assert storage.look().names == [*NAMES[:4], "fifth"]


@pytest.mark.parametrize(("answered_at", "begins_at"), [slow(0, 10), (4, 10), (12, 17), (28, 30)])
def test_one_elsewhere_who_does_not_answer_holds_the_match_up_briefly(time, answered_at, begins_at):
    idle, north, east = alone("idle"), join("north"), join("east")
    call = north.with_friends()
    time.passes(answered_at, call)
    east.with_friends()
    time.passes(begins_at - answered_at - 0.5, call)
    assert (call.status.stage, call.status.waits_for) == ("called", ["idle"]) and idle
    time.passes(0.5, call)
    assert call.status.stage == "playing"


def test_a_pass_from_elsewhere_ends_the_wait():
    south, _two = alone("south"), accept(2)
    assert not storage.look().is_begun
    south.see("north calls a match").press("x")
    assert storage.look().is_begun


def test_a_full_match_waits_for_nobody():
    assert alone("idle") and accept(5) and storage.look().is_begun


def test_a_call_that_the_table_has_passed_stays_open_for_the_others(time):
    south, north, east = alone("south"), join("north"), screen("east")
    call = north.with_friends()
    east.wait(0).press("x")
    time.passes(29, call)
    south.see("north calls a match").press("w").see("Hand 1 of 6")


def test_one_who_logs_in_during_a_call_is_waited_for(time):
    north, east = join("north"), join("east")
    call = north.with_friends()
    south = alone("south").see("north calls a match")
    east.with_friends()
    time.passes(3, call)
    south.press("w").see("Hand 1 of 6")


def test_a_rematch_waits_for_one_who_was_not_in_the_last_match(time):
    finish(games := begin(), time)
    south = alone("south")
    for game in games.values():
        game.go("rematch")
    time.passes(3, games["north"].friends)
    south.see("north calls a match").press("w").see("Hand 1 of 6")


@pytest.mark.parametrize("where", first_quick("shift", "daily"))
def test_line_mode_takes_rematch_inside_another_game(time, start, where):
    finish(games := begin(), time)
    games["east"].end()
    east = start(f"{where} --plain --profile east").see("of 2")
    east.press("rematch\n").see("Waiting for north")
    east.press("rematch\n").see("not part of")
    assert in_the_match() == ["east"]


def test_one_who_comes_back_to_play_alone_is_told_how_the_match_went(time):
    games = begin()
    games.pop("east").end()
    finish(games, time)
    alone("east", (40, 12)).see("While you were away")


def test_the_table_and_who_agree_that_one_who_has_left_is_not_in_the_match():
    games, south = begin(), screen("south")
    games["east"].leave_friends()
    assert in_the_match() == ["north"]
    assert south.see("sitting out").text.count("in the match") == 1


def test_a_call_stored_by_an_earlier_release_waits_for_those_it_names():
    north, east = join("north"), join("east")
    north.with_friends()
    stored = json.loads(MATCH.path.read_bytes())
    del stored["also_told"]
    MATCH.path.write_text(json.dumps(stored))
    assert east.with_friends().status.people == ["north", "east"] and storage.look().is_begun
    assert not list(MATCH.path.parent.glob("*.damaged*"))
