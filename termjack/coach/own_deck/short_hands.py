"""Every short hand in one list, so that a build can be priced a column at a time."""

from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from termjack.coach.own_deck.hands import VALUES, Hands


class ShortHands:
    """From the shortest, whatever the deck. The first has no cards."""

    def __init__(self, hands: Hands) -> None:
        self.held = [hands.holding(())]
        self.place = {self.held[0]: 0}
        self.doubled = 1  # only so many of the first can come of a double
        for held in self.held:
            for after in filter(None, held.after) if held.plays_on else ():
                if after not in self.place:
                    self.place[after] = len(self.held)
                    self.held.append(after)
            if held.plays_on and held.may_double:
                self.doubled = len(self.held)
        # Hands of one shape are paid alike, if the same filters fire.
        shapes = [(h.total, min(len(h.values), 3), h.fate, h.natural) for h in self.held]
        numbers = {shape: number for number, shape in enumerate(dict.fromkeys(shapes))}
        self.shapes = [numbers[shape] for shape in shapes]
        self.chances: dict[object, list[dict[int, list[float]]]] = {}  # for `strength` to keep


short_hands = lru_cache(maxsize=10)(ShortHands)


class Choice(NamedTuple):
    """A hand that may draw from one deck."""

    at: int
    chances: list[float]
    after: "itemgetter[Any]"  # from a list by hand, what each of those chances leads to
    bust: float
    may_stand: bool
    may_double: bool


@lru_cache(maxsize=12)  # about the decks that one shelf could make; each is a fifth of a megabyte
def choices(hands: ShortHands, deck: tuple[int, ...]) -> list[Choice]:
    """From the longest hand, so that each comes after all that it leads to."""
    found, reached, whole = [], {hands.held[0]}, sum(deck)
    for at, held in enumerate(hands.held):
        if held not in reached or not held.plays_on:
            continue
        chances, places, size = [], [], whole - len(held.values)
        for value in VALUES:
            if (count := deck[value - 1] - held.counts[value]) > 0 and (after := held.after[value]):
                reached.add(after)
                chances.append(count / size)
                places.append(hands.place[after])
        is_dealt = len(held.values) >= 2
        may = (is_dealt and held.may_stand, is_dealt and held.may_double)
        # Two more places, with no chance, keep what the getter returns a tuple.
        found.append(Choice(at, chances, itemgetter(*places, 0, 0), 1 - sum(chances), *may))
    return found[::-1]


class Pair(NamedTuple):
    chance: float
    at: int
    halves: list[tuple[float, int]]  # what each of the two may become


@lru_cache(maxsize=24)
def pairs(hands: ShortHands, deck: tuple[int, ...]) -> list[Pair]:
    found, size, singles = [], sum(deck), hands.held[0].after
    for value, count in zip(VALUES, deck, strict=True):
        if count >= 2 and (single := singles[value]):
            places = {v: hands.place[after] for v in VALUES if (after := single.after[v])}
            left = {other: deck[other - 1] - 2 * (other == value) for other in VALUES}
            halves = [(left[other] / (size - 2), places[other]) for other in VALUES if left[other]]
            found.append(Pair(count * (count - 1) / size / (size - 1), places[value], halves))
    return found
