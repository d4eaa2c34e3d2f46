"""The other players' prospects in this hand, and from them the chance that a stack wins the match.

On the last hand that is the chance of being the largest. Before it, each stack that stays in is
given a weight, and wins in proportion to it. A weight is a power of the stack, and more for a
better player. `python -m tests.benchmark.fit_match` fits both numbers to simulated matches.
"""

from collections.abc import Callable, Sequence
from math import exp
from operator import add, mul
from typing import NamedTuple

from termjack.coach.match.prospects import Prospect
from termjack.coach.match.search import ENDS, ByEnd
from termjack.engine.match import HANDS, LEAST_BET, OLD_HANDS, STACK, MatchView, is_knockout

# After each hand from the first: the power, and how much a point of skill counts.
WEIGHTS = {
    HANDS: ((2.05, 0.49), (2.12, 0.39), (2.39, 0.37), (2.7, 0.3), (3.45, 0.22)),
    OLD_HANDS: (
        (1.74, 0.57), (1.95, 0.55), (2.1, 0.53), (2.14, 0.51), (2.22, 0.51), (2.21, 0.42),
        (2.5, 0.38), (2.77, 0.35), (2.8, 0.32), (3.2, 0.28), (3.93, 0.26),
    ),
}  # fmt: skip


class Reading(NamedTuple):
    """What is known of a player's play."""

    skill: float = 0  # 0 is as good as the coach, and -1 careless
    habit: Callable[[MatchView, int], int] | None = None  # the bet that it would make at its seat
    is_wary: bool = False  # of all-out answers on the last hand; the coach is, and no rival


class Field:
    """One player's rivals. Skills are relative to that player's own."""

    def __init__(
        self, seen: MatchView, stacks: Sequence[Prospect], skills: Sequence[float]
    ) -> None:
        self._stacks, self._is_last = stacks, seen.is_last
        self._is_knockout = is_knockout(seen.hand, seen.hands, len(stacks) + 1)
        self._known: dict[float, ByEnd] = {}
        if not self._is_last:
            self._power, skill_counts = WEIGHTS[seen.hands][seen.hand - 1]
            weights = [
                self._mean_weights(stack, exp(skill * skill_counts))
                for stack, skill in zip(stacks, skills, strict=True)
            ]
            # Whoever goes out is most likely the lightest.
            self._against = [
                sum(each) - (min(each) if self._is_knockout else 0)
                for each in zip(*weights, strict=True)
            ]

    def chances(self, stack: float) -> ByEnd:
        """Of winning the match, for one who ends this hand with this stack."""
        if stack not in self._known:
            self._known[stack] = self._largest(stack) if self._is_last else self._later(stack)
        return self._known[stack]

    def _weight(self, stack: float) -> float:
        return float((stack / STACK) ** self._power) if stack >= LEAST_BET else 0.0

    def _mean_weights(self, stack: Prospect, factor: float) -> list[float]:
        weights = [factor * self._weight(amount) for amount in stack]
        return [sum(map(mul, weights, chances)) for chances in zip(*stack.values(), strict=True)]

    def _later(self, stack: float) -> ByEnd:
        if not (own := self._weight(stack)):
            return (0.0,) * ENDS
        shares = [own / (own + others) for others in self._against]
        if not self._is_knockout:
            return shares
        all_above = [1.0] * ENDS
        for rival in self._stacks:
            above = _chances_of([chances for amount, chances in rival.items() if amount > stack])
            all_above = list(map(mul, all_above, above))
        return [share * (1 - out) for share, out in zip(shares, all_above, strict=True)]

    def _largest(self, stack: float) -> ByEnd:
        """A tie among k players counts 1/k."""
        tied_with = [[1.0] * ENDS]  # by how many are level, where the rest are below
        for rival in self._stacks:
            below = _chances_of([chances for amount, chances in rival.items() if amount < stack])
            fewer, tied_with = tied_with, [list(map(mul, ways, below)) for ways in tied_with]
            if level := rival.get(stack):
                tied_with.append([0.0] * ENDS)
                for count, ways in enumerate(fewer, 1):
                    tied_with[count] = list(map(add, tied_with[count], map(mul, ways, level)))
        if len(tied_with) == 1:
            return tied_with[0]
        return [
            sum(chance / tied for tied, chance in enumerate(ways, 1))
            for ways in zip(*tied_with, strict=True)
        ]


def _chances_of(cases: list[ByEnd]) -> ByEnd:
    return list(map(sum, zip(*cases, strict=True))) if cases else (0.0,) * ENDS
