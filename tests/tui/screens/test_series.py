"""The daily and the lesson on the screen."""

import re
from datetime import date
from threading import Semaphore

import pytest

from termjack.game.coaching import chart_cache
from termjack.game.table import KEYS
from termjack.modes.lesson.hands import PARTS
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table
from tests.support.dailies import open_daily, play_hands, timid
from tests.support.drivers import F, run
from tests.support.marks import first_quick
from tests.support.player import Player, practice
from tests.support.setups import audit, saved, stack

SIZES = pytest.mark.parametrize("size", [(80, 24), (40, 12)])


def sit(size=(80, 24)):
    opened = OpenProfile.open(profile())
    opened.change(speed="instant")
    return Player(opened, size)


@SIZES
def test_the_daily_is_one_key_from_the_table_and_ends_in_a_review(clock, size):
    run("--plain --table ti85")
    game = sit(size).see("Today's daily waits: press a").press("a").see("One ranked try")
    game.press("\r").see("1 of 20", "8♦", "7♠")
    assert "Hint" not in game.lines[-3]
    for key in "ig":
        game.press(key).see("no hints and no chart")
    game.tap("ns " * 19 + "ns", apart=1).see("20 of 20", "Space Review").press(" ")
    game.see(
        "You gave away $496.06", "Winnings -$800", "Hand 2: 5♥ 7♥ against 8♦", "Hit was better"
    )
    game.wait(1).wait_until(lambda: "To share" in game.text or not game.press("j"))
    game.press("jjjjj").see("1. default (you)", "termjack 2026-12-25")
    game.go_back().see("BJACK", "$1,000")
    assert "given away" in game.game.last_words["daily"]
    game.press("\t3").see("Today", "$496.06").press("n").see("net winnings", "$1,000")


def test_holding_space_does_not_run_through_the_daily(clock):
    stack("")
    game = sit().press("a\r").wait(1).press("s").hold(" ", seconds=3).see("2 of 20")
    game.go_back().press("a").see("Left Day before").press("\r").see("2 of 20", "h Hit")


def test_the_lobby_has_the_daily_and_the_day_before_is_practice(clock):
    game = sit().press("\r").see("Choose a table").choose("The daily").press("\x1b[D")
    game.see("2026-12-24", "not ranked").press("\r").wait(1).press("ni").see("-$")


def test_the_daily_command_goes_straight_there_on_a_first_start(start):
    game = start("daily --speed instant").see("One ranked try").press("\r")
    game.see("1 of 20").press("ns " * 20).see("You gave away")
    assert game.press("q").ended() == 0
    assert "given away" in game.text


def test_a_practice_game_has_no_daily():
    practice().press("a").see("A practice game has no daily")


@SIZES
def test_the_first_start_offers_a_lesson_that_teaches_by_playing(size):
    game = sit(size).see("New to blackjack? Press l").press("l")
    for number, part in enumerate(PARTS, 1):
        for move, text in part.steps:
            label = "No" if move == "decline" else move.capitalize()
            game.see(f"Lesson {number} of {len(PARTS)}", text, f"{KEYS[move][0]} {label}")
            game.press("r").see("This time,").press(KEYS[move][0])
        game.see("ou win", part.moral, "Space").tap(" ", apart=1)
    game.see("$1,000").open_menu("Statistics")
    assert (audit(), saved().player.feat_record.feats) == ([], {})


def test_the_lesson_is_skipped_with_one_key_and_found_again_in_the_menu():
    game = sit().press("\r").see("Choose a table").press("\r").open_menu("Lesson")
    game.see("Lesson 1").go_back().see("Menu")


def test_the_lesson_in_line_mode():
    moves = [move for part in PARTS for move, _ in part.steps]
    said = run("--plain", "\n".join(["lesson", *moves])).stdout
    assert "Type lesson" in said
    assert PARTS[-1].moral in said
    assert said.endswith("0 rounds played, broke even. Bankroll $1,000.\n")


@SIZES
def test_a_feat_and_a_recap_add_no_key_press(size):
    stack("AS 9H KS 9D  TS 9H 7S 9D")
    game = sit(size).press("100\r").see("Feat: Natural", "Again $100").wait(1)
    game.press("m\rs").see("That run: 2 rounds, peak $1,150", "Rebuy")
    game.press("\tf").see("Done: 1 of", "Natural")


def test_the_history_page_marks_poor_moves():
    game = practice("TS 6H 3S TD KD").press("10\rh").open_menu("History")
    game.see("! stand was better than hit on hard 13 against 6")


@pytest.mark.parametrize("size", first_quick((80, 24), (80, 14), (40, 12)))
def test_the_chart_opens_at_once_and_fills_in_from_this_hands_column(home, monkeypatch, size):
    gate, columns = Semaphore(0), chart_cache.full_chart(load_table("vegas")).columns
    (home / "cache").unlink()
    monkeypatch.setattr(chart_cache, "study", lambda rules, up: gate.acquire() and columns[up])
    game = practice("9S 7H 9D 9C", size=size).press("10\rg")
    game.see("► 9,9 · · · · · · · · · ·")
    gate.release()
    game.see("► 9,9 · · · · · ►S · · · ·")
    gate.release(9)
    game.see("► 9,9 P P P P P ►S P P S S")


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
    assert game.profile.results().on(date(2026, 12, 26)).moves == [[move]]
