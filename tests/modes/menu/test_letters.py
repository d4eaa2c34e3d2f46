"""The title is a way to the table, and the menu's letters are the same everywhere."""

import pytest

from termjack.modes.catalog import ENTRIES
from tests.support.drivers import run
from tests.support.player import sit
from tests.support.setups import saved, stack

LETTERS = [entry.key for entry in ENTRIES if entry.group == "the menu"]


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
@pytest.mark.parametrize("typed", ["25", "$25"])
def test_a_stake_that_is_typed_at_the_title_is_dealt_at_the_default_table(size, typed):
    game = sit(size).see("Type a stake", "night shift").press(f"{typed}\r")
    assert game.view.rules.name == "amiga" and game.view.hands
    assert saved().player.last_stake_cents == 2500


def test_enter_at_the_title_sits_down_with_no_other_choice_to_make():
    sit().press("\r").see("Jacks BlackJack", "Stake $0")


def test_the_list_of_tables_has_only_tables_and_keeps_the_choice_of_text():
    game = sit().press("t").see("With cards", "With text")
    assert len(game.game.sessions[-1].items()) == 5
    assert game.press("2x").see("BJACK").profile.settings.display == "text"


def opened_by(game, key):
    return type(game.press(key).game.sessions[-1])


@pytest.mark.parametrize("letter", LETTERS)
def test_a_letter_opens_the_same_thing_wherever_it_is_free(clock, letter, monkeypatch, tmp_path):
    found = {}
    for place, keys in {"title": "", "table": "\r", "menu": "\r\t", "tables": "t"}.items():
        monkeypatch.setenv("TERMJACK_HOME", str(tmp_path / place))
        found[place] = opened_by(sit().press(keys), letter)
    if letter == "s":  # at a table it is Stand, which is pressed in a hurry
        assert found.pop("table") is not found["menu"]
    assert set(found.values()) == {found["menu"]}


def test_one_page_takes_the_place_of_another():
    stack("")
    sit().press("rtlu").see("The tour").go_back().see("Stake $0")


def test_no_letter_leaves_a_hand_or_a_game():
    stack("TS 9H 8S 9D")
    game = sit().press("10\r")
    game.press("n").see("Insurance is not on offer").press("w").see("w does nothing here")
    game.press("s").wait(1).press("a").see("1 of 20").press("u").see("1 of 20", "u does nothing")


def test_a_scripts_n_is_still_an_answer():
    stack("AS 9H KS 9D")
    assert "Insurance is not on offer" in run("--plain", "10\nn\n").stdout


@pytest.mark.parametrize(("cards", "key"), [("TS AH 6S KD", "n"), ("TS 9H 6S 9D", "r")])
def test_a_move_that_is_held_down_opens_nothing(cards, key):
    stack(cards)
    game = sit().press("10\r").hold(key, 1)
    assert game.view.phase == "bet" and len(game.game.sessions) == 1
