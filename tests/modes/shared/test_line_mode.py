"""The shared table in line mode."""

import pytest

from termjack.engine.moves import Bet, Move
from tests.support.company import finish_the_match, join, play_out, stack_shared
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.setups import audit, saved


def test_alone_from_a_script():
    stack_shared("TS 9C KS QD")
    said = run("join", "10\nstand\nback\nquit\n").stdout
    assert "You are alone here." in said
    assert said.endswith("won $10. Bankroll $1,010.\n")
    assert [entry.table for entry in audit()] == ["shared"]


def test_the_others_moves_are_brief_and_the_prompt_follows(start):
    stack_shared("TS TH 9C KS 3H QD 8D")
    north = start("join --plain --profile north", size=(120, 60)).see("alone here")
    east = start("join --plain --profile east", size=(120, 60)).see("north is here")
    north.see("east sits down").press("say nice one\n10\n").see("You bet $10 on the next deal")
    east.see('north: "Nice one"', "north bets $10").press("20\nhit\n")
    north.see("east is done with").wait_until(lambda: "stand" in north.text.split("done with")[1])
    north.press("stand\n").see("east wins $20")
    assert "\x1b" not in north.raw.decode()


def test_the_daily_waits_for_a_bet_and_then_delays_no_deal(start):
    stack_shared("TS 9C 3H QD")
    east = start("join --plain --profile east", size=(120, 200)).see("alone here")
    north = join("north")
    east.see("north sits down").press("10\ndaily\n").see("Your bet is in")
    east.press("oops\ndaily\n").see("Hand 1 of 20")
    north.do(Bet(1000))
    assert north.view().deciding


def test_the_others_suits_doubles_and_gains_are_in_words(start):
    stack_shared("TS 6H 9C KS 5H QD 8D")
    north = start("join --plain --profile north", size=(200, 60)).see("alone here")
    east = join("east")
    north.see("east sits down").press("bell\n10\n").see("Waiting for east")
    east.do(Bet(2000))
    east.do(Move.DOUBLE)
    north.see("6 of hearts", "8 of diamonds: 19, doubled").press("stand\n")
    north.see("from the best: you +$10, east $0")
    assert b"\a" in north.raw


@pytest.mark.parametrize("is_typed", first_quick(False, True))
def test_a_match_is_called_played_and_scored(start, is_typed):
    north = start("join --plain --profile north", size=(200, 60)).see("alone here")
    north.press("match\n").see("Nobody else is here")
    east = start("join --plain --profile east", size=(200, 60)).see("north is here")
    north.press("match\n").see("Waiting for east")
    east.see("north calls a match: type match to play, or pass").press("match\nhint\n")
    assert "sitting out" not in east.see("no hints").text
    assert run("who").stdout.count(": in the match") == 2
    east.press("who\n").see("north: in the match")
    if is_typed:
        play_out({"north": north, "east": east}, {"bet": "500\n", "play": "stand\n"}, "no\n")
    else:
        finish_the_match()
    north.see("Against east so far").press("scores\n").see("With friends", "north (you)")
    assert saved("north").worth == 100_000
