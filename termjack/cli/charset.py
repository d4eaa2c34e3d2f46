"""What the locale says of the player's characters."""

import os
import sys
from contextlib import suppress
from pathlib import Path

# Python sets LC_CTYPE to one of these when it finds no locale that it can use. The last is also
# all that a Mac sends.
_SAYS_NOTHING = ("C.UTF-8", "C.utf8", "UTF-8")


def locale_is_utf8() -> bool | None:
    """None where there is no locale to go by, as over SSH."""
    if not sys.flags.utf8_mode:
        return "utf" in (sys.stdout.encoding or "").lower()
    ctype = _original_ctype()
    chosen = "" if ctype in _SAYS_NOTHING else ctype
    name = os.environ.get("LC_ALL") or chosen or os.environ.get("LANG")
    return "utf" in name.lower() if name else None


def _original_ctype() -> str:
    """Python overwrites LC_CTYPE=C too. Only Linux keeps what it was."""
    with suppress(OSError):
        for setting in Path("/proc/self/environ").read_bytes().split(b"\0"):
            if setting in (b"LC_CTYPE=C", b"LC_CTYPE=POSIX"):
                return "C"
    return os.environ.get("LC_CTYPE", "")
