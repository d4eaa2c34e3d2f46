"""What a split is worth.

Each hand is played best on its own cards, knowing only that the pair is gone. The order of the
deal then makes no difference, so one split is two separate hands. Resplits turn on how many second
cards are "twins", which make a pair again, and reduce to one hand with 0 to 4 more twins gone.
"""

from collections import Counter
from typing import NamedTuple

from termjack.coach.solver import Solver
from termjack.engine.cards import Card
from termjack.engine.moves import Move

_CLEARLY = 0.1  # a pair that is this much better kept than split is never resplit


class _Start(NamedTuple):
    """A split hand, before its second card."""

    card: Card
    opening: bool = False


_DRAWN = _Start("")  # from a twin yet to be drawn


class Split:
    """Values splitting one pair. Each profit is multiplied by the chance of passing the peek."""

    def __init__(
        self, solver: Solver, pair: list[Card], unseen: Counter[Card], opening: bool = True
    ) -> None:
        """`opening` is whether the pair has the opening stake, which stays with its first card."""
        self._solver, self._rules, self._pair, self._unseen = solver, solver.rules, pair, unseen
        self._opening = opening and solver.rules.original_bets_only  # else it changes nothing
        self._shoe = solver.pack(unseen)
        self._twins = [card for card in unseen.elements() if solver.rules.is_pair(pair[0], card)]
        self._plans: dict[tuple[Card, Card], Move] = {}
        self._hands: dict[tuple[_Start, bool, int], float] = {}

    def profit(self, room: int) -> float:
        """With room at the table for this many more hands."""
        first = _Start(self._pair[0], self._opening)
        starts = [first, _Start(self._pair[1])]
        once = self._deal([], starts, 0)
        if room == 1 or not self._twins or not self._rules.may_resplit(first.card):
            return once
        if once < self._play(first, self._twins[0]) - _CLEARLY:
            return once
        return max(self._deal([], starts, resplits) for resplits in range(room))

    def _deal(self, done: list[_Start], waiting: list[_Start], resplits: int) -> float:
        """The sum over every run of second cards that is still to come."""
        drawn = len(done) + len(waiting) - 2
        if waiting and drawn < resplits:
            no_twin = self._deal([*done, waiting[0]], waiting[1:], resplits)
            return no_twin + self._deal(done, [waiting[0], _DRAWN, *waiting[1:]], resplits)
        finished = sum(self._hand(first, True, drawn, len(done) - 1) for first in done)
        return finished + sum(self._hand(first, False, drawn, len(done)) for first in waiting)

    def _hand(self, first: _Start, no_twin: bool, drawn: int, others: int) -> float:
        """One hand's profit, times the chance of a given run of second cards elsewhere.

        That run has `drawn` twins and `others` that are not. With `no_twin`, this hand counts
        only when its own second card is not a twin either.
        """
        twins = self._twins
        if drawn > len(twins):
            return 0.0
        if others:  # "not a twin" is any card, less a twin
            anything = self._hand(first, no_twin, drawn, others - 1)
            return anything - self._hand(first, no_twin, drawn + 1, others - 1)
        if first == _DRAWN:
            return sum(self._hand(_Start(twin), no_twin, drawn, 0) for twin in twins) / len(twins)
        if (key := (first, no_twin, drawn)) not in self._hands:
            gone = Counter(twins[:drawn])
            left, missing = self._unseen - gone, self._solver.pack(gone)
            seconds = [second for second in left if not (no_twin and second in twins)]
            profit = sum(left[second] * self._play(first, second, missing) for second in seconds)
            for already in range(drawn):
                profit *= (len(twins) - already) / (self._unseen.total() - already)
            self._hands[key] = profit / (left.total() or 1)
        return self._hands[key]

    def _play(self, start: _Start, second: Card, gone: int = 0) -> float:
        """The profit of a split hand that stays whole, played as if no twins were `gone`."""
        solver, rules, first = self._solver, self._rules, start.card
        hand, shoe = solver.holding([first, second], True), self._shoe - solver.pack({second: 1})
        if (first, second) not in self._plans:
            moves = [Move.STAND]
            if rules.split_plays_on(first) and not hand.must_stand:
                moves.append(Move.HIT)
                if rules.double_after_split and rules.may_double(hand.total, hand.soft):
                    moves.append(Move.DOUBLE)
            self._plans[first, second] = max(moves, key=lambda m: solver.profit(m, hand, shoe))
        return solver.profit(self._plans[first, second], hand, shoe - gone, gone, start.opening)
