"""Screens call the default profile by the login name."""

import pytest

from tests.support.company import screen
from tests.support.drivers import run, run_json
from tests.support.player import sit
from tests.support.setups import stack


@pytest.fixture(autouse=True)
def login(home, monkeypatch):
    monkeypatch.setenv("LOGNAME", "kim")


def test_in_the_menu_and_on_a_board_but_not_in_json():
    stack("TS 9H KC 9D")
    player = sit().press("10\rs\t").see("Menu kim").press("ronnn").see("1. kim (you)")
    assert "default" not in player.text
    assert [row["profile"] for row in run_json("scores")] == ["default"]


def test_to_the_others_at_the_shared_table():
    both = [screen("default"), screen("east")]
    assert "default" not in both[1].wait(1).see("kim").text
    assert "At the table: kim, east." in run("status").stdout


def test_not_where_another_profile_has_that_name():
    run("--plain --profile Kim", "10\ns\n")
    stack("")
    sit().press("\t").see("Menu default")
