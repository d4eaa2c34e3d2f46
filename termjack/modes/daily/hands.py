"""The daily's hands, which follow from the date alone.

Nothing here may ever change what a date deals: colleagues compare scores across versions. Only
`random()` is used, since Python keeps its numbers the same and makes no such promise for the rest.
"""

from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeVar

from termjack.engine.cards import PIPS, Card
from termjack.engine.money import DOLLAR
from termjack.engine.rules import Rules
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.store.tables.loading import load_table

T = TypeVar("T")

HANDS = 20
STAKE = 100 * DOLLAR
PURSE = 10 * STAKE  # enough to insure, and to double four split hands
_TABLES = ("vegas", "amiga", "downtown", "ti85", "european")
_ACE, _TEN = 1, 10
_ANY = range(1, 11)


class _Spot(NamedTuple):
    """A decision, in pips."""

    holdings: tuple[tuple[int, int], ...]  # the ways to hold it
    up: int


def _hard(total: int, upcards: Sequence[int]) -> list[_Spot]:
    ways = tuple((low, total - low) for low in range(2, 11) if low < total - low <= _TEN)
    return [_Spot(ways, up) for up in upcards]


def _held(first: int, second: int, upcards: Sequence[int]) -> list[_Spot]:
    return [_Spot(((first, second),), up) for up in upcards]


def _shapes(rules: Rules) -> list[tuple[list[_Spot], int]]:
    """The spots of each shape that are worth thinking about, and how many of them a day has."""
    stiffs = [spot for total in range(12, 17) for spot in _hard(total, _ANY)]
    doubles = _hard(9, range(2, 8)) + _hard(10, (8, 9, _TEN, _ACE)) + _hard(11, (9, _TEN, _ACE))
    softs = _held(_ACE, 7, _ANY) + _held(_ACE, 6, range(2, 9))
    if rules.double_on is None:  # otherwise a low soft hand can only hit
        softs += [spot for kicker in range(2, 6) for spot in _held(_ACE, kicker, range(3, 7))]
    if rules.split_hands == 1:
        return [(stiffs, 9), (softs, 7), (doubles, 4)]
    pairs = [spot for pips in (2, 3, 6, 7) for spot in _held(pips, pips, range(2, 9))]
    pairs += _held(4, 4, range(4, 7)) + _held(8, 8, (9, _TEN, _ACE)) + _held(9, 9, _ANY)
    return [(stiffs, 8), (softs, 5), (pairs, 4), (doubles, 3)]


def take(items: list[T], random: Callable[[], float]) -> T:
    return items.pop(int(random() * len(items)))


def rules_on(day: date) -> Rules:
    return load_table(_TABLES[day.toordinal() % len(_TABLES)])


@lru_cache(maxsize=2)
def _openings(day: date) -> list[tuple[int, int, int]]:
    """Each hand's first three cards in pips, in dealing order."""
    random = Random(f"daily/{day.isoformat()}").random
    spots = [take(pool, random) for pool, count in _shapes(rules_on(day)) for _ in range(count)]
    openings = []
    while spots:
        spot = take(spots, random)
        held = list(take(list(spot.holdings), random))
        openings.append((take(held, random), spot.up, held[0]))
    return openings


def table_for(day: date, hand: int) -> Table:
    """A table with this hand's own shoe, ready for the bet."""
    rules, shoe = rules_on(day), Shoe(f"daily/{day.isoformat()}/{hand}")
    return Table.for_one(rules, PURSE, stacked(shoe, rules, _openings(day)[hand]))


def stacked(
    shoe: Shoe, rules: Rules, first_pips: Sequence[int], dealt: Sequence[Card] = ()
) -> Shoe:
    """Shuffle all but the cards `dealt`, and put cards of these three values on top."""
    while True:
        shoe.shuffle(rules, keep_out=dealt)
        opening: list[Card] = []
        for pips in first_pips:
            card = next(card for card in reversed(shoe.cards) if PIPS[card] == pips)
            shoe.cards.remove(card)
            opening.append(card)
        # Without a shuffle, the cards that were passed over would come next.
        shoe.shuffle(rules, [*opening, *dealt])
        up, hole = opening[1], shoe.cards[-1]
        if not (rules.peeks(up) and rules.is_dealer_blackjack(up, hole)):  # which leaves no choice
            shoe.cards += reversed(opening)
            return shoe
