"""The best play of one hand, for any payoff that depends on its profit and on the dealer's end."""

from collections.abc import Callable, Iterable, Sequence
from operator import mul
from typing import Protocol

from termjack.coach.dealer import TOTALS
from termjack.coach.solver import Holding, Pack
from termjack.engine.moves import Move

ENDS = len(TOTALS) + 1  # his totals, and then a blackjack
ByEnd = Sequence[float]
Payoff = Callable[[float], ByEnd]  # from a profit in stakes


class Cards(Protocol):
    """A shoe against one upcard: the Solver's real one, or an endless one."""

    def ends(self, shoe: Pack) -> list[float]: ...

    def draws(self, hand: Holding, shoe: Pack) -> list[tuple[float, Holding, Pack]]: ...


def dot(first: ByEnd, second: ByEnd) -> float:
    total: float = sum(map(mul, first, second))
    return total


class Search:
    """Inside, a worth is the gain on losing the stake, so that a bust adds nothing."""

    def __init__(self, cards: Cards, payoff: Payoff) -> None:
        self._cards, self._payoff = cards, payoff
        self._gains: dict[tuple[Holding, int], list[float]] = {}
        self._best: dict[tuple[Holding, Pack], tuple[float, bool]] = {}

    def values(self, hand: Holding, shoe: Pack, moves: Iterable[Move]) -> dict[Move, float]:
        """Each move's expected payoff, given that any peek found nothing. It cannot split."""
        ends = self._cards.ends(shoe)
        live, values = sum(ends), dict[Move, float]()
        for move in moves:
            if move is Move.SURRENDER:
                values[move] = dot(ends, self._payoff(-0.5))
            elif move is Move.DOUBLE:
                draws = self._cards.draws(hand, shoe)
                gain = sum(chance * self._stand(after, left, 2) for chance, after, left in draws)
                values[move] = dot(ends, self._payoff(-2)) + gain
            elif move in (Move.HIT, Move.STAND):
                gain = self._hit(hand, shoe) if move is Move.HIT else self._stand(hand, shoe, 1)
                values[move] = dot(ends, self._payoff(-1)) + gain
        return {move: value / live for move, value in values.items()}

    def hits(self, hand: Holding, shoe: Pack) -> bool:
        return self._choose(hand, shoe)[1]

    def _stand(self, hand: Holding, shoe: Pack, stakes: int) -> float:
        if (gains := self._gains.get((hand, stakes))) is None:
            lost = self._payoff(-stakes)
            gains = self._gains[hand, stakes] = [
                self._payoff(stakes * (back - 1))[end] - lost[end]
                for end, back in enumerate(hand.returns)
            ]
        return dot(gains, self._cards.ends(shoe)) if any(gains) else 0.0

    def _hit(self, hand: Holding, shoe: Pack) -> float:
        draws = self._cards.draws(hand, shoe)
        return sum([chance * self._choose(after, left)[0] for chance, after, left in draws])

    def _choose(self, hand: Holding, shoe: Pack) -> tuple[float, bool]:
        """The better of standing and hitting: its worth, and whether it is the hit."""
        if (best := self._best.get((hand, shoe))) is None:
            best = (-1.0 if hand.must_draw else self._stand(hand, shoe, 1), False)
            if not hand.must_stand and (hit := self._hit(hand, shoe)) > best[0]:
                best = (hit, True)
            self._best[hand, shoe] = best
        return best
