"""The chances of each way that the dealer's hand can end.

The order of his draws does not change their chance, so the sets of cards that he can stand on are
listed once for each upcard, with their numbers of orderings. A set's chance is a product with one
factor for each value. The factors for the low cards and for the high cards are kept apart, since
thousands of shoes share a few hundred halves, and one shoe then costs only dot products.

Those are taken as a.b = (|a|^2 + |b|^2 - |a - b|^2) / 2, because math.dist is seven times as fast
as a sum of products. That is accurate only while a and b are near 1 or less, so both are scaled.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, starmap
from math import dist, hypot, perm
from operator import itemgetter, mul
from typing import Any

from termjack.engine.rules import Rules

TOTALS = (17, 18, 19, 20, 21, 22)  # 22 stands for any bust
_LOW = 3  # aces, twos and threes
_KEPT = 100  # halves, at up to 40 KB each; keeping more is no quicker

Draws = tuple[int, ...]  # how many of each value, from aces to tens


class ShoeTooShort(Exception):
    """The cards may run out before the round ends."""


class Dealer:
    """Works out the dealer's final totals for one upcard, and caches what shoes share."""

    def __init__(self, rules: Rules, up: int, counts: bytes) -> None:
        """A dealer for shoes with at most these counts of aces to tens."""
        self._stands = stands = _stands(rules, up)
        self._size, unit = sum(counts), max(*counts[:_LOW], 1)
        scale = {(low, drawn): unit**low / self._size**drawn for low, drawn in set(stands.shapes)}
        weights = list(map(mul, stands.orderings, map(scale.__getitem__, stands.shapes)))
        self._lows = _Factors(stands.lows, stands.groups, unit)
        self._highs = _Factors(stands.highs, stands.groups, 1, weights)
        self._scales: dict[int, list[float]] = {}

    def chances(self, counts: bytes) -> list[float]:
        """The chance of each of TOTALS, from a shoe with these counts."""
        stands, size = self._stands, sum(counts)
        if size < TOTALS[0] and stands.draws_on(counts):
            raise ShoeTooShort
        if size not in self._scales:
            self._scales[size] = [
                self._size**drawn / perm(size, drawn) / 2 if drawn <= size else 0.0
                for drawn in stands.drawn
            ]
        lows, low_squares = self._lows[counts[:_LOW]]
        highs, high_squares = self._highs[counts[_LOW:]]
        groups = zip(self._scales[size], low_squares, high_squares, map(dist, lows, highs))  # noqa: B905
        parts = [scale * (low + high - gap * gap) for scale, low, high, gap in groups]
        chances = list(map(sum, stands.by_total(parts)))
        return [*chances, 1 - sum(chances)]


class _Half:
    """The low or the high cards of every set. Many sets share them."""

    def __init__(self, halves: list[Draws]) -> None:
        distinct: dict[Draws, int] = {}
        self.spread = itemgetter(*(distinct.setdefault(half, len(distinct)) for half in halves))
        self.count = len(distinct)
        self.columns = [(max(drawn), itemgetter(*drawn)) for drawn in zip(*distinct, strict=True)]


class _Stands:
    """The sets that the dealer stands on, in groups of the same total and number of cards."""

    def __init__(self, rules: Rules, up: int) -> None:
        self._rules, self._up = rules, up
        found: list[tuple[int, int, Draws, int]] = []
        drawing: dict[Draws, int] = {(0,) * 10: 1}
        while drawing:
            longer: Counter[Draws] = Counter()
            for draws, orderings in drawing.items():
                for slot in range(10):
                    longer[*draws[:slot], draws[slot] + 1, *draws[slot + 1 :]] += orderings
            drawing = {}
            for draws, orderings in longer.items():
                total, soft = self._total(draws)
                if rules.dealer_draws(total, soft):
                    drawing[draws] = orderings
                elif total <= 21:
                    found.append((total, sum(draws), draws, orderings))
        found.sort()
        kinds = [stand[:2] for stand in found]
        self.orderings = [float(orderings) for *_, orderings in found]
        self.shapes = [(sum(draws[:_LOW]), drawn) for _, drawn, draws, _ in found]
        self.groups = _runs(kinds)
        self.drawn = [drawn for _, drawn in sorted(set(kinds))]
        self.by_total = _runs([total for total, _ in sorted(set(kinds))])
        self.lows = _Half([draws[:_LOW] for _, _, draws, _ in found])
        self.highs = _Half([draws[_LOW:] for _, _, draws, _ in found])

    def _total(self, draws: Sequence[int]) -> tuple[int, bool]:
        pips = self._up + sum(map(mul, draws, range(1, 11)))
        return self._rules.total(pips, draws[0] + (self._up == 1), dealer=True)

    def draws_on(self, draws: Sequence[int]) -> bool:
        return self._rules.dealer_draws(*self._total(draws))


_stands = lru_cache(maxsize=10)(_Stands)


class _Factors(dict[bytes, tuple[Sequence[Sequence[float]], list[float]]]):
    """By a shoe's counts: each group's factors for one half, and their sum of squares."""

    def __init__(
        self, half: _Half, groups: "itemgetter[Any]", unit: int, weights: Sequence[float] = ()
    ) -> None:
        self._half, self._groups, self._unit, self._weights = half, groups, unit, weights
        self._ways: dict[bytes, list[float]] = {b"": [1.0] * half.count}

    def _ways_to_draw(self, counts: bytes) -> list[float]:
        if counts not in self._ways:
            most, column = self._half.columns[len(counts) - 1]
            falling = [perm(counts[-1], n) / self._unit**n for n in range(most + 1)]
            before = self._ways_to_draw(counts[:-1])
            self._ways[counts] = list(map(mul, before, column(falling)))
        return self._ways[counts]

    def __missing__(self, counts: bytes) -> tuple[Sequence[Sequence[float]], list[float]]:
        if len(self) >= _KEPT:
            self.clear()
        factors = self._half.spread(self._ways_to_draw(counts))
        groups = self._groups(tuple(map(mul, factors, self._weights)) or factors)
        lengths = list(starmap(hypot, groups))
        self[counts] = groups, list(map(mul, lengths, lengths))
        return self[counts]


def _runs(keys: Sequence[object]) -> "itemgetter[Any]":
    """A function that cuts a list wherever these keys change."""
    runs = [list(run) for _, run in groupby(range(len(keys)), keys.__getitem__)]
    return itemgetter(*(slice(run[0], run[-1] + 1) for run in runs))
