"""The keys that belong to the window, and what to say of a key that does nothing."""

import unicodedata

from termjack.tui.term import decoder

QUIT_KEYS = ("q", "F10", "Ctrl-C")
HELP_KEY, BOSS_KEY, VIEW_KEY = "?", "b", "v"
REDRAW_KEYS = ("Ctrl-L", "Ctrl-Z")
WHEEL = {decoder.WHEEL_UP: "Up", decoder.WHEEL_DOWN: "Down"}
UNSHIFTED_DIGITS = frozenset("&é\"'(è_çà§" + "ěščřžýáíľť")  # AZERTY; Czech and Slovak


def is_digit(key: str) -> bool:
    return len(key) == 1 and "0" <= key <= "9"


def why_nothing(key: str, takes_digits: bool) -> str:
    """For a key that a screen has no use for."""
    if takes_digits and key in UNSHIFTED_DIGITS:
        return "For a digit on this keyboard layout, hold Shift"
    if key == decoder.AMBIGUOUS:
        return "That F-key is not the same on all terminals: use its letter"
    if key == decoder.PASTE:
        return "A paste does nothing here"
    foreign = len(key) == 1 and key.isalpha() and "LATIN" not in unicodedata.name(key, "")
    if foreign or key == decoder.UNREADABLE:
        return "Letter keys need a Latin layout; the F-keys work under any layout"
    name = "That key" if key == decoder.UNKNOWN or not key.isascii() else key
    return f"{name} does nothing here"
