"""The keys at a table. Its screen, its bar, the help and line mode's letters all read them."""

from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import ANSWERS, Move
from termjack.engine.rules import Rules

Mode = Literal["bet", "play", "insurance", "surrender", "result"]


class Action(StrEnum):
    """What a key can do, apart from making a move."""

    CHIP = "chip"
    TYPE = "type"
    ERASE = "erase"
    MORE = "more"
    LESS = "less"
    ALL_IN = "all"
    DEAL = "deal"
    AGAIN = "again"
    OOPS = "oops"
    NEW_BET = "new"
    TABLES = "tables"
    DAILY = "daily"
    TOUR = "tour"
    HINT = "hint"
    VIEW = "view"
    CHART = "chart"
    MENU = "menu"
    HELP = "help"
    BOSS = "boss"
    REDRAW = "redraw"
    QUIT = "quit"


class Binding(NamedTuple):
    action: Move | Action
    modes: tuple[Mode, ...]
    fkey: str = ""
    twin: str = ""  # the plain key
    others: tuple[str, ...] = ()  # that do the same, unannounced
    label: str = ""  # where it is not the table's word for the action
    meaning: str = ""  # for the help, where the label is not enough


CHIP_KEYS = ("F1", "F2", "F3", "F4", "F6", "F7")  # from the smallest chip
SAY_KEY = "e"  # at the shared table
MATCH_KEY = "w"  # there too: play with the others, or watch them
GIVE_UP_KEY = "x"  # in a match
DIGITS = "0-9"
ALWAYS: tuple[Mode, ...] = ("bet", "play", "insurance", "surrender", "result")
_BETTING: tuple[Mode, ...] = ("bet",)
_BETWEEN: tuple[Mode, ...] = ("bet", "result")
_PLAYING: tuple[Mode, ...] = ("play",)

# No playing key does anything on a result, so holding one down cannot start a bet.
BINDINGS = (
    *(Binding(Action.CHIP, _BETTING, fkey=key) for key in CHIP_KEYS),
    Binding(Action.TYPE, _BETWEEN, twin=DIGITS, label="Stake"),
    Binding(Action.ERASE, _BETTING, twin="Backspace"),
    Binding(Action.MORE, _BETWEEN, twin="+", others=("=", "Up")),
    Binding(Action.LESS, _BETWEEN, twin="-", others=("Down",)),
    Binding(Action.ALL_IN, _BETWEEN, twin="m", label="All in"),
    Binding(Action.DEAL, _BETTING, fkey="F5", twin="Enter"),
    Binding(Action.AGAIN, _BETWEEN, fkey="F8", twin="Space", meaning="repeat"),
    Binding(Action.OOPS, _BETTING, fkey="F9", twin="o", meaning="clear"),
    Binding(Move.SHUFFLE, _BETWEEN, twin="c", meaning="shuffle"),
    Binding(Action.NEW_BET, ("result",), twin="Enter", label="New bet"),
    Binding(Action.TABLES, _BETWEEN, twin="t"),
    Binding(Action.DAILY, _BETWEEN, twin="a"),
    Binding(Action.TOUR, _BETWEEN, twin="u"),
    Binding(Move.HIT, _PLAYING, fkey="F1", twin="h"),
    Binding(Move.SPLIT, _PLAYING, fkey="F2", twin="p"),
    Binding(Move.DOUBLE, _PLAYING, fkey="F3", twin="d"),
    Binding(Move.SURRENDER, ("play", "surrender"), fkey="F4", twin="r"),
    Binding(Move.STAND, _PLAYING, fkey="F5", twin="s"),
    Binding(Action.HINT, ("play", "insurance", "surrender"), fkey="F6", twin="i"),
    Binding(Move.INSURE, ("insurance",), fkey="F7", twin="y", label="Yes"),
    Binding(Move.DECLINE, ("insurance", "surrender"), fkey="F9", twin="n", label="No"),
    Binding(Action.VIEW, ALWAYS, twin="v"),
    Binding(Action.CHART, ALWAYS, twin="g"),
    Binding(Action.MENU, ALWAYS, twin="Tab"),
    Binding(Action.HELP, ALWAYS, twin="?"),
    Binding(Action.BOSS, ALWAYS, twin="b"),
    Binding(Action.REDRAW, ALWAYS, twin="Ctrl-L"),
    Binding(Action.QUIT, ALWAYS, fkey="F10", twin="q"),
)


def chips_by_key(rules: Rules) -> dict[str, int]:
    """The cents that each chip key adds."""
    return {key: chip * DOLLAR for key, chip in zip(CHIP_KEYS, rules.chips, strict=False)}


@lru_cache
def bindings_at(rules: Rules) -> tuple[Binding, ...]:
    """Those that this table ever has a use for, each with its label in the table's own words."""
    chips, found = chips_by_key(rules), []
    for binding in BINDINGS:
        if binding.action is Action.CHIP:
            if cents := chips.get(binding.fkey):
                found.append(binding._replace(label=dollars(cents).replace(",", "")))
        elif _on_offer(rules, binding.action):
            found.append(binding._replace(label=binding.label or rules.word(binding.action)))
    return tuple(found)


def _on_offer(rules: Rules, action: Move | Action) -> bool:
    if action is Move.DECLINE and rules.surrender_is_asked:
        return True
    if action in ANSWERS:
        return rules.offers_insurance("AS", "blackjack")
    if action is Move.SPLIT:
        return rules.split_hands > 1
    if action is Move.SURRENDER:
        return bool(rules.surrender)
    if action is Move.SHUFFLE:
        return rules.shuffle_on_request
    return True
