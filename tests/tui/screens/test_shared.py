"""The shared table's screen."""

import errno
import os
from unittest.mock import Mock

import pytest

from termjack.game.shared import storage
from tests.support.company import NAMES, join, screen, settle, stack_shared
from tests.support.player import Player, practice
from tests.support.setups import resume

pytestmark = pytest.mark.usefixtures("time")

TWO_HANDS = "TS TH 9C KS 3H QD 8D"


def dealt_to_two(size=(80, 24), **settings):
    stack_shared(TWO_HANDS)
    north, east = screen("north", size, **settings), screen("east")
    north.press("10\r")
    east.press("20\r")
    settle(north, east)
    storage.now.passes(0.01)  # a clock stopped on a whole second is looked at every millisecond
    settle(north, east)
    return north.wait(5), east.wait(5)


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (50, 20), (120, 40)])
@pytest.mark.parametrize("speed", ["instant", "normal"])
def test_the_others_play_is_seen_as_it_happens(size, speed):
    north, east = dealt_to_two(size, speed=speed)
    north.see("east", "13 thinking")
    east.press("h")
    north.see("21 stands").press("s").wait(10).see("You win $10", "21 +$20")


def test_five_players_and_their_splits_fit_80x24():
    stack_shared("8S 8H 8D 8C 9S 6H 8S 8H 8D 8C 9H TD 2C 3C 4C 5C 6C 7C 2D 3D 4D 5D")
    players = [screen(name) for name in NAMES[:5]]
    for player in players:
        player.press("25\r")
    settle(*players)
    for player in players:
        player.wait(1).press("p")
    settle(*players)
    players[-1].see(*(f"{name} $50" for name in NAMES[:4]), "8♠2♣", "8♣2♦", "9♠", "9♥", "h Hit")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_last_seconds_are_shown(time, size):
    north, _ = dealt_to_two(size)
    assert "s left" not in north.text
    time.passes(15)
    north.see("5 s left")


def test_a_bet_waits_and_can_be_taken_back():
    north, east = screen("north"), screen("east")
    north.press("25\r").see("You bet $25", "Take back")
    east.see("bets $25")
    north.press("o")
    east.see("north betting")


def test_a_round_that_is_only_watched_leaves_a_half_typed_stake_alone(time):
    stack_shared("TS 9C KS QD")
    north, east = screen("north"), screen("east")
    north.press("10\r")
    east.press("12")
    time.passes(15)
    north.holds(20).wait(1).press("s")
    east.see("20 +$10").press("5").see("Stake $125")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_one_key_offers_the_remarks(size):
    north, east = screen("north", size), screen("east")
    north.press("e").see("1 Hello", "6 Bye").press("2")
    east.see('north "Good luck"')
    assert "$2" not in north.text.split("\n", 1)[1].replace("$25", "")


def test_the_hint_the_count_help_and_the_boss_key_work():
    north, _ = dealt_to_two(count=True)
    north.see("-2").press("i").see("Stand +")
    assert "Shared table" not in north.press("b").text
    north.press("b").holds(20).press("?").see("How to play").press(" " * 9).see("Press e to say")


def test_a_solo_player_is_told_between_rounds_and_one_key_joins():
    alone = Player(resume("south", "vegas").profile)
    _north = join("north")
    alone.see("north is at the shared table").press("ts").see("Shared table", "north betting")
    alone.press("t").choose("Vegas Strip").press("\r").see("Stake $0")
    assert "Shared table" not in alone.lines[0]


def test_practice_money_stays_away():
    practice().press("ts").see("needs a game that is being saved")


def test_answering_the_offer_of_insurance_is_not_standing():
    stack_shared("TS TH AC 7S 3H 8D")
    north, east = screen("north"), screen("east")
    north.press("10\r")
    east.press("10\r")
    north.see("Insurance").wait(1).press("nh").see("still playing")
    assert "stands" not in east.see("north $10").text.split("\n", 1)[1]
    east.wait(1).press("n")
    assert "still playing" not in north.see("h Hit").text


def test_an_old_remark_gives_way_to_the_result_in_a_small_window(time):
    north, east = dealt_to_two((40, 12))
    east.press("e4")
    north.see('east "Ouch"')
    time.passes(6)
    east.press("s")
    north.press("s").see("east 13 -$20")


def test_one_who_watches_has_no_chips_to_put_down():
    _seated = [join(name) for name in NAMES[:5]]
    late = screen("late").press("50").see("Every seat is taken", "1 watching")
    assert not {"$50", "$100", "F5"} & set(late.text.split())


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
@pytest.mark.parametrize("keys", ["?", "g", "\t", "\t1", "\t9"])
def test_a_running_clock_shows_on_every_page(time, size, keys):
    north, _ = dealt_to_two(size)
    north.press(keys).see("20 s left")
    time.passes(17)
    north.see("3 s left")


@pytest.mark.parametrize("key", ["h", ""])
def test_word_of_a_full_disk_goes_once_there_is_room(time, monkeypatch, key):
    _north, east = dealt_to_two()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        time.passes(0 if key else 21)
        east.press(key).see("no stake is lost")
    assert "no stake is lost" not in east.wait(2).text


AWAY = {"the daily": "\ta", "the lesson": "\tl", "a drill": "\t55"}


@pytest.mark.parametrize("keys", ["a", "ta", *AWAY.values()])
def test_nobody_steps_away_from_a_bet_or_a_hand(keys):
    stack_shared(TWO_HANDS)
    north, east = screen("north"), screen("east")
    north.press("500\r" + keys).see("Your bet is in")
    east.press("10\r")
    north.wait(1).press(keys[-1]).see("Finish this round first")
    assert not any(each.is_away for each in north.stack.screens)


@pytest.mark.parametrize("keys", AWAY.values(), ids=AWAY)
def test_one_who_has_stepped_away_delays_no_deal_and_is_back_at_a_key(keys):
    stack_shared("TS 9C 3H QD")
    north, east = screen("north"), screen("east")
    east.press(keys + "jj")
    north.press("10\r").holds(13).see("sitting out")
    east.go_back()
    north.see("east betting")
