"""What a split is worth.

Each hand is played best on its own cards, knowing only that the pair is gone. The order of the
deal then makes no difference, so one split is two separate hands. Resplits turn on how many second
cards are "twins", which make a pair again, and reduce to one hand with 0 to 4 more twins gone.
"""

from collections import Counter
from functools import cache

from termjack.coach.solver import Solver
from termjack.engine.cards import Card

_DRAWN = ""  # as a hand's first card: a twin yet to be drawn
_CLEARLY = 0.1  # a pair that is this much better kept than split is never resplit


def split_profit(solver: Solver, pair: list[Card], unseen: Counter[Card], room: int) -> float:
    """The profit, weighed by `live`, with room at the table for this many more hands."""
    rules = solver.rules
    twins = Counter({card: n for card, n in unseen.items() if rules.is_pair(pair[0], card)})
    twin_order = [card for card, n in twins.most_common() for _ in range(n)]
    full = solver.pack(unseen)

    @cache
    def plan(first: Card, second: Card) -> str:
        hand = solver.holding([first, second], split=True)
        moves = ["stand"]
        if rules.split_plays_on(first) and not hand.must_stand:
            moves.append("hit")
            if rules.double_after_split and rules.may_double(hand.total, hand.soft):
                moves.append("double")
        shoe = full - solver.pack({second: 1})
        return max(moves, key=lambda move: solver.profit(move, hand, shoe))

    @cache
    def hand_profit(first: Card, no_twin: bool, drawn: int, others: int) -> float:
        """One hand's profit, times the chance of a given run of second cards elsewhere.

        That run has `drawn` twins and `others` that are not. With `no_twin`, this hand counts
        only when its own second card is not a twin either.
        """
        if drawn > len(twin_order):
            return 0.0
        if others:  # "not a twin" is any card, less a twin
            anything = hand_profit(first, no_twin, drawn, others - 1)
            return anything - hand_profit(first, no_twin, drawn + 1, others - 1)
        if first == _DRAWN:
            profits = (n * hand_profit(twin, no_twin, drawn, 0) for twin, n in twins.items())
            return sum(profits) / len(twin_order)
        gone = Counter(twin_order[:drawn])
        left, missing, profit = unseen - gone, solver.pack(gone), 0.0
        for second, count in left.items():
            if not (no_twin and second in twins):
                hand = solver.holding([first, second], split=True)
                shoe = full - missing - solver.pack({second: 1})
                profit += count * solver.profit(plan(first, second), hand, shoe, missing)
        for already in range(drawn):
            profit *= (len(twin_order) - already) / (unseen.total() - already)
        return profit / (left.total() or 1)

    def deal(done: list[Card], waiting: list[Card], resplits: int) -> float:
        """Sum over the runs of second cards that are still to come. Hands go by first card."""
        drawn = len(done) + len(waiting) - 2
        if waiting and drawn < resplits:
            no_twin = deal([*done, waiting[0]], waiting[1:], resplits)
            return no_twin + deal(done, [waiting[0], _DRAWN, *waiting[1:]], resplits)
        return sum(hand_profit(first, True, drawn, len(done) - 1) for first in done) + sum(
            hand_profit(first, False, drawn, len(done)) for first in waiting
        )

    once = deal([], pair, 0)
    if room == 1 or not twins or not rules.may_resplit(pair[0]):
        return once
    twin = twin_order[0]
    kept = solver.holding([pair[0], twin], split=True)
    if once < solver.profit(plan(pair[0], twin), kept, full - solver.pack({twin: 1})) - _CLEARLY:
        return once
    return max(deal([], pair, resplits) for resplits in range(room))
