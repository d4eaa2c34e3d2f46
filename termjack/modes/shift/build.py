"""What the player owns, and each way that an offer can change it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from termjack.engine.cards import PIPS, RANKS, Card
from termjack.engine.own_deck import DeckRules, is_playable
from termjack.engine.pipeline import Changes, Filter, Stage
from termjack.engine.rules import Rules
from termjack.modes.shift.content import with_ranks
from termjack.modes.shift.plan import EditOffer
from termjack.store.tables.loading import load_table
from termjack.text.layout import listed, rank

DEAL, SKIP, TAKE, MOVE, ORDER = "deal", "skip", "take", "move", "order"
STAKE = 10  # dollars
_TOO_SMALL = "That would leave your deck too small to play"


@cache
def base_rules() -> Rules:
    """The dealer has no blackjack, which would only be a hand with no decision."""
    return replace(
        load_table("vegas"),
        name="shift",
        title="Night shift",
        theme="night",
        reshuffle=100,
        dealer_blackjack=False,
        surrender=False,
        split_hands=2,
        hit_split_aces=True,
        min_bet=STAKE,
        max_bet=STAKE,
    )


class Build(NamedTuple):
    """What the player owns."""

    deck: tuple[Card, ...]
    pipeline: tuple[Stage, ...] = ()

    @property
    def names(self) -> list[str]:
        return [stage.filter.name for stage in self.pipeline]

    def rules(self, house: Changes, hand: int = 0) -> DeckRules:
        return DeckRules.of(base_rules(), self.deck, self.pipeline, house, hand)


class Piece(NamedTuple):
    """A filter or an edit that is on offer."""

    name: str
    text: str
    filter: Filter | None = None
    edits: Mapping[str, tuple[str, tuple[Card, ...]]] = {}  # by value: in words, and the new deck
    refusal: str | None = None


class Option(NamedTuple):
    """One way to answer the offers."""

    line: str
    about: str
    build: Build
    piece: str = ""  # that it takes


def edit_piece(offer: EditOffer, deck: tuple[Card, ...]) -> Piece:
    edit = offer.edit
    values = list(dict.fromkeys(PIPS[f"{each}S"] for each in offer.ranks))
    held = {value: [card for card in deck if PIPS[card] == value] for value in values}

    def edited(old: int, new: int) -> tuple[Card, ...]:
        kept = Counter(deck) - Counter(held[old][: edit.takes])
        return tuple(with_ranks(list(kept.elements()), RANKS[new - 1] * edit.puts))

    olds = [value for value in values if len(held[value]) >= edit.takes]  # all, if it takes none
    if edit.puts and olds:  # the player chooses what goes in
        news = [value for value in values[::-1] if value != olds[0] and held[value]]
        ways = {value: edited(olds[0], value) for value in news}
    else:
        ways = {value: edited(value, value) for value in olds}
    chosen = sorted([value for value in ways if is_playable(ways[value])][: edit.choices])

    def text(values: list[int]) -> str:
        names = listed(list(map(_values_name, values)), "or") or "cards"
        return edit.text.format(
            old=_values_name(olds[0]) if edit.puts and olds else names, new=names
        )

    edits = {rank(RANKS[value - 1]).lower(): (text([value]), ways[value]) for value in chosen}
    return Piece(edit.name, text(chosen), None, edits, None if edits else _TOO_SMALL)


def ways_to_take(piece: Piece, build: Build, slots: int) -> list[Option]:
    """A filter has one for each place, from the left, and an edit one for each value."""
    held, name = build.pipeline, piece.name
    if not piece.filter:
        return [
            Option(f"{TAKE} {name} {value}", text, build._replace(deck=deck), name)
            for value, (text, deck) in piece.edits.items()
        ]
    ways, is_full = [], len(held) >= slots
    for at in range(len(held) if is_full else len(held) + 1):
        where = f"for {build.names[at]}" if is_full else f"at {at + 1}"
        after = build._replace(pipeline=(*held[:at], Stage(piece.filter), *held[at + is_full :]))
        about = f"{piece.text}; makes {' | '.join(after.names)}"
        ways.append(Option(f"{TAKE} {name} {where}", about, after, name))
    return ways


def usual_place(own: Filter, build: Build, slots: int) -> int:
    """One that adds goes before the first that multiplies, which then has more to work on."""
    held = [stage.filter for stage in build.pipeline]
    first = next((at for at, other in enumerate(held) if other.times > 1), len(held))
    is_early = own.add and not own.minds_its_place
    return min(first if is_early else len(held), slots - 1)


def reorderings(build: Build) -> list[Option]:
    held, options = build.pipeline, []
    for at, stage in enumerate(held):
        rest = held[:at] + held[at + 1 :]
        for to in range(len(held)):
            after = build._replace(pipeline=(*rest[:to], stage, *rest[to:]))
            line = f"{MOVE} {stage.filter.name} to {to + 1}"
            options += [Option(line, f"makes {' | '.join(after.names)}", after)] * (to != at)
    return options


def _values_name(value: int) -> str:
    return "aces" if value == 1 else f"{value}s"
