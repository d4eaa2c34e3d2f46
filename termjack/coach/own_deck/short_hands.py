"""Every short hand in one list, so that a build can be priced a column at a time."""

from functools import cache
from typing import NamedTuple

from termjack.coach.own_deck.hands import VALUES, Hands
from termjack.coach.own_deck.memory import cached_for_a_night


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
        # A byte for each hand, of what its payout may depend on besides the filters
        self.naturals = bytes(bool(held.natural) for held in self.held)
        self.two_cards = bytes(len(held.values) == 2 for held in self.held)
        self.totals = bytes(held.total for held in self.held)
        self.chances: dict[object, list[list[float]]] = {}  # for `strength` to keep


short_hands = cached_for_a_night(maxsize=10)(ShortHands)


class Choice(NamedTuple):
    """A hand that may draw from one deck."""

    at: int
    draws: list[tuple[float, int]]  # the chance and the place of each hand that it may become
    bust: float
    may_stand: bool
    may_double: bool


@cached_for_a_night(maxsize=12)  # about the decks that one shelf could make, at 0.2 MB each
def choices(hands: ShortHands, deck: tuple[int, ...]) -> list[Choice]:
    """From the longest hand, so that each comes after all that it leads to."""
    found, reached, whole = [], {0}, sum(deck)
    for at, held in enumerate(hands.held):
        if at not in reached or not held.plays_on:
            continue
        draws, safe, chances = [], 0.0, _chances_among(whole - len(held.values))
        for value, after in enumerate(held.after):
            if after and (count := deck[value - 1] - held.counts[value]) > 0:
                reached.add(place := hands.place[after])
                draws.append((chances[count], place))
                safe += chances[count]
        is_dealt = len(held.values) >= 2
        may = (is_dealt and held.may_stand, is_dealt and held.may_double)
        found.append(Choice(at, draws, 1 - safe, *may))
    return found[::-1]


@cache
def _chances_among(size: int) -> list[float]:
    """By count. Sharing the floats saves memory."""
    return [count / size for count in range(size + 1)]


class Pair(NamedTuple):
    chance: float
    at: int
    halves: list[tuple[float, int]]  # what each of the two may become


@cached_for_a_night(maxsize=24)
def pairs(hands: ShortHands, deck: tuple[int, ...]) -> list[Pair]:
    found, size, singles = [], sum(deck), hands.held[0].after
    for value, count in zip(VALUES, deck, strict=True):
        if count >= 2 and (single := singles[value]):
            places = {v: hands.place[after] for v in VALUES if (after := single.after[v])}
            left = {other: deck[other - 1] - 2 * (other == value) for other in VALUES}
            halves = [(left[other] / (size - 2), places[other]) for other in VALUES if left[other]]
            found.append(Pair(count * (count - 1) / size / (size - 1), places[value], halves))
    return found
