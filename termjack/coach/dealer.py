"""The chances of each way that the dealer's hand can end.

The order of his draws does not change their chance, so the sets of cards that he can stand on are
listed once for each upcard, with their numbers of orderings. A set's chance is a product with one
factor for each value. The factors for the low cards and for the high cards are kept apart, since
thousands of shoes share a few hundred halves, and one shoe then costs a single dot product.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from math import perm
from operator import mul

from termjack.engine.rules import Rules

TOTALS = (17, 18, 19, 20, 21, 22)  # 22 stands for any bust
_LOW = 3  # aces, twos and threes

Draws = tuple[int, ...]  # how many of each value, from aces to tens


class ShoeTooShort(Exception):
    """The cards may run out before the round ends."""


class Dealer:
    def __init__(self, rules: Rules, up: int) -> None:
        self._rules, self._up = rules, up
        self._ends, self._low, self._high = _stands(rules, up)
        self._lows: dict[bytes, list[list[float]]] = {}
        self._highs: dict[bytes, list[list[float]]] = {}
        self._scales: dict[int, list[float]] = {}

    def chances(self, counts: bytes) -> list[float]:
        """The chance of each of TOTALS, from a shoe with these counts of aces to tens."""
        size, low, high = sum(counts), counts[:_LOW], counts[_LOW:]
        if size < TOTALS[0]:
            self._check_enough(counts)
        if low not in self._lows:
            self._lows[low] = self._low.factors(low)
        if high not in self._highs:
            self._highs[high] = [
                list(map(mul, factors, orderings))
                for factors, (_, _, orderings) in zip(self._high.factors(high), self._ends, strict=True)
            ]
        if size not in self._scales:
            self._scales[size] = [1 / (perm(size, drawn) or 1) for _, drawn, _ in self._ends]
        chances = [0.0] * len(TOTALS)
        groups = zip(self._ends, self._lows[low], self._highs[high], self._scales[size], strict=True)
        for (end, _, _), lows, highs, scale in groups:
            chances[end] += scale * sum(map(mul, lows, highs))
        chances[-1] = 1 - sum(chances)
        return chances

    def _check_enough(self, counts: bytes) -> None:
        if self._rules.dealer_draws(*_total(self._rules, self._up, counts)):
            raise ShoeTooShort


class _Half:
    """The low or the high half of every set, in groups."""

    def __init__(self, groups: Iterable[Iterable[Draws]]) -> None:
        distinct: dict[Draws, int] = {}
        self._groups = [[distinct.setdefault(d, len(distinct)) for d in group] for group in groups]
        self._columns = list(zip(*distinct, strict=True))

    def factors(self, counts: bytes) -> list[list[float]]:
        """For each set, the ways to draw this half of it in one given order."""
        ways = [1.0] * len(self._columns[0])
        for count, column in zip(counts, self._columns, strict=True):
            falling = [float(perm(count, drawn)) for drawn in range(max(column) + 1)]
            ways = list(map(mul, ways, map(falling.__getitem__, column)))
        return [list(map(ways.__getitem__, group)) for group in self._groups]


def _total(rules: Rules, up: int, draws: Sequence[int]) -> tuple[int, bool]:
    return rules.total(up + sum(map(mul, draws, range(1, 11))), draws[0] + (up == 1), dealer=True)


@lru_cache(maxsize=10)
def _stands(rules: Rules, up: int) -> tuple[list[tuple[int, int, list[float]]], _Half, _Half]:
    """The sets that he stands on, grouped by (index in TOTALS, cards drawn, orderings of each)."""
    stands: Counter[tuple[int, int, Draws]] = Counter()
    drawing: Counter[Draws] = Counter({(0,) * 10: 1})
    while drawing:
        longer: Counter[Draws] = Counter()
        for draws, orderings in drawing.items():
            for slot in range(10):
                longer[(*draws[:slot], draws[slot] + 1, *draws[slot + 1 :])] += orderings
        drawing = Counter()
        for draws, orderings in longer.items():
            total, soft = _total(rules, up, draws)
            if rules.dealer_draws(total, soft):
                drawing[draws] = orderings
            elif total <= 21:
                stands[TOTALS.index(total), sum(draws), draws] = orderings
    groups = [list(group) for _, group in groupby(sorted(stands), key=lambda stand: stand[:2])]
    return (
        [(*group[0][:2], [float(stands[stand]) for stand in group]) for group in groups],
        _Half([draws[:_LOW] for _, _, draws in group] for group in groups),
        _Half([draws[_LOW:] for _, _, draws in group] for group in groups),
    )
