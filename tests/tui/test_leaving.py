"""A game that nobody is playing any more does not linger."""

import termios

import pytest

from tests.support.drivers import PATIENCE, until
from tests.support.marks import first_quick

MODES = [("", "Quit"), ("--plain", "$1,000")]


def stop_reading(game):
    """As when a link's buffers are full: every write blocks."""
    termios.tcflow(game.tty, termios.TCOOFF)
    game.press("?\r")


@pytest.mark.parametrize(("mode", "greeting"), MODES)
@pytest.mark.parametrize("is_read", first_quick(True, False))
def test_a_displaced_game_leaves_without_a_key(start, mode, greeting, is_read):
    old = start(f"--table vegas {mode}").see(greeting)
    if not is_read:
        stop_reading(old)
    start("--table vegas").see("Quit")
    until(lambda: old.read() is not None and old.process.poll() is not None)
    assert old.process.returncode == 1


@pytest.mark.parametrize(("mode", "greeting"), MODES)
@pytest.mark.slow
def test_the_idle_timeout_fires_though_nobody_reads(start, mode, greeting):
    game = start(f"--table vegas --idle-timeout 2s {mode}").see(greeting)
    stop_reading(game)
    assert game.process.wait(PATIENCE) == 0
