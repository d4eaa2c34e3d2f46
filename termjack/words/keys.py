"""The one table of keys. Dispatch, the bar, the help and line mode's letters all read it."""

from typing import Literal, NamedTuple

from termjack.engine.money import DOLLAR, dollars
from termjack.engine.round import MOVES
from termjack.engine.rules import Rules
from termjack.words.text import labelled

Mode = Literal["bet", "play", "insurance", "result"]

_BETWEEN: tuple[Mode, ...] = ("bet", "result")
_ALWAYS: tuple[Mode, ...] = ("bet", "play", "insurance", "result")
CHIP_KEYS = ("F1", "F2", "F3", "F4", "F6", "F7")


class Binding(NamedTuple):
    action: str
    fkey: str
    twin: str  # the plain key
    modes: tuple[Mode, ...]
    label: str = ""  # where it is not the table's word for the action


# No playing key does anything on a result, so holding one down cannot start a bet.
BINDINGS = (
    *(Binding(f"chip{number}", key, "", ("bet",)) for number, key in enumerate(CHIP_KEYS)),
    Binding("digit", "", "0-9", _BETWEEN, "Stake"),
    Binding("erase", "", "Backspace", ("bet",)),
    Binding("all", "", "m", _BETWEEN, "All in"),
    Binding("deal", "F5", "Enter", ("bet",)),
    Binding("again", "F8", "Space", _BETWEEN),
    Binding("oops", "F9", "o", ("bet",)),
    Binding("shuffle", "", "c", _BETWEEN),
    Binding("new", "", "Enter", ("result",), "New bet"),
    Binding("tables", "", "t", _BETWEEN),
    Binding("hit", "F1", "h", ("play",)),
    Binding("split", "F2", "p", ("play",)),
    Binding("double", "F3", "d", ("play",)),
    Binding("surrender", "F4", "r", ("play",)),
    Binding("stand", "F5", "s", ("play",)),
    Binding("hint", "F6", "i", ("play", "insurance")),
    Binding("insure", "F7", "y", ("insurance",), "Yes"),
    Binding("decline", "F9", "n", ("insurance",), "No"),
    Binding("view", "", "v", _ALWAYS),
    Binding("chart", "", "g", _ALWAYS),
    Binding("menu", "", "Tab", _ALWAYS),
    Binding("help", "", "?", _ALWAYS),
    Binding("boss", "", "b", _ALWAYS),
    Binding("redraw", "", "Ctrl-L", _ALWAYS),
    Binding("quit", "F10", "q", _ALWAYS),
)
_MEANINGS = {"again": " (same stake)", "oops": " (clear)", "shuffle": " (shuffle)"}
BY_ACTION = {binding.action: binding for binding in BINDINGS}


def action_for(key: str, mode: Mode) -> str | None:
    """What a key means now. Out of turn it may still name a move, so the engine can say why not."""
    key = "0-9" if key in tuple("0123456789") else key
    bound = [binding for binding in BINDINGS if key in (binding.fkey, binding.twin)]
    now = (binding.action for binding in bound if mode in binding.modes)
    later = (b.action for b in bound if b.action in (*MOVES, "again", "tables", "hint"))
    return next(now, None) or (None if mode == "result" else next(later, None))


def chip(rules: Rules, action: str) -> int:
    """The cents of a chip action, or 0 where this table has no such chip."""
    return dict(enumerate(rules.chips)).get(int(action.removeprefix("chip")), 0) * DOLLAR


def on_offer(rules: Rules, action: str) -> bool:
    """Whether this table ever has a use for an action."""
    if action.startswith("chip"):
        return bool(chip(rules, action))
    insurance = rules.offers_insurance("AS", "blackjack")
    return {
        "split": rules.split_hands > 1,
        "surrender": rules.surrender,
        "shuffle": rules.shuffle_on_request,
        "insure": insurance,
        "decline": insurance,
    }.get(action, True)


def label(rules: Rules, action: str) -> str:
    if action.startswith("chip"):
        return dollars(chip(rules, action)).replace(",", "")
    return BY_ACTION[action].label or rules.word(action)


def key_help(rules: Rules, width: int) -> list[str]:
    groups: dict[str, list[str]] = {}
    names = {"bet": "Betting", "result": "Betting", "play": "Playing", "insurance": "Insurance"}
    for action, fkey, twin, modes, _ in BINDINGS:
        if on_offer(rules, action) and action != "new":
            keys = "/".join(filter(None, [fkey, twin]))
            text = f"{keys} {label(rules, action)}{_MEANINGS.get(action, '')}".replace(" ", "\xa0")
            groups.setdefault("Always" if modes == _ALWAYS else names[modes[0]], []).append(text)
    return labelled([(name, ", ".join(keys)) for name, keys in groups.items()], width)
