"""Feats, the history and the chart on the screen."""

from threading import Semaphore

import pytest

from termjack.game.coaching import chart_cache
from termjack.store.tables.loading import load_table
from tests.support.marks import first_quick
from tests.support.player import practice, sit
from tests.support.setups import stack

SIZES = pytest.mark.parametrize("size", [(80, 24), (40, 12)])


@SIZES
def test_a_feat_and_a_recap_add_no_key_press(size):
    stack("AS 9H KS 9D  TS 9H 7S 9D")
    game = sit(size).press("100\r").see("Feat: Natural", "Again $100").wait(1)
    game.press("m\rs").see("That run: 2 rounds, peak $1,150", "Rebuy")
    game.press("\trf").see("Done: 1 of", "Natural")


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


def test_the_statistics_set_this_sitting_beside_all_time():
    practice("TS 9H 9S 9D").press("10\rs").open_menu("Statistics").see("Sitting All time")


def test_a_small_window_names_the_table_whose_statistics_it_shows():
    game = practice("TS 9H 9S 9D", "amiga", size=(40, 12)).press("10\rs").open_menu("Statistics")
    game.press("n").see("Jacks Bl")
