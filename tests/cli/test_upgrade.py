"""A game that is running while its installed code is replaced."""

import shutil
import sys
import termios

import pytest

from tests.support.drivers import ROOT, run_json
from tests.support.marks import first_quick, slow
from tests.support.setups import stack

CHANGED = "termjack has changed since this game began; start it again, nothing is lost"


@pytest.fixture
def installed(tmp_path):
    """A copy of the game, with its bytecode."""
    return shutil.copytree(ROOT / "termjack", tmp_path / "site/termjack")


@pytest.fixture
def playing(installed, start):
    def playing(mode, setup="pass"):
        """The copy, at the table, after winning $10."""
        code = f"{setup}; from termjack.cli import main; raise SystemExit(main())"
        stack("TS 9H QS 9D")
        command = [sys.executable, "-P", "-c", code]
        game = start(f"{mode} --speed instant", command=command, PYTHONPATH=str(installed.parent))
        return (
            game.see("$1,000").press("10\r").see("20").press("s\r" if mode else "s").see("$1,010")
        )

    return playing


def clear(folder):
    shutil.rmtree(folder)


def move_the_code(folder):
    (folder / "modes").rename(folder / "elsewhere")


def rewrite_the_modules(folder):
    """They would load without an error, and then not do what the running game expects."""
    for path in folder.rglob("*.py"):
        path.write_text(f"{path.read_text()}\nimport os; os._exit(7)\n")


def remove_the_data(folder):
    for path in folder.rglob("*.toml"):
        path.unlink()


def rewrite_the_data(folder):
    for path in folder.rglob("*.toml"):
        path.write_text("a_new_key = 1")


def last_line(game):
    assert game.ended() == 1
    assert termios.tcgetattr(game.fd)[3] & termios.ECHO and not game.screen.cursor.hidden
    assert game.raw.count(b"\x1b[?1049h") == game.raw.count(b"\x1b[?1049l")
    return game.raw.decode().rstrip().rpartition("termjack: ")[2]


@pytest.mark.parametrize(
    "change",
    first_quick(rewrite_the_modules, rewrite_the_data, clear, move_the_code, remove_the_data),
)
@pytest.mark.parametrize(("mode", "tour"), [slow("", "u"), ("--plain", "tour\r")])
def test_the_player_is_told_to_start_again(playing, installed, mode, tour, change):
    game = playing(mode)
    change(installed)
    assert last_line(game.press(tour)) == CHANGED
    assert run_json("bank")["bankroll_cents"] == 1010_00


@pytest.mark.parametrize(("mode", "daily"), [("", "a"), slow("--plain", "daily\r")])
def test_opening_the_daily_after_a_reinstall(playing, installed, mode, daily):
    game = playing(mode)
    clear(installed)
    shutil.copytree(ROOT / "termjack", installed, copy_function=shutil.copy)
    assert last_line(game.press(daily)) == CHANGED


def test_a_changed_table_is_not_called_a_bad_table_file(playing, installed):
    game = playing("--plain")
    rewrite_the_data(installed)
    assert last_line(game.press("table european\r")) == CHANGED


@pytest.mark.parametrize("fault", first_quick("import termjack.missing", "1 / 0"))
def test_a_true_bug_is_still_a_bug(playing, installed, fault):
    """Even though the game has written its bytecode meanwhile."""
    for folder in list(installed.rglob("__pycache__")):
        shutil.rmtree(folder)
    setup = (
        "import sys; sys.dont_write_bytecode = False; from termjack.modes.records.boards import *"
    )
    game = playing("--plain", f"{setup}; Rankings.__init__ = lambda *_: exec({fault!r})")
    assert last_line(game.press("scores\r")).startswith("a bug: ")


def test_a_library_that_was_replaced_is_no_bug(playing, installed):
    (library := installed.with_name("library.py")).touch()
    setup = "import library; from termjack.modes.records.boards import Rankings"
    setup += "; Rankings.__init__ = None"
    game = playing("--plain", setup)
    library.unlink()
    assert last_line(game.press("scores\r")) == CHANGED
