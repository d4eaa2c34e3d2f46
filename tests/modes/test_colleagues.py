"""What a player hears of the others: on arrival, in a prompt, and around a match."""

import errno
import os
from datetime import timedelta
from unittest.mock import Mock

import pytest

from termjack.hosting import host
from termjack.modes import colleagues
from termjack.modes.friends import storage
from termjack.modes.friends.friends_match import ABANDON_SECONDS, BRIEF_CALL_SECONDS
from termjack.modes.friends.inbox import in_the_match
from termjack.modes.shared.players import who
from termjack.profile import dates
from termjack.profile.open_profile import OpenProfile
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.store.paths import profile
from tests.modes.friends.test_screens import finish, play
from tests.support.company import due_in_the_match, join, kill, screen, settle, stack_shared
from tests.support.drivers import run, run_json, until
from tests.support.guests import admit
from tests.support.marks import first_quick, slow
from tests.support.player import Player
from tests.support.setups import stack
from tests.support.shifts import a_run

SIZES = pytest.mark.parametrize("size", first_quick((40, 12), (80, 24)))


def finishes(name, cost, twist=False, days_ago=0):
    day = dates.today() - timedelta(days=days_ago)
    path, data = Results(profile(name), TWIST if twist else DAILY).record(
        day, DailyTry(True, cost_cents=cost)
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def alone(name, size=(80, 24), **settings):
    stack("TS 9H 6S 9D", name=name)
    opened = OpenProfile.open(profile(name))
    opened.change(speed="instant", **settings)
    return Player(opened, size)


def arrives(name):
    player = alone(name)
    until(lambda: player.wait(0.1) and not player.game.late_news)
    told = [note.text for note in player.stack.screens[0]._telling.told if note.tone == "accent"]
    player.game.end()
    return told


def test_only_those_who_finished_later_and_better_have_passed_and_it_is_told_once():
    finishes("cy", 0)
    finishes("ann", 500)
    finishes("bob", 100)
    finishes("dee", 900)
    assert arrives("ann") == ["bob passed you in today's daily."]
    assert arrives("ann") == []


def test_yesterdays_passing_is_still_news():
    finishes("ann", 500, twist=True, days_ago=1)
    finishes("bob", 100, twist=True, days_ago=1)
    assert arrives("ann") == ["bob passed you in yesterday's twist."]


def test_there_are_three_lines_at_most_with_the_one_about_the_table(time):
    for twist in (False, True):
        finishes("bob", 100, twist)
        finishes("cy", 1250, twist)
    a_run("bob", tonight=True).give_up()
    assert arrives("ann") == [
        "Tonight's shift: bob gave up at 00:00.",
        "bob and cy played today's daily. The best, bob, gave away $1.",
        "bob and cy played today's twist. The best, bob, gave away $1.",
    ]
    seated = join("cy")
    assert len(arrives("dee")) == 2 and seated.status


def test_a_home_for_one_has_no_news_and_does_not_look_for_any():
    finishes("default", 100)
    assert alone("default").game.late_news is None


def test_the_first_frame_comes_before_any_profile_is_read_and_news_outranks_tips(monkeypatch):
    finishes("bob", 0)
    asked, lines = [], colleagues.lines
    monkeypatch.setattr(colleagues, "lines", lambda *args: asked.append(args) or lines(*args))
    player = alone("ann", (40, 12)).see("daily waits")
    assert not asked
    until(lambda: "bob played" in player.wait(0.1).text)
    assert "daily waits" not in player.text


def test_line_mode_has_the_news_too():
    finishes("bob", 0)
    assert "bob played today's daily, and gave away $0." in run("--plain --profile ann").stdout


def test_status_names_the_leaders_but_no_banned_guest():
    for name, cost in (("ann", 100), ("bob", 100), ("cy", 900), ("eve", 0)):
        admit(name).close(True)
        finishes(name, cost)
    finishes("cy", 0, twist=True, days_ago=1)
    a_run("cy", tonight=True).give_up()
    host.ban("eve")
    assert run_json("status")["leaders"] == {"daily": ["ann", "bob"], "twist": [], "shift": ["cy"]}
    assert run("status").stdout == "Daily waits. Leading: daily ann, bob; shift cy.\n"


@SIZES
@pytest.mark.parametrize("bell", first_quick(True, False))
def test_one_who_plays_alone_is_told_of_a_call_and_joins_with_one_key(time, size, bell):
    south, north = alone("south", size, bell=bell).press("10\r"), screen("north")
    north.press("w").see("Waiting for south")
    assert south.see("north calls a match").stack.bell_is_due == bell
    south.press("w").see("Hand 1 of 6").wait(1).press("\t").holds(16)


def in_a_match():
    north, east = screen("north"), screen("east")
    north.press("w")
    east.wait(0).press("w")
    settle(north, east)
    return {"north": north, "east": east}


@pytest.mark.slow
def test_one_key_calls_a_rematch_and_the_same_key_accepts(time, same_match):
    north, east = (players := in_a_match()).values()
    finish(players, time)
    first = storage.look().seed
    for player in (north, east):
        player.wait(1).press(" ").see("w Rematch")
    north.press("w").see("Waiting for east")
    east.see("north calls a match").press("w").see("Hand 1 of 6")
    assert storage.look().seed != first


def test_a_key_skips_to_the_result_only_once_nobody_here_is_still_in(time, same_match):
    south = screen("south")
    north, east = screen("north"), screen("east")
    north.press("w")
    for player, key in ((east, "w"), (south, "x"), (south, "w")):
        player.wait(0).press(key)
    south.see("Hand 1 of 6").press("k").see("Somebody is still playing")
    north.wait(1).press("\t")
    east.wait(1).press("\t")
    south.see("k Skip to the result").press("k").see("The result")
    assert storage.look().is_recorded


@pytest.mark.parametrize("is_over", first_quick(False, True))
def test_one_who_comes_back_is_told_once_how_the_missed_hands_went(time, same_match, is_over):
    north, east = in_a_match().values()
    kill(east.game)

    def is_norths_third_hand(match):
        return match.match.hand == 3 and due_in_the_match(match)[0] == "north"

    if is_over:
        finish({"north": north}, time)
    else:
        play({"north": north}, time, is_norths_third_hand)
    said = run("--plain --profile east").stdout
    assert ("You finished" if is_over else "away from the match, hand 1 ") in said
    assert "While you were away" not in run("--plain --profile east").stdout


@SIZES
@pytest.mark.parametrize("where", first_quick("shift", "daily", "match", "menu"))
@pytest.mark.parametrize("sits", first_quick(alone, screen))
def test_a_call_shows_over_whatever_is_being_played(time, no_coach, sits, where, size):
    south, north = sits("south", size, bell=True), screen("north")
    south.game.go(where)
    south.wait(0).stack.bell_is_due = False
    north.press("w").see("Waiting for south")
    assert south.see("north calls a match: ", "w ", "x ").stack.bell_is_due
    south.press("w").see("Hand 1 of 6", "north")
    assert "calls a match" not in south.text


def test_a_call_that_is_over_leaves_the_screen_and_gives_its_key_back(time):
    south, north = alone("south").press("\t"), screen("north").press("w")
    south.see("north calls a match")
    north.press("\t")
    assert "calls a match" not in south.wait(0).text
    south.press("w").see("That call is over", "Menu").wait(6).press("w").see("1 of 10")


@pytest.mark.slow
def test_a_call_is_heard_in_a_shift_in_line_mode(start):
    south = start("shift --plain --profile south").see("Pick free filter 1 of 2")
    screen("north").press("w").see("Waiting for south")
    south.see("north calls a match: type accept").press("accept\n").see("Hand 1 of 6")


def test_one_who_accepts_too_late_is_told_why(time):
    south, north, east = alone("south"), screen("north"), screen("east")
    north.wait(0).press("w")
    south.see("north calls a match")
    east.wait(0).press("w")
    time.passes(BRIEF_CALL_SECONDS)
    east.see("Hand 1 of 6")
    south.wait(0).press("w").see("That call is over")


def test_the_key_for_a_match_shows_when_the_only_others_play_alone(time):
    north = screen("north")
    assert "w Match" not in north.text
    assert alone("south") and north.see("w Match")


def test_one_key_skips_to_the_result_even_while_the_rivals_play(time, same_match):
    south, north, east = screen("south", speed="normal"), screen("north"), screen("east")
    north.press("w")
    for player, key in ((east, "w"), (south, "x"), (south, "w")):
        player.wait(0).press(key)
    south.see("Hand 1 of 6").wait(30)
    north.wait(1).press("10\r\t")
    east.wait(1).press("10\r\t")
    assert south.wait(0).stack.screens[-1].busy
    south.see("k Skip to the result").press("k").see("The result")


@pytest.mark.slow
def test_one_who_left_a_match_for_the_table_is_told_how_it_went(time, same_match):
    north, east = in_a_match().values()
    east.wait(1).press("\t")
    finish({"north": north}, time)
    east.see("While you were away from the match", "You finished")


def test_news_that_has_no_room_comes_with_the_next_moves(time):
    for twist in (False, True):
        finishes("bob", 100, twist)
    a_run("bob", tonight=True).give_up()
    player = alone("ann", (40, 12))
    until(lambda: player.wait(0.1) and not player.game.late_news)
    screens = [player.text]
    for keys in ["10\r", *"sn " * 4]:
        screens.append(player.wait(1).press(keys).text)
    for news in ("bob gave up", "today's daily, and", "today's twist, and"):
        assert sum(news in " ".join(text.split()) for text in screens[:-3]) >= 1
        assert news not in " ".join(screens[-1].split())


def test_a_call_takes_its_key_from_the_menu_even_while_a_hand_is_open(time):
    south = screen("south")
    stack_shared("TS 9H 6S 9D")
    south.press("10\r").wait(1).press("\t")
    north = screen("north").press("w")
    south.see("finish your round").press("w").see("Finish this round first", "Daily twist")
    assert north


def test_a_call_that_was_passed_is_not_heard_again(time):
    south, east, north = screen("south", bell=True), screen("east"), screen("north").press("w")
    south.see("north calls").press("x").stack.bell_is_due = False
    assert "calls a match" not in south.press("\t").text and not south.stack.bell_is_due
    assert east and north


def test_a_late_accept_calls_no_match_of_its_own():
    north = screen("north")
    assert "That call is over" in run("join --plain --profile south", "accept\n").stdout
    assert north and not storage.look()


def test_a_call_whose_caller_has_died_leaves_a_shift_by_itself(time):
    south, north = alone("south"), screen("north").press("w")
    south.game.sessions.clear()  # as under termjack shift
    south.game.go("shift")
    south.see("north calls a match")
    kill(north.game)
    time.passes(31)
    south.window.advance(south.window.deadline)
    assert "calls a match" not in south.text


def test_a_long_name_leaves_room_for_the_key(time):
    south = alone("south", (40, 12))
    caller = screen("christopher-wren-the-2nd").press("w")
    assert south.see("w plays, x passes") and caller


def called_out_of_a_shift(size=(80, 24)):
    south, north = alone("south", size), screen("north")
    south.game.go("shift")
    south.see("Pick free filter")
    north.press("w")
    south.see("north calls a match").press("w").see("Hand 1 of 6")
    return {"north": north.wait(0), "south": south}


def test_a_match_that_is_left_gives_way_to_what_it_interrupted(time, same_match):
    north, south = called_out_of_a_shift().values()
    south.wait(1).press("\t").see("Pick free filter 1 of 2")
    assert [player.name for player in who()] == ["north"] and in_the_match() == ["north"]
    finish({"north": north}, time)
    south.see("While you were away from the match", "Pick free filter 1 of 2")


@pytest.mark.parametrize(("caller", "other"), [slow("north", "south"), ("south", "north")])
def test_a_rematch_waits_for_all_who_played_and_needs_no_seat(time, same_match, caller, other):
    finish(players := called_out_of_a_shift(), time)
    east = screen("east")
    for player in players.values():
        player.wait(1).press(" ").see("w Rematch")
    players[caller].press("w")
    east.wait(0).press("w").see(f"Waiting for {other}")
    players[other].see(f"{caller} calls a match").press("w").see("Hand 1 of 6")
    players["south"].wait(1).press("\t").see("Pick free filter 1 of 2")


@pytest.mark.slow
def test_a_caller_who_is_alone_at_the_table_hears_of_a_rematch(time, same_match):
    finish(players := called_out_of_a_shift(), time)
    north, south = (player.wait(1).press(" ") for player in players.values())
    south.press("w")
    north.see("south calls a match")


def test_one_who_accepted_from_a_shift_is_told_there_that_the_match_is_off(time):
    north, east, south = screen("north"), screen("east"), alone("south")
    south.game.go("shift")
    north.wait(0).press("w")
    south.see("north calls a match").press("w").see("Waiting for east")
    north.wait(0).press("\t")
    east.wait(0).press("x")
    south.see("The match is off", "Pick free filter 1 of 2")


def test_line_mode_comes_back_from_a_match_to_the_choice_that_it_left(start):
    south = start("shift --plain --profile south").see("Pick free filter 1 of 2")
    north = screen("north").press("w")
    south.see("type accept").press("accept\n").see("Hand 1 of 6").press("back\n")
    south.wait_until(lambda: south.raw.count(b"Pick free filter 1 of 2") == 2)
    assert north


@SIZES
@pytest.mark.parametrize("is_waited_for", first_quick(False, True))
def test_a_call_is_passed_from_a_shift_with_the_tables_key(time, size, is_waited_for):
    south, north = alone("south", size), screen("north")
    east = None if is_waited_for else screen("east")
    south.game.go("shift")
    north.wait(0).press("w")
    south.see("north calls a match", "x", "pass").press("x")
    assert "calls a match" not in south.text and "Give up" not in south.text
    assert storage.look().invited == (["east"] if east else [])
    south.press("x").see("Give up this shift?")


@pytest.mark.parametrize("sits", first_quick(alone, screen))
def test_a_call_waits_for_nobody_whose_game_has_ended(time, sits):
    south, north = sits("south"), screen("north").press("w").see("Waiting for south")
    south.game.end()
    kill(south.game)
    north.see("The match is off")


def test_what_was_missed_of_one_match_is_not_still_told_after_the_next(time, same_match):
    north, east = in_a_match().values()
    east.wait(1).press("\t")
    finish({"north": north}, time)
    east.see("While you were away")
    north.wait(1).press(" ").press("w")
    east.wait(0).press("w").see("Hand 1 of 6").wait(1).press("\t").see("Your match")
    assert "While you were away" not in east.text


@SIZES
def test_one_who_leaves_a_match_for_a_shift_has_one_key_back_to_it(time, same_match, size):
    north, south = called_out_of_a_shift(size).values()
    assert "Your match" not in south.text
    south.wait(1).press("\t").see("Your match goes on").press("w").see("Hand 1 of 6")
    assert "Your match" not in south.text and not storage.look().find("south").left_at
    south.wait(1).press("\t").see("Your match goes on").press("x")
    assert "Your match" not in south.text and "Give up" not in south.text and north


def test_line_mode_tells_the_way_back_to_a_match(start):
    south = start("daily --plain --profile south").see("Hand 1 of 20")
    north = screen("north").press("w")
    south.see("type accept").press("accept\n").see("Hand 1 of 6").press("back\n")
    south.see("Your match goes on: type accept to return").press("accept\n")
    south.wait_until(lambda: in_the_match() == ["north", "south"] and north)


def test_line_mode_tells_of_a_call_that_is_withdrawn(start):
    south = start("daily --plain --profile south").see("Hand 1 of 20")
    north = screen("north").press("w")
    south.see("type accept")
    north.press("\t")
    south.see("That call is over")


def test_the_key_that_skips_still_leads_to_a_result_that_has_just_come(time, same_match):
    finish(players := in_a_match(), time)
    players["north"].wait(1).press("k").see("w Rematch")


def test_line_mode_says_when_the_result_can_be_skipped_to(start):
    north, east = in_a_match().values()
    south = start("join --plain --profile south").see("type match to watch").press("match\n")
    south.see("Hand 1 of 6")
    for player in (north, east):
        player.wait(1).press("\t")
    south.see("Type skip for the result").press("skip\n").see("the match", "Type rematch")


def test_who_names_those_who_came_to_the_match_from_elsewhere(time, same_match):
    players = called_out_of_a_shift()
    players["north"].game.go("who")
    players["north"].see("north: in the match", "In the match, from elsewhere: south.")


@pytest.mark.parametrize(("where", "shown"), [("menu", "w  Daily twist"), ("match", "x Give up")])
def test_a_key_that_a_call_has_taken_is_not_shown_for_its_other_job(time, no_coach, where, shown):
    south, north = alone("south"), screen("north")
    south.game.go(where)
    assert shown in south.wait(0).text
    north.press("w")
    assert shown not in south.see("north calls a match").text
    assert shown in south.press("x").wait(6).text


def test_a_practice_game_gets_into_no_match():
    north, east = in_a_match().values()
    said = run("--plain --seed 1", "rematch\n").stdout
    assert "needs a game that is being saved" in said
    assert not storage.look().watchers and north and east


def test_a_call_is_heard_with_nobody_at_the_table(time, same_match):
    finish(players := called_out_of_a_shift(), time)
    players["north"].game.end()
    east = alone("east")
    players["south"].wait(1).press(" ").press("w")
    east.see("south calls a match")


def test_the_counting_drill_waits_under_a_match(time):
    south, north = alone("south"), screen("north")
    south.game.go("drill", "count")
    before = south.wait(0).press("\r").text
    north.press("w")
    south.see("north calls").press("w").see("Hand 1 of 6")
    for _ in range(30):
        south.wait(1)
    assert south.press("\t").press("x").text == before
    assert south.wait(3).text != before


def test_a_late_pass_gives_up_no_shift(time):
    south, north = alone("south"), screen("north")
    south.game.go("shift")
    north.press("w")
    south.see("north calls")
    north.press("\t")
    assert "Give up" not in south.wait(0).press("x").see("That call is over").text


def test_one_who_accepts_with_the_word_rematch_is_not_told_that_the_call_is_over(start):
    south = start("--plain --profile south --table vegas").see("Vegas")
    north = screen("north").press("w")
    south.see("type accept").press("rematch\n").see("Hand 1 of 6").press("look\n")
    south.wait_until(lambda: south.raw.count(b"Hand 1 of 6") == 2)
    assert b"That call is over" not in south.raw and north


def test_a_match_that_all_have_left_ends_though_its_banner_is_hidden(time, same_match):
    north, south = called_out_of_a_shift().values()
    north.game.end()
    south.wait(1).press("\t").see("Your match goes on").press("x")
    time.passes(ABANDON_SECONDS + 1)
    south.window.advance(south.window.deadline)
    assert storage.look().is_recorded


@pytest.mark.parametrize("passes", [False, True])
def test_a_call_leaves_the_screen_though_the_disk_is_full(time, monkeypatch, passes):
    south, north = alone("south"), screen("north").press("w")
    south.see("north calls")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
    if passes:
        south.press("x")
    else:
        time.passes(31)
    assert "north calls" not in south.wait(1).text and north
