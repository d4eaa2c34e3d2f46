"""The shared table's screen."""

import errno
import os
from unittest.mock import Mock

import pytest

from termjack.game import company
from termjack.tui.term.frame import Size
from tests.support.company import NAMES, join, screen, settle, stack_shared
from tests.support.marks import first_quick
from tests.support.player import Player, practice
from tests.support.setups import resume

pytestmark = pytest.mark.usefixtures("time")

SIZES = pytest.mark.parametrize("size", first_quick((40, 12), (80, 24)))
TWO_HANDS = "TS TH 9C KS 3H QD 8D"


def dealt_to_two(size=(80, 24), **settings):
    stack_shared(TWO_HANDS)
    north, east = screen("north", size, **settings), screen("east")
    north.press("10\r")
    east.press("20\r")
    settle(north, east)
    company.now.passes(0.01)  # a clock stopped on a whole second is looked at every millisecond
    settle(north, east)
    return north.wait(5), east.wait(5)


@pytest.mark.parametrize("size", first_quick((80, 24), (40, 12), (50, 20), (120, 40)))
@pytest.mark.parametrize("speed", first_quick("normal", "instant"))
def test_the_others_play_is_seen_as_it_happens(size, speed):
    north, east = dealt_to_two(size, speed=speed)
    north.see("►east", "13", "Waiting for you and east, 20 s at most")
    east.press("h")
    assert "►east" not in north.see("21").text
    north.press("s").wait(10).see("You win $10", "+$20")


def test_five_players_and_their_splits_fit_80x24():
    stack_shared("8S 8H 8D 8C 9S 6H 8S 8H 8D 8C 9H TD 2C 3C 4C 5C 6C 7C 2D 3D 4D 5D")
    players = [screen(name) for name in NAMES[:5]]
    for player in players:
        player.press("25\r")
    settle(*players)
    for player in players:
        player.wait(1).press("p")
    settle(*players)
    last = players[-1].see(*NAMES[:4], "10 8 2 12 8 4", "►13 9 4", "14 9 5", "h Hit")
    assert last.text.count("$50 ") == last.text.count("split") == 5


@SIZES
def test_the_last_seconds_are_shown(time, size):
    north, _ = dealt_to_two(size)
    assert "s left" not in north.text
    time.passes(15)
    north.see("5 s left")


def test_a_bet_waits_and_can_be_taken_back():
    north, east = screen("north"), screen("east")
    north.press("25\r").see("You bet $25", "Take back")
    assert east.text.count("betting") == 2 and east.wait(0).text.count("betting") == 1
    north.press("o")
    east.see("betting betting")


def test_a_round_that_is_only_watched_leaves_a_half_typed_stake_alone(time):
    stack_shared("TS 9C KS QD")
    north, east = screen("north"), screen("east")
    north.press("10\r")
    east.press("12")
    time.passes(15)
    north.holds(20).wait(1).press("s")
    east.see("20 +$10").press("5").see("Stake $125")


@SIZES
def test_one_key_offers_the_remarks(size):
    north, east = screen("north", size), screen("east")
    north.press("e").see("1 Hello", "6 Bye").press("2")
    east.see('north: "Good luck"')
    north.see('You: "Good luck"')
    assert "$2" not in north.text.split("\n", 1)[1].replace("$25", "")


def test_the_hint_the_count_help_and_the_boss_key_work():
    north, _ = dealt_to_two(count=True)
    north.see("-2").press("i").see("Stand +")
    assert "Shared table" not in north.press("b").text
    north.press("b").holds(20).press("?").see("How to play").press(" " * 9).see("Press e to say")


def test_a_solo_player_is_told_between_rounds_and_one_key_joins():
    alone = Player(resume("south", "vegas").profile)
    _north = join("north")
    alone.see("north is at the shared table").press("ts").see("Shared table", "north You")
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
    assert "stands" not in east.see("17 $10").text.split("\n", 1)[1]
    east.wait(1).press("n")
    assert "still playing" not in north.see("h Hit").text


def test_an_old_remark_gives_way_to_the_result_in_a_small_window():
    north, east = dealt_to_two((40, 12))
    east.press("e4")
    north.see('east: "Ouch"')
    east.press("s")
    north.press("s").see("east down $20 -$20", "You win $10")


def test_one_who_watches_has_no_chips_to_put_down():
    _seated = [join(name) for name in NAMES[:5]]
    late = screen("late").press("50").see("Every seat is taken", "1 watching")
    assert not {"$50", "$100", "F5"} & set(late.text.split())


@SIZES
@pytest.mark.parametrize("keys", first_quick("?", "g", "\t", "\tr", "\te"))
def test_a_running_clock_shows_on_every_page(time, size, keys):
    north, _ = dealt_to_two(size)
    north.press(keys).see("20 s left")
    time.passes(17)
    north.see("3 s left")


@pytest.mark.parametrize("key", first_quick("h", ""))
def test_word_of_a_full_disk_goes_once_there_is_room(time, monkeypatch, key):
    _north, east = dealt_to_two()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        time.passes(0 if key else 21)
        east.press(key).see("no stake is lost")
    assert "no stake is lost" not in east.wait(2).text


AWAY = {"the daily": "\ta", "the lesson": "\tll", "a drill": "\tlcl"}


@pytest.mark.parametrize("keys", first_quick("a", "ta", *AWAY.values()))
def test_nobody_steps_away_from_a_bet_or_a_hand(keys):
    stack_shared(TWO_HANDS)
    north, east = screen("north"), screen("east")
    north.press("500\r" + keys).see("Your bet is in")
    east.press("10\r")
    north.wait(1).press(keys[-1]).see("Finish this round first")
    assert not any(each.is_away for each in north.game.sessions)


@pytest.mark.parametrize("keys", first_quick(*AWAY.values()), ids=AWAY)
def test_one_who_has_stepped_away_delays_no_deal_and_is_back_at_a_key(keys):
    stack_shared("TS 9C 3H QD")
    north, east = screen("north"), screen("east")
    east.press(keys + "jj")
    north.press("10\r").holds(13).see("sitting out")
    east.go_back()
    north.see("betting")


@pytest.mark.parametrize("size", first_quick((80, 24), (40, 12), (120, 40)))
def test_doubles_and_soft_totals_are_shown_for_what_they_are(size):
    stack_shared("AS 6H 9C 7S 5H QD 8D")
    north, east = screen("north", size), screen("east", size)
    north.press("10\r")
    east.press("20\r").see("soft 18").wait(1).press("d")
    assert "stands" not in north.see("$20x2", "19").text.split("\n", 1)[1]


def test_the_players_spread_over_a_large_window_with_larger_cards():
    def measures(size):
        north.window.resize(Size(*size))
        names = next(line for line in north.lines if "►east" in line)
        card_cells = sum(cell[1].paper == 231 for row in north.frame().rows for cell in row)
        return names.index("You") / size[0], names.index("east") / size[0], card_cells

    north, _ = dealt_to_two()
    left, right, cards = measures((120, 40))
    assert left < 0.4 and right > 0.6 and cards > 1.5 * measures((80, 24))[2]


def test_each_players_gain_the_leader_and_big_wins_are_shown():
    stack_shared("TS TH 9C KS 3H QD")
    north, east = screen("north"), screen("east")
    north.press("150\r")
    east.press("20\r").wait(1).press("s")
    north.wait(1).press("s")
    east.see("up $150 down $20", "▲ leads", "north wins $150!")
    north.game.end()
    east.see("north leaves.")


@pytest.mark.parametrize("bell", first_quick(True, False))
def test_the_bell_rings_for_an_arrival_and_for_a_turn_if_it_is_wanted(bell):
    def rang():
        was, north.stack.bell_is_due = north.wait(0).stack.bell_is_due, False
        return was

    stack_shared(TWO_HANDS)
    north = screen("north", bell=bell)
    assert not rang()
    east = screen("east")
    assert (rang(), rang()) == (bell, False)
    east.press("10\r")
    assert (rang(), rang()) == (bell, False)
