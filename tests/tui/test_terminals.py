"""Any terminal, and every way that a game can end."""

import io
import os
import re
import shutil
import signal
import subprocess
import sys
import termios
from pathlib import Path
from random import Random

import blessed
import pytest

from tests.support.drivers import F, no_room, run_json, until
from tests.support.kills import kill_and_check
from tests.support.marks import first_quick, slow
from tests.support.setups import audit, saved, stack

C_UTF8 = Path("/usr/lib/locale/C.utf8")
COLOUR = rb"\x1b\[(\d+;)*[34]\d(;\d+)*m"
QUERY = rb"\x1b\[[?>=]?[\d;]*(n|c|\$p|q|u)|\x1b[P\]Z]|\x1b\[1[4689]t|\x05"


@pytest.fixture
def playing(start):
    """A saved game, in the middle of a hand."""

    def playing(args="--speed instant", **options):
        stack("TS 9H 3D 9D 4C 2C")
        return start(args, **options).see("Stake $0").press("10\r").holds(13).see("s Stand")

    return playing


@pytest.mark.parametrize(
    ("env", "colours", "unicode"),
    [
        ({}, 256, True),
        ({"NO_COLOR": "1"}, 0, True),
        ({"TERM": "xterm"}, 256, True),
        slow({"TERM": "konsole-256color"}, 256, True),
        slow({"TERM": "never-heard-of-direct"}, 256, True),
        slow({"TERM": "alacritty"}, 256, True),
        slow({"TERM": "xterm-16color"}, 8, True),
        slow({"TERM": "screen", "COLORTERM": "truecolor"}, 8, True),
        slow({"LANG": ""}, 256, True),
        slow({"LANG": "", "TERM": "xterm"}, 256, True),
        slow({"LANG": "", "LC_CTYPE": "UTF-8"}, 256, True),
        slow({"LANG": "", "TERM": "linux"}, 8, False),
        slow({"LANG": "xx_XX.UTF-8"}, 256, True),
        ({"TERM": "vt100"}, 0, False),
        ({"TERM": "linux"}, 8, True),
        slow({"TERM": "screen.xterm-256color"}, 256, True),
        ({"TERM": "never-heard-of-it"}, 8, True),
        slow({"TERM": "konsole"}, 8, True),
        slow({"TERM": "gnome"}, 8, True),
        slow({"TERM": "eterm-color"}, 8, True),
        slow({"TERM": "wsvt25"}, 8, True),
        ({"TERM": "xterm-mono"}, 0, True),
        slow({"TERM": "mach"}, 0, False),
        ({"TERM": "_aliases"}, 8, True),
        slow({"TERM": "-aliases"}, 8, True),
        slow({"TERM": "__init__.x"}, 8, True),
        slow({"TERM": "caf\udce9"}, 8, True),
        ({"LANG": "C"}, 256, False),
        slow({"LC_ALL": "C"}, 256, False),
        slow({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, 256, True),
        slow({"LC_ALL": "xx_XX.UTF-8"}, 256, True),
        slow({"LANG": "xx_XX.ISO-8859-1"}, 256, False),
        slow({"PYTHONUTF8": "1"}, 256, True),
    ],
    ids=str,
)
def test_terminals(playing, env, colours, unicode):
    game = playing(**env).press("\x1b[11~").holds(17).see("4♣" if unicode else "4C")
    assert game.press(F[5]).see("You lose $10").press(F[10]).ended() == 0
    assert game.raw.isascii() != unicode
    assert (256 if b"8;5;" in game.raw else 8 if re.search(COLOUR, game.raw) else 0) == colours
    assert not re.search(rb"\x1b\[(\d+;)*[34]\d\d+m", re.sub(rb"8;5;\d+", b"0", game.raw))
    assert b"\x1b>" in game.raw
    assert not re.search(QUERY, re.sub(rb"\x1b\[\?[01]c", b"", game.raw))  # those set a cursor


@pytest.mark.skipif(not shutil.which("tic"), reason="tic is not installed")
def test_a_players_own_terminfo_entry_gives_the_number_of_colours(playing, tmp_path):
    (source := tmp_path / "source").write_text("mine|a new terminal,\n\tcolors#256,\n")
    subprocess.run(["tic", "-o", tmp_path, source], check=True)
    assert b"8;5;" in playing(TERM="mine", TERMINFO=str(tmp_path)).raw


@pytest.mark.skipif(not C_UTF8.is_dir(), reason="there is no locale to copy")
@pytest.mark.parametrize("variable", first_quick("LANG", "LC_CTYPE", "LC_ALL"))
def test_a_locale_can_be_utf8_without_saying_so_in_its_name(playing, tmp_path, variable):
    """In UTF-8 mode, which is the default from Python 3.15."""
    shutil.copytree(C_UTF8, tmp_path / "en_IN")
    playing(LOCPATH=str(tmp_path), PYTHONUTF8="1", **{variable: "en_IN"}).see("10♠")


@pytest.mark.parametrize("kind", ["dumb", ""])
def test_a_dumb_terminal_gets_line_mode(start, kind):
    game = start("--seed 1", TERM=kind).see("line mode", "Type your bet")
    assert game.press("\x04").ended() == 0
    assert b"\x1b" not in game.raw


def test_a_window_of_no_size_is_taken_as_80x24(playing):
    assert "F10 Quit" in playing(size=(0, 0)).lines[23]


def test_resizing_steps_down_and_keeps_the_hand(playing):
    game = playing()
    game.resize(40, 12)
    game.see("h Hit", "q Quit", "10♠")
    game.resize(30, 8)
    game.see("too small").press("s\x0c").wait_until(lambda: game.raw.count(b"too small") > 1)
    game.resize(140, 45)
    game.holds(13).see("F10 Quit")


def test_noise_and_flow_control_do_nothing(playing):
    game = playing().press(b"\x13\x1b[1;1R\x1b[200~sq\x1b[201~\xff\xfe\x1b[I")
    game.press("h").holds(17).see("h Hit s Stand")


@pytest.mark.parametrize(
    "way", ["q", "\x03", slow("\x1c"), signal.SIGTERM, signal.SIGHUP, slow(signal.SIGQUIT)]
)
def test_every_way_out_restores_the_terminal_and_keeps_the_hand(playing, start, way):
    game = playing()
    game.press(way) if isinstance(way, str) else game.process.send_signal(way)
    assert game.ended() == 0
    assert termios.tcgetattr(game.fd)[3] & termios.ECHO
    assert not game.screen.cursor.hidden
    assert b"\x1b[?1049l" in game.raw
    start("--table ti85").see("Welcome back").holds(13).press("h").see("4♣")


def test_a_crash_restores_the_terminal(start):
    code = "from termjack.tui.screens.stake import Stake; Stake.with_char = None"
    code += "; from termjack.cli import main; raise SystemExit(main())"
    game = start("--seed 1", command=[sys.executable, "-c", code]).see("Stake $0").press("5")
    assert game.ended() == 1
    assert game.text.startswith("termjack: a bug")
    assert termios.tcgetattr(game.fd)[3] & termios.ECHO


def test_a_dead_link_ends_the_game(playing):
    game = playing()
    game.hang_up()
    assert until(lambda: game.process.poll() is not None)
    assert run_json("bank") == {"bankroll_cents": 99_000, "on_table_cents": 1000}


def test_a_game_stuck_writing_to_a_frozen_link_can_be_ended(playing, home):
    game = playing(size=(200, 60))
    termios.tcflow(game.tty, termios.TCOOFF)
    game.press("h")
    until(lambda: '"moves": ["hit"]' in (home / "save.json").read_text())
    game.process.terminate()
    assert until(lambda: game.process.poll() is not None)


def test_a_result_missed_through_a_drop_is_shown_again(playing, start):
    game = playing("").press("s").see("9♦")
    game.process.kill()
    start().see("Welcome back", "Dealer's 18 beats 13", "$990")


def test_kills_at_random_moments(home):
    assert kill_and_check(Random(1), kills=6, name="default") > 0


def test_a_new_login_takes_over_at_once(playing, start):
    old = playing()
    old.process.send_signal(signal.SIGSTOP)
    start("--speed instant").holds(13).press("hh").holds(19).press("s").see("You win")
    old.process.send_signal(signal.SIGCONT)
    assert old.press("s").ended() == 1
    old.see("a newer login has taken over")
    assert [entry.net_cents for entry in audit()] == [1000]


def test_a_damaged_save_is_reported_at_the_table(playing, start, home):
    playing().press("q").ended()
    (home / "save.json").write_text("")
    start(size=(40, 12)).see("The save was damaged", "backup", "13")


def test_a_full_disk_offers_unsaved_play(start, home):
    stack("AS 9H KS 9D")
    before = (home / "save.json").read_bytes()
    assert start(before=no_room).see("cannot save", "Play on unsaved").press("n").ended() == 1
    game = start(before=no_room).see("cannot save").press("y").see("Unsaved").press("10\r")
    game.see("$1,015").press("q").ended()
    assert (home / "save.json").read_bytes() == before


def test_a_move_that_cannot_be_saved_is_not_shown(playing, home):
    game = playing()
    (seat,) = home.glob(".seat-*")
    os.mkdir(seat / "save.json")
    assert game.press("h").see("cannot save").press("q").ended() == 1
    assert "4♣".encode() not in game.raw


@pytest.mark.parametrize("mode", ["", "--plain"])
def test_an_idle_game_leaves_and_keeps_the_hand(playing, start, mode):
    playing().press("q").ended()
    game = start(f"--idle-timeout 0.3 {mode}")
    assert game.ended() == 0
    game.see("You were idle", "with a hand waiting")


@pytest.mark.parametrize("term", ["xterm", "xterm-256color", "never-heard-of-direct"])
def test_xterm_and_its_like_get_blesseds_entry(start, term):
    entry = blessed.Terminal("xterm-256color", io.StringIO(), force_styling=True)
    game = start("--seed 1", TERM=term).see("Stake $0")
    assert game.press("q").ended() == 0
    assert (entry.enter_fullscreen + entry.hide_cursor).encode() in game.raw
    assert (entry.normal_cursor + entry.exit_fullscreen).encode() in game.raw


def test_a_guest_can_turn_to_ascii_on_the_first_screen_and_it_is_remembered(start):
    game = start().see("Press c if the cards look broken", "♠").press("c")
    game.wait_until(lambda: game.text.isascii()).press("\r").see("Stake $0").press("q").ended()
    game = start().see("Stake $0")
    assert game.raw.isascii()


def test_the_number_of_colours_is_a_remembered_setting(start):
    stack("")
    game = start().see("Stake $0").open_menu("Colours").choose("Colours")
    game.press("q").ended()
    game = start().see("Stake $0")
    assert re.search(COLOUR, game.raw)
    assert b"8;5;" not in game.raw


@pytest.mark.parametrize("size", first_quick((40, 12), (80, 24)))
@pytest.mark.parametrize(
    "title", ["ブラックジャック", "ブラックジャック" * 5, "Cafe\u0301 21", "👩\u200d💻 21"]
)
def test_text_is_measured_in_cells(start, tmp_path, size, title):
    words = '{ hit = "ヒット", split = "スプリット" }'
    (path := tmp_path / "wide.toml").write_text(f'title = "{title}"\nwords = {words}', "utf-8")
    game = start(f"--table {path} --deal '8S 9H 8D 9D'", size=size).see("Stake $0").press("10\r")
    game.see("h ヒット", "p スプリット", "s Stand")
    assert title[:5].encode() in re.sub(rb"\x1b\[[\d;]*[A-Za-z]| +(?=\x1b)", b"", game.raw)
    top_bar = game.screen.buffer[0]
    assert "".join(top_bar[x].data for x in range(size[0] - 5, size[0])) == "$990 "


@pytest.mark.parametrize("mode", ["--speed instant", "--plain"])
def test_saving_can_be_tried_again(playing, start, home, mode):
    playing().press("q").ended()
    game, enter = start(mode).see("Welcome back"), "\r" if mode == "--plain" else ""
    (guard,) = home.glob(".seat-*")
    os.mkdir(guard / "save.json")
    game.press("h" + enter).see("cannot save", "ry again")
    os.rmdir(guard / "save.json")
    game.press("r" + enter).see("4 of clubs" if enter else "4♣")
    assert saved().table.view().hand.cards == ["TS", "3D", "4C"]


def test_a_backed_up_link_misses_frames_and_no_keys(playing):
    game = playing()
    termios.tcflow(game.tty, termios.TCOOFF)
    for key, moves in (("h", 1), ("h", 2), ("s", 3)):
        game.press(key)
        until(lambda moves=moves: len(saved().seat.round.moves) == moves)
    termios.tcflow(game.tty, termios.TCOON)
    game.see("19 beats 18")


def test_a_first_start_at_a_named_table_says_what_to_do_about_broken_cards(start):
    start("--table vegas", size=(40, 12)).see("look broken? Press Tab, e, a")
