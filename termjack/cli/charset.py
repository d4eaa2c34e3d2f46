"""What characters the player's terminal can be expected to show."""

import os
import sys


def has_unicode() -> bool:
    """Whether the player's locale is UTF-8."""
    if not sys.flags.utf8_mode:
        return "utf" in (sys.stdout.encoding or "").lower()
    # Under LANG=C Python turns to UTF-8 by itself, and sets LC_CTYPE to say so.
    ctype = os.environ.get("LC_CTYPE", "")
    chosen = "" if ctype in ("C.UTF-8", "C.utf8", "UTF-8") else ctype
    return "utf" in (os.environ.get("LC_ALL") or chosen or os.environ.get("LANG", "")).lower()
