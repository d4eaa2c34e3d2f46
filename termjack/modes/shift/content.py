"""The filters, daemons, edits, decks and levels. Each is checked as it is read."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from termjack.engine.cards import RANKS, SUITS, Card
from termjack.engine.changes import NO_CHANGES, USUAL_TERMS, Changes, Terms
from termjack.engine.deck_rules import is_playable
from termjack.engine.filters import Filter
from termjack.engine.measures import GROWN, MEASURES, OF_THE_PIPELINE
from termjack.engine.money import DOLLAR
from termjack.profile.shifts import HOURS
from termjack.store.codec import build, field_names

T = TypeVar("T")
SLOTS = 5
_LONGEST_RULE = 38
_OVERTIME = 3  # times the last quota
_PARTS = {"rules": Changes, "terms": Terms}


@dataclass(frozen=True)
class Daemon:
    name: str
    title: str
    face: str
    hello: str
    wins: str  # a hand
    loses: str
    ends: str  # the shift
    text: str = ""  # its rule; the first has none
    rules: Changes = NO_CHANGES
    from_hour: int = 1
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
    filters: list[str] = field(default_factory=list)  # that it starts with
    rules: Changes = NO_CHANGES
    terms: Terms = USUAL_TERMS
    hours: int = 0  # the quotas that must once have been met, to open it
    level: int = 1  # that must be open, likewise

    @property
    def cards(self) -> list[Card]:
        return with_ranks([], self.ranks.replace(" ", ""))


@dataclass(frozen=True)
class Level:
    """Its own condition, which comes on top of those of the levels before it."""

    name: str
    text: str
    slots: int = SLOTS
    rules: Changes = NO_CHANGES
    terms: Terms = USUAL_TERMS


class Content(NamedTuple):
    filters: dict[str, Filter]
    daemons: dict[str, Daemon]  # one that has several rules has a key for each
    edits: dict[str, Edit]
    decks: dict[str, Deck]
    levels: dict[str, Level]
    quotas: list[int]  # dollars

    def quota_at(self, hour: int) -> int:
        last = min(hour, HOURS - 1)
        return int(self.quotas[last] * _OVERTIME ** (hour - last) * DOLLAR)

    def levels_to(self, number: int) -> list[Level]:
        return list(self.levels.values())[:number]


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
        case Level() if piece.slots not in range(1, SLOTS + 1):
            return f"it needs 1 to {SLOTS} slots"
        case Level() if not piece.name.isdecimal():
            return "its name is its number"
    return ""


def _fault_in_filter(own: Filter) -> str:
    if {*"{}"} & {*own.text.replace("{add}", "").replace("{times}", "")}:
        return "its text may name only {add} and {times}"
    unknown = sorted(own.measures - {*MEASURES, GROWN, *OF_THE_PIPELINE})
    unknown += [name for name in own.grows_when if name not in MEASURES]
    used, spans = {*own.measures, *own.grows_when}, [*own.when.values(), *own.grows_when.values()]
    on_the_payout = [own.add != 0, own.times > 1, bool(own.repeats), bool(own.next_fires)]
    faults = {
        f"there is no measure {', '.join(unknown)}": unknown,
        "a range is [least, most]": any(len(span) != 2 for span in spans),
        "`named` goes with its measures": bool(own.named) != bool(used & {"named", "others"}),
        "`grows_on` goes with the measure grown": bool(own.grows_on) != (GROWN in used),
        "it has one effect on the payout at most": sum(on_the_payout) > 1,
        "it does nothing": not own.has_effect
        and (own.rules, own.terms) == (NO_CHANGES, USUAL_TERMS),
        "its text must give its {add}": bool(own.add) != ("{add}" in own.text),
        "its text must give its {times}": (own.times > 1) != ("{times}" in own.text),
    }
    return next((fault for fault, is_so in faults.items() if is_so), "")


def read_pieces(kind: type[T], tables: Mapping[str, Any]) -> dict[str, T]:
    """Raises ValueError, naming the piece and its fault."""
    pieces = {}
    for name, keys in tables.items():
        try:
            for given, record in ((keys, kind), *((keys.get(k, ()), r) for k, r in _PARTS.items())):
                if unknown := {*given} - {*field_names(record)}:
                    raise ValueError(f"there is no key {min(unknown)}")
            pieces[name] = build(kind, {"name": name} | keys)
            if fault := fault_in(pieces[name]):
                raise ValueError(fault)
        except ValueError as error:
            raise ValueError(f"the shift's {kind.__name__.lower()} {name}: {error}") from None
    return pieces


@dataclass
class Tables:
    """All the content, as it is in its files."""

    filters: dict[str, Any]
    daemons: dict[str, Any]
    edits: dict[str, Any]
    decks: dict[str, Any]
    levels: dict[str, Any]
    quotas: list[int]

    def read(self) -> Content:
        """Raises ValueError where this version could not play it."""
        return Content(
            read_pieces(Filter, self.filters),
            read_pieces(Daemon, self.daemons),
            read_pieces(Edit, self.edits),
            read_pieces(Deck, self.decks),
            read_pieces(Level, self.levels),
            self.quotas,
        )


@cache
def tables() -> Tables:
    filters, daemons, night = (
        tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
        for name in ("filters", "daemons", "night")
    )
    return Tables(filters, daemons, **night)


@cache
def content() -> Content:
    """This version's."""
    return tables().read()
