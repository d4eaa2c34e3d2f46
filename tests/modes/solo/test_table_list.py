"""A player's own tables, and how they stay in the lobby."""

import os
import shutil

import pytest

from termjack.modes.solo.table_list import on_offer
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.store.tables.loading import BUILT_IN, MOST_HOME_TABLES, home_tables
from tests.support.drivers import ROOT, run, run_json
from tests.support.player import Player
from tests.support.setups import resume, saved, table_file


def offered(name="default"):
    return [rules.title for rules in on_offer(resume(name).profile.save).tables[len(BUILT_IN) :]]


@pytest.fixture
def folder(home):
    table_file(home / "tables/reno.toml", title="Reno", decks=2)
    table_file(home / "tables/broken.toml", decks=9)
    table_file(home / "tables/Zoo.TOML", title="The zoo")
    for stray in (".reno.toml", "reno.toml~", "notes.txt"):
        (home / "tables" / stray).write_text("junk")
    return home / "tables"


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_a_guest_finds_the_homes_tables_and_a_bad_one_is_named(home, folder, size):
    resume("guest", "vegas")
    game = Player(OpenProfile.open(profile("guest")), size).press("t!")
    game.see("broken.toml", "decks must", "1 to 8")
    assert str(home) not in game.text
    game.press("7\r").see("Reno", "Stake $0")
    assert game.view.rules.decks == 2


def test_line_mode_and_the_commands_have_them_too(folder):
    said = run("--plain", "tables\ntable reno\n").stdout
    assert "file:zoo: The zoo." in said
    assert "Table file 'broken.toml': decks must be from 1 to 8." in said
    assert "Reno. Blackjack pays 3:2" in said
    listed = run("tables")
    assert ("file:reno" in listed.stdout, "broken.toml" in listed.stderr) == (True, True)
    assert {run_json(f"tables {name}")["decks"] for name in ("reno", "RENO.toml", "file:reno")} == {
        2
    }


def test_a_pipe_or_a_crowd_of_files_is_named_and_holds_nothing_up(folder):
    os.mkfifo(folder / "a-pipe.toml")
    for number in range(MOST_HOME_TABLES):
        table_file(folder / f"z{number}.toml")
    tables, faults = home_tables()
    assert (len(tables), list(faults)) == (
        MOST_HOME_TABLES - 2,
        ["a-pipe.toml", "broken.toml", "4 more"],
    )
    assert "not a plain file" in run("edge --table a-pipe").stderr


def test_a_table_from_elsewhere_stays_after_sitting_at_another(tmp_path):
    run(f"--plain --table {table_file(tmp_path / 'mine.toml', title='Mine')}", "table vegas\n")
    (tmp_path / "mine.toml").unlink()
    assert (offered(), offered("other")) == (["Mine"], [])


def test_so_does_the_one_that_a_released_save_was_at(home):
    shutil.copytree(ROOT / "tests/fixtures/release-1.0.0/home", home, dirs_exist_ok=True)
    run("--plain --profile second", "no\nstand\ntable vegas\n")
    assert (saved("second").table.rules.name, offered("second")) == ("vegas", ["The kitchen"])


def test_a_kept_table_follows_its_file(folder):
    run("--plain --table reno")
    table_file(folder / "reno.toml", title="Reno", decks=4)
    assert "4 decks" in run("--plain").stdout
    (folder / "reno.toml").unlink()
    assert offered() == ["The zoo", "Reno"]
    run("--plain", "table vegas\n")
    assert offered() == ["The zoo"]


def test_a_file_that_is_moved_into_the_folder_takes_the_place_of_its_copy(home, tmp_path):
    run(f"--plain --table {table_file(tmp_path / 'mine.toml', decks=2)}")
    table_file(home / "tables/mine.toml", decks=8)
    assert "2 decks" not in run("--plain", "table mine\n").stdout
    assert offered() == ["mine"]


def test_every_name_that_is_listed_can_be_asked_for(home):
    table_file(home / "tables" / f"{'long-' * 9}.toml")
    name = run_json("tables")[-1]["name"]
    assert run_json(f"tables {name}")["name"] == name


def test_a_copied_table_goes_by_its_files_name_and_shows_its_limits(home, folder):
    table_file(folder / "high.toml", title="Vegas Strip", min_bet=5000)
    game = Player(resume(table="vegas").profile).press("t").choose("high")
    assert game.see("Stakes are from $5,000").text.count("Vegas Strip") == 1
    assert "decks must be" in run("--plain", "table broken\n").stdout
