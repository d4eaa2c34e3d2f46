"""Through a real OpenSSH server."""

import shlex
import signal
import subprocess

import pytest

from tests.support.company import stack_shared
from tests.support.drivers import PATIENCE, ROOT, TERMJACK, F, until
from tests.support.setups import audit, stack
from tests.support.sshd import Sshd, why_no_sshd

pytestmark = pytest.mark.skipif(bool(why_no_sshd()), reason=why_no_sshd() or "")
# sshd passes on no PYTHONPATH, and the installed game may be another checkout's.
GAME = f"PYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.join(TERMJACK)} --speed instant"


@pytest.fixture
def sshd(tmp_path, home):
    with Sshd(tmp_path, f"AuthorizedKeysFile {tmp_path}/keys") as server:
        command = f"TERMJACK_HOME={home} {GAME}"
        (tmp_path / "keys").write_text(f'command="{command}" {server.new_key("player")}\n')
        stack("TS 9H 3D 9D 4C 2C")
        yield server


def test_a_killed_client_reconnects_and_finishes_the_hand(sshd, home):
    first = sshd.connect("player").see("Stake $0").press("10\r").holds(13)
    first.press(F[1]).holds(17).process.kill()
    until(lambda: not list(home.glob(".seat-*")))  # the game has heard the hang-up
    second = sshd.connect("player").see("Welcome back").holds(17).press("hs").see("You win $10")
    assert second.press(F[10]).ended() == 0
    assert [entry.net_cents for entry in audit()] == [1000]


@pytest.mark.slow
def test_a_frozen_client_is_taken_over(sshd):
    first = sshd.connect("player").see("Stake $0").press("10\r").holds(13)
    first.process.send_signal(signal.SIGSTOP)
    first.press("s")
    sshd.connect("player").holds(13).press("hhs").see("You win $10")
    first.process.send_signal(signal.SIGCONT)
    assert first.ended() == 1
    first.see("a newer login has taken over")
    assert [entry.net_cents for entry in audit()] == [1000]


@pytest.mark.slow
def test_without_a_terminal_it_is_line_mode(sshd):
    command = sshd.command("player", "root", "-T")
    said = subprocess.check_output(command, input="10\ns\n", text=True, timeout=PATIENCE)
    assert "ssh -t" in said
    assert said.endswith("1 round played, lost $10. Bankroll $990.\n")


@pytest.mark.slow
def test_two_guests_play_together_with_a_drop_and_a_return(sshd, home):
    with open(sshd.folder / "keys", "a") as keys:
        for name in ("north", "east"):
            game = f"{GAME} --profile {name}"
            print(f'command="TERMJACK_HOME={home} {game}" {sshd.new_key(name)}', file=keys)
    stack_shared("TS TH 9C KS 3H QD 8D")
    north = sshd.connect("north").see("Enter Start").press("s")
    north.see("Stake $0", "e Say")
    east = sshd.connect("east").see("Enter Start", "north").press("s")
    north.see("east").press("10\r")
    east.see("Waiting for you").press("20\r").holds(13).process.kill()
    north.see("13 away").press("s")
    east = sshd.connect("east").holds(13).press("h").see("You win $20")
    north.see("You win $10", "+$20")
    assert north.press("q").ended() == east.press("q").ended() == 0
    assert [entry.net_cents for name in ("north", "east") for entry in audit(name)] == [1000, 2000]
