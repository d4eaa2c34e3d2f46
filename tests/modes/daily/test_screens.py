"""The daily on the screen."""

import re
from datetime import date

import pytest

from termjack.profile.tries import DAILY
from tests.support.dailies import open_daily, play_hands, timid
from tests.support.drivers import F, run
from tests.support.marks import first_quick
from tests.support.player import practice, sit
from tests.support.setups import stack

SIZES = pytest.mark.parametrize("size", first_quick((40, 12), (80, 24)))


@SIZES
def test_the_daily_is_one_key_from_the_table_and_ends_in_a_review(clock, size):
    run("--plain --table ti85")
    game = sit(size).see("Today's daily waits: press a").press("a").see("One ranked try")
    game.press("\r").see("1 of 20", "8♦", "7♠")
    assert "Hint" not in game.lines[-3]
    for key in "ig":
        game.press(key).see("no hints and no chart")
    game.tap("ns " * 19 + "ns", apart=1).see("20 of 20", "Space Review").press(" ")
    game.see("You gave away $496.06", "Winnings -$800", "1. default (you)", "termjack 2026-12-25")
    game.wait(1).wait_until(lambda: "Hit was better" in game.text or not game.press("j"))
    game.see("Hand 2: 5♥ 7♥ against 8♦")
    game.go_back().see("BJACK", "$1,000")
    assert "given away" in game.game.last_words["daily"]
    game.press("\tro").see("Today", "$496.06").press("nnn").see("net winnings", "$1,000")


@SIZES
def test_the_review_opens_on_the_line_and_the_ranking_and_leads_to_the_twist(clock, size):
    stack("")
    play_hands(open_daily(), timid)
    game = sit(size).press("a").see("You gave away", "termjack 2026-12-25", "1. default (you)")
    game.see("Enter Twist").wait(1).press("\r").see("Twist", "1 of 10")


def test_holding_space_does_not_run_through_the_daily(clock):
    stack("")
    game = sit().press("a\r").wait(1).press("s").hold(" ", seconds=3).see("2 of 20")
    game.go_back().press("a").see("Left Day before").press("\r").see("2 of 20", "h Hit")


def test_the_title_leads_to_the_daily_and_the_day_before_is_practice(clock):
    game = sit().press("a").press("\x1b[D")
    game.see("2026-12-24", "not ranked").press("\r").wait(1).press("ni").see("-$")


def test_the_daily_command_goes_straight_there_on_a_first_start(start):
    game = start("daily --speed instant").see("One ranked try")
    game.see("1 of 20").press("ns " * 20).see("You gave away")
    assert game.press("q").ended() == 0
    assert "given away" in game.text


def test_a_practice_game_has_no_daily():
    practice().press("a").see("A practice game has no daily")


def test_a_try_left_from_an_earlier_day_says_so_and_leads_to_todays(clock):
    stack("")
    play_hands(open_daily(), timid, until=19)
    clock("2026-12-27")
    game = sit((80, 120)).press("a").see("Finish this try").press("\r").wait(1).tap("ns ", apart=1)
    game.see("You gave away", "Today's daily still waits", "2026-12-25 Given away")
    assert not re.search(r"Today +Given|Streak: 1", game.text)
    game.wait(1).press("\r").see("1 of 20", "One ranked try")


def test_the_daily_says_whose_day_it_is_and_when_the_next_one_comes():
    said = " ".join(run("daily --plain", "n\ns\n" * 20).stdout.split())
    assert re.search(r"next daily comes in \d+ (h \d+ )?min, at midnight on the machine", said)


@pytest.mark.parametrize(("key", "move"), [("p", "split"), (F[5], "stand")])
def test_a_playing_key_plays_even_as_the_dailys_first(clock, key, move):
    clock("2026-12-26")
    stack("")
    game = sit().press("a").see("1 of 20", "p Split").press(key)
    assert game.profile.results(DAILY).on(date(2026, 12, 26)).moves == [[move]]
