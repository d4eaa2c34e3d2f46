"""No signal breaks into a change of money or of a file."""

import signal
import subprocess
import sys
import termios

import pytest

from tests.support.company import stack_shared
from tests.support.drivers import PATIENCE, ROOT, run, run_json
from tests.support.marks import first_quick, slow
from tests.support.setups import audit, resume, saved, stack

STRIDES = pytest.mark.parametrize("stride", first_quick(211, 97, 1))
FRONT_ENDS = pytest.mark.parametrize(
    ("mode", "keys"),
    [slow("--speed=instant", "sq"), ("--plain", "s\nq\n")],
    ids=["screen", "lines"],
)


@pytest.fixture
def signalled(tmp_path, monkeypatch):
    """Go to each home in which a game was signalled."""

    def homes(stride, keys, *args):
        (folder := tmp_path / "signalled").mkdir()
        command = [sys.executable, "-m", "tests.support.signalled", folder, str(stride), keys]
        subprocess.run([*command, *args], cwd=ROOT, check=True, timeout=30 * PATIENCE)
        found = sorted(folder.iterdir(), key=lambda path: int(path.name))
        assert len(found) > max(100 // stride, 1)
        for home in found:
            monkeypatch.setenv("TERMJACK_HOME", str(home))
            yield home

    return homes


@STRIDES
@FRONT_ENDS
@pytest.mark.parametrize("command", first_quick("play", "join"))
def test_a_move_is_finished_and_paid_once(signalled, command, mode, keys, stride):
    stride = stride if mode == "--plain" else max(stride, 7)  # the same steps, at twice the cost
    (stack if command == "play" else stack_shared)("TS 9H QS 9D")
    run(f"{command} --plain", "5\n")
    for home in signalled(stride, keys, command, mode):
        assert not list(home.glob("**/.seat-*")), home
        assert saved().worth == 100_500, home
        resume()
        assert [(entry.type, entry.bankroll_cents) for entry in audit()] == [("round", 100_500)]


@pytest.mark.parametrize("stride", [211, 97])
@pytest.mark.slow  # the same guard as at a table
def test_a_daily_move_is_kept(signalled, stride):
    run("daily --plain", "n\n")
    for home in signalled(stride, "s\nq\n", "daily", "--plain"):
        assert not list(home.glob(".seat-*")), home
        (month,) = home.glob("daily/*.json")
        assert '"stand"' in month.read_text(), home


def test_a_signal_waits_for_a_bankroll_to_be_set_and_then_has_its_way(home):
    code = (
        "import os, signal; from termjack.cli import main; replace = os.replace\n"
        "os.replace = lambda *paths: (signal.raise_signal(signal.SIGTERM), replace(*paths))\n"
        "main(['bank', '--set', '7'])"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGTERM
    assert (home / "save.json").read_bytes() == (home / "backup.json").read_bytes()
    assert run_json("bank")["bankroll_cents"] == 700
    assert not list(home.glob(".seat-*"))


@pytest.mark.parametrize("number", first_quick(signal.SIGHUP, signal.SIGTERM, signal.SIGINT))
def test_line_mode_ends_though_it_is_stuck_on_a_dead_link(start, number):
    game = start("--plain --table vegas").see("Type your bet")
    termios.tcflow(game.tty, termios.TCOOFF)
    game.press("?\n").read(0.3)
    game.process.send_signal(number)
    assert game.process.wait(PATIENCE) == 0
