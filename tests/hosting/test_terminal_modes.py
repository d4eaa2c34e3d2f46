"""A guest's terminal keeps its own editing keys."""

import os
import termios

import asyncssh
import pytest

from termjack.hosting import terminal_modes
from tests.support.drivers import Pty


def test_backspace_as_control_h_works_at_the_name_prompt(host):
    def erase_with_control_h():
        attributes = termios.tcgetattr(0)
        attributes[6][termios.VERASE] = b"\b"
        termios.tcsetattr(0, termios.TCSANOW, attributes)

    host.key("ann")
    command = host.command("ann", host.invitation, "-tt")
    host.clients.append(guest := Pty(command=command, before=erase_with_control_h))
    guest.see("Type a name").press("anx\bn\r")
    guest.wait_until(lambda: b"Hello" in guest.raw or b"A name has" in guest.raw)
    assert b"Hello, ann." in guest.raw


@pytest.mark.parametrize(
    ("modes", "typed", "line"),
    [
        ({asyncssh.PTY_WERASE: 1}, "ab cd\x01\r", "ab \n"),
        ({asyncssh.PTY_VKILL: 255}, "a\x15\r", "a\x15\n"),
        ({asyncssh.PTY_VERASE: 2**32 - 1, 159: 1}, "a\x7f\r", "a\x7f\n"),
        ({asyncssh.PTY_IUTF8: 1}, "zoë\x7fe\r", "zoe\n"),
        ({asyncssh.PTY_ICRNL: 0}, "a\r\n", "a\r\n"),
    ],
)
def test_each_kind_of_mode(modes, typed, line):
    ours, theirs = os.openpty()
    with open(ours, "wb", buffering=0) as keys, open(theirs, "rb", buffering=0) as game:
        terminal_modes.apply(modes, theirs)
        keys.write(typed.encode())
        assert game.read(100) == line.encode()
