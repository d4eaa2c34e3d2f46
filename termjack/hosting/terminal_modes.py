"""Giving a guest's pty the modes of their own terminal (RFC 4254, section 8)."""

import os
import sys
import termios
from collections.abc import Mapping

import asyncssh

_CHARACTERS = "VINTR VQUIT VERASE VKILL VEOF VEOL VEOL2 VSTART VSTOP VSUSP VREPRINT VWERASE VLNEXT"
_FLAGS = {  # by their place in a terminal's attributes; the rest are about a serial line
    0: "ISTRIP INLCR IGNCR ICRNL IXON IXANY IXOFF IMAXBEL IUTF8",
    1: "OPOST ONLCR OCRNL ONOCR ONLRET",
    3: "ISIG ICANON ECHO ECHOE ECHOK ECHONL NOFLSH IEXTEN ECHOCTL ECHOKE",
}
_NO_CHARACTER = 255
_NOT_IN_TERMIOS = {"IUTF8": 0x4000} if sys.platform in ("linux", "darwin") else {}
_CODES = vars(asyncssh) | {"PTY_VWERASE": asyncssh.PTY_WERASE}


def apply(modes: Mapping[int, int], terminal: int) -> None:
    attributes = termios.tcgetattr(terminal)
    disabled = os.fpathconf(terminal, "PC_VDISABLE")
    for name in _CHARACTERS.split():
        if (value := modes.get(_CODES[f"PTY_{name}"])) is not None:
            attributes[6][getattr(termios, name)] = value if value < _NO_CHARACTER else disabled
    for place, names in _FLAGS.items():
        for name in names.split():
            if (value := modes.get(_CODES[f"PTY_{name}"])) is not None:
                bit = getattr(termios, name, _NOT_IN_TERMIOS.get(name, 0))
                attributes[place] = attributes[place] | bit if value else attributes[place] & ~bit
    termios.tcsetattr(terminal, termios.TCSANOW, attributes)
