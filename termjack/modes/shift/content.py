"""The filters, daemons, edits, decks and levels. Each is checked as it is read."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from termjack.engine.cards import RANKS, SUITS, Card
from termjack.engine.own_deck import is_playable
from termjack.engine.pipeline import (
    MOST_TIMES,
    NO_CHANGES,
    OF_THE_DEALER,
    OF_THE_HAND,
    OF_THE_PIPELINE,
    Changes,
    Filter,
)
from termjack.profile.shifts import HOURS
from termjack.store.codec import build, field_names
from termjack.text.layout import fold

T = TypeVar("T")
HANDS = 6
_TEXT_ROWS, _TEXT_COLUMNS, _LONGEST_NAME = 4, 13, 8  # that a filter's box has room for
_LONGEST_RULE = 38
_STANDS_ON = (0, *range(12, 22))  # that the coach can value; 0 is the usual rule


@dataclass(frozen=True)
class Daemon:
    name: str
    title: str
    face: str
    hello: str
    wins: str  # a hand
    loses: str
    ends: str  # the shift
    text: str = ""  # its rule; a plain one has none
    rules: Changes = NO_CHANGES
    is_last: bool = False


@dataclass(frozen=True)
class Edit:
    """It takes cards of one value out of the deck, and puts cards of another in.

    The player chooses the value that it puts, or else the one that it takes.
    """

    name: str
    text: str  # with {old} and {new} for those values
    takes: int = 0
    puts: int = 0
    choices: int = 3


@dataclass(frozen=True)
class Deck:
    name: str
    text: str
    ranks: str
    hours: int = 0  # that must once have been lasted, to open it
    level: int = 1  # that must be open, likewise

    @property
    def cards(self) -> list[Card]:
        return with_ranks([], self.ranks.replace(" ", ""))


@dataclass(frozen=True)
class Level:
    name: str
    text: str
    quotas: list[int]  # dollars
    money: int = 100
    offers: int = 3
    slots: int = 5
    plain_hours: int = 2
    rules: Changes = NO_CHANGES


class Content(NamedTuple):
    filters: dict[str, Filter]
    daemons: dict[str, Daemon]
    edits: dict[str, Edit]
    decks: dict[str, Deck]
    levels: dict[str, Level]


def with_ranks(deck: list[Card], ranks: str) -> list[Card]:
    """The deck and a card for each of these. Suits take turns, and are only for the eye."""
    cards = list(deck)
    for rank in ranks:
        held = sum(card[0] == rank for card in cards)
        cards.append(rank + SUITS[(RANKS.index(rank) + held) % len(SUITS)])
    return cards


def fault_in(piece: object) -> str:
    """What is wrong with a piece whose fields have the right types."""
    match piece:
        case Filter() | Daemon() | Level() if piece.rules.dealer_stands_on not in _STANDS_ON:
            return "a dealer stands on 12 to 21"
        case Filter():
            return _fault_in_filter(piece)
        case Daemon() if bool(piece.text) != (piece.rules != NO_CHANGES):
            return "a rule and its text go together"
        case Daemon() if len(piece.text) > _LONGEST_RULE:
            return f"its text is over {_LONGEST_RULE} characters"
        case Edit() if min(piece.takes, piece.puts) < 0 or not piece.takes + piece.puts:
            return "it must take or put some cards"
        case Edit() if {*"{}"} & {*piece.text.replace("{old}", "").replace("{new}", "")}:
            return "its text may name only {old} and {new}"
        case Deck() if set(piece.ranks) - {*RANKS, " "} or not is_playable(piece.cards):
            return "it must be enough ranks to play with"
        case Level() if len(piece.quotas) != HOURS or piece.slots not in range(1, 6):
            return f"it needs {HOURS} quotas, and 1 to 5 slots"
        case Level() if not piece.name.isdecimal():
            return "its name is its number"
    return ""


def _fault_in_filter(own: Filter) -> str:
    of_a_win, grows = [*OF_THE_HAND, *OF_THE_DEALER], own.grows or {}
    unknown = [name for name in own.measures if name not in (*of_a_win, *OF_THE_PIPELINE)]
    unknown += [name for name in grows if name not in of_a_win]
    used = {*own.measures, *grows}
    faults = {
        f"there is no measure {', '.join(unknown)}": unknown,
        "a range is [least, most]": any(len(r) != 2 for r in (*own.when.values(), *grows.values())),
        "`named` goes with its measures": bool(own.named) != bool(used & {"named", "others"}),
        "`grows` goes with the measure grown": (own.grows is not None) != ("grown" in used),
        f"`times` is 1 to {MOST_TIMES}": not 1 <= own.times <= MOST_TIMES,
        "it has one effect at most": sum([own.add != 0, own.times > 1, own.repeats]) > 1,
        "it does nothing": not (own.add > 0 or own.times > 1 or own.repeats)
        and own.rules == NO_CHANGES,
        "its name or text is too long for its box": len(own.name) > _LONGEST_NAME
        or len(fold(own.text, _TEXT_COLUMNS)) > _TEXT_ROWS,
    }
    return next((fault for fault, is_so in faults.items() if is_so), "")


def read_pieces(kind: type[T], tables: Mapping[str, Any]) -> dict[str, T]:
    """Raises ValueError, naming the piece and its fault."""
    pieces = {}
    for name, keys in tables.items():
        try:
            unknown = {*keys} - {*field_names(kind)}
            if unknown := unknown or {*keys.get("rules", ())} - {*field_names(Changes)}:
                raise ValueError(f"there is no key {min(unknown)}")
            pieces[name] = build(kind, {"name": name} | keys)
            if fault := fault_in(pieces[name]):
                raise ValueError(fault)
        except ValueError as error:
            raise ValueError(f"the shift's {kind.__name__.lower()} {name}: {error}") from None
    return pieces


@cache
def content() -> Content:
    filters, daemons, night = (
        tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))
        for name in ("filters", "daemons", "night")
    )
    return Content(
        read_pieces(Filter, filters),
        read_pieces(Daemon, daemons),
        read_pieces(Edit, night["edits"]),
        read_pieces(Deck, night["decks"]),
        read_pieces(Level, night["levels"]),
    )
