"""In real tmux and screen, which have the second screen and the job control that pyte lacks."""

import re
import shlex
import shutil
import subprocess
import tempfile

import pytest

from tests.support.drivers import TERMJACK, until

GAME = shlex.join([*TERMJACK, "--table", "vegas", "--deal", "TS 9H 3D 9D 4C 2C"])


class Tmux:
    def __init__(self, socket):
        self._command = ["tmux", "-u", "-f", "/dev/null", "-S", socket]

    def __call__(self, *args):
        return subprocess.check_output([*self._command, *args], encoding="utf-8")

    def press(self, *keys):
        self("send-keys", *keys)
        return self

    def see(self, text):
        until(lambda: text in self("capture-pane", "-p"), lambda: self("capture-pane", "-p"))
        return self

    def holds(self, total):
        def shown():
            return re.search(rf"You .*\n[^\d]* {total}  ", self("capture-pane", "-p"))

        until(shown, lambda: self("capture-pane", "-p"))
        return self

    def modes(self):
        return self("display", "-p", "alternate #{alternate_on}, cursor #{cursor_flag}").strip()


@pytest.fixture
def tmux():
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")
    with tempfile.TemporaryDirectory() as folder:  # a socket needs a short path
        tmux = Tmux(f"{folder}/socket")
        tmux("new-session", "-d", "-x", "80", "-y", "24", "env PS1=ready: sh -i")
        yield tmux.see("ready:").press(GAME, "Enter").see("Stake $0")
        tmux("kill-server")


def test_a_round_with_function_keys(tmux):
    tmux.press("F2", "F2", "F5").see("s Stand").press("F1", "F1").holds(19)
    assert tmux.modes() == "alternate 1, cursor 0"
    tmux.press("F5").see("You win $10").press("F10").see("1 round played, won $10")
    assert tmux.modes() == "alternate 0, cursor 1"
    tmux.press("echo $((6 * 7))", "Enter").see("42")


@pytest.mark.slow
def test_suspend_and_resume(tmux):
    tmux.press("5", "Enter").see("s Stand").press("C-z").see("Stopped")
    assert tmux.modes() == "alternate 0, cursor 1"
    tmux.press("fg", "Enter").holds(13).press("C-s", "h").holds(17)
    assert tmux.modes() == "alternate 1, cursor 0"


@pytest.mark.slow
def test_killing_a_suspended_game_leaves_the_shell_alone(tmux):
    tmux.press("C-z").see("Stopped").press("kill %1; kill -CONT %1", "Enter")
    until(lambda: "Done" in tmux.press("jobs", "Enter")("capture-pane", "-pS-"))
    assert "kill %1" in tmux("capture-pane", "-pS-")


@pytest.mark.slow
def test_resizing_during_the_deal(tmux):
    tmux.press("5", "Enter")("resize-window", "-x", "40", "-y", "12")
    tmux.see("s Stand").press("h").holds(17)


def test_a_paste_does_nothing(tmux):
    tmux("set-buffer", "500\nq")
    tmux("paste-buffer", "-p")
    tmux.press("7").see("Deal $7 ")


@pytest.mark.skipif(not shutil.which("screen"), reason="screen is not installed")
@pytest.mark.slow
def test_gnu_screen(start):
    game = start(GAME, command=["screen", "-U", "-c", "/dev/null"]).see("Stake $0")
    game.press("5\r").see("s Stand", "10♠").press("\x1bOP").holds(17).press("q")
    assert game.ended() == 0
