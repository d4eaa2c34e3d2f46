"""From keys to what they mean."""

import unicodedata

from termjack.engine.moves import Move
from termjack.keys import BINDINGS, DIGITS, Action, Mode
from termjack.tui.term import decoder

BACK = ("Esc", "Backspace", "Tab")
WHEEL_KEYS = ("Up", "Down")  # which many terminals send for the wheel, several to a notch
UNSHIFTED_DIGITS = frozenset("&é\"'(è_çà§" + "ěščřžýáíľť")  # AZERTY; Czech and Slovak
STEPS = {"Up": -1, "k": -1, "Down": 1, "j": 1, decoder.WHEEL_UP: -1, decoder.WHEEL_DOWN: 1}
_ASKED_OUT_OF_TURN = (*Move, Action.AGAIN, Action.TABLES, Action.DAILY, Action.TOUR, Action.HINT)


def is_digit(key: str) -> bool:
    return len(key) == 1 and "0" <= key <= "9"


def action_for(key: str, mode: Mode) -> Move | Action | None:
    """What a key means now. Out of turn it may still name a move, so the game can say why not."""
    name = DIGITS if is_digit(key) or key in ("$", ".", ",") else key
    bound = [
        binding for binding in BINDINGS if name in (binding.fkey, binding.twin, *binding.others)
    ]
    for binding in bound:
        if mode in binding.modes:
            return binding.action
    for binding in bound:
        if mode != "result" and binding.action in _ASKED_OUT_OF_TURN:
            return binding.action
    return None


def list_key(index: int) -> str:
    """The first ten in a list have a digit each."""
    return str((index + 1) % 10) if index < 10 else " "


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
