"""The chart, or a counter's bets and indices, played through the real engine and shoe."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate

from termjack.coach.counting import TAGS
from termjack.coach.indices import COUNTS, Indices
from termjack.coach.spread import Spread, units_at
from termjack.coach.totals import Totals
from termjack.coach.values import stand_ins
from termjack.engine.cards import DECK, PIPS, Card
from termjack.engine.money import DOLLAR, LIMIT
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.table import FIRST_SEAT, Table

BATCH = 20_000  # rounds; each batch has its own seed, so the number of jobs changes nothing


class ShoeCount:
    """The true count at a table, from running sums that are made once for each shuffle."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._cards: list[Card] | None = None  # a shuffle makes a new list
        self._tags_left: list[int] = []  # by the number of cards left

    def now(self) -> int:
        table, cards = self._table, self._table.shoe.cards
        if cards is not self._cards:
            self._cards = cards
            self._tags_left = list(accumulate(map(TAGS.__getitem__, cards), initial=0))
        unseen, tags = len(cards), self._tags_left[len(cards)]
        if table.is_open:  # the hole card has not been counted
            unseen, tags = unseen + 1, tags + TAGS[table.dealer[1]]
        return -tags * len(DECK) // (unseen or 1)


@cache
def _known_plans(rules: Rules, counting: bool) -> dict[object, dict[int, Move]]:
    """This process's cache of moves by situation, which lasts from one batch to the next."""
    return {}


def _weights(rules: Rules) -> dict[Card, int]:
    """A number for each card, such that the sum of two identifies the hand under these rules."""
    return {card: 4 ** DECK.index(alike) for card, alike in stand_ins(rules).items()}


def play_batch(play: Indices, spread: Spread, seed: int, rounds: int, start: int) -> Totals:
    """With no spread, nothing is counted."""
    rules = replace(play.chart.rules, min_bet=None, max_bet=None)  # a unit is $1
    table = Table.fresh(rules, LIMIT, f"{seed}/{start}")
    seat, known = table.seats[FIRST_SEAT], _known_plans(rules, bool(play.by_worth))
    true_count = ShoeCount(table).now
    bet_at = cache(lambda count: Bet(units_at(spread, count) * DOLLAR))
    bet = unit = Bet(DOLLAR)
    count, lowest, highest = 0, COUNTS[0], COUNTS[-1]
    weights = _weights(rules)
    results: dict[tuple[int, int], int] = defaultdict(int)
    for _ in range(min(BATCH, rounds - start)):
        before = seat.bankroll
        if spread:
            bet = bet_at(true_count())
        table.carry_out(bet if bet.cents else unit)  # a watched round is another player's
        now, up = seat.round, table.dealer[0]
        while now.phase != "bet":
            cards = now.hands[now.active].cards
            size = len(cards)
            held = (
                weights[cards[0]] + weights[cards[1]] if size == 2 else (rules.score(cards), size)
            )
            # All that the legal moves, and so the plan, can depend on.
            spot = (held, PIPS[up], len(now.hands), now.phase)
            if not (plan := known.get(spot)):
                legal = [move for move in table.moves if not table.why_not(move)]
                plan = known[spot] = play.plan(cards, up, legal)
            if spread:
                count = max(lowest, min(true_count(), highest))
            table.carry_out(plan[count])
        results[bet.cents, bet.cents and seat.bankroll - before] += 1
    return Totals(Counter(results))


def batches(
    play: Indices, spread: Spread, rounds: int, seed: int
) -> tuple[Callable[[int], Totals], range]:
    """The work of a simulation, and the tasks to give it, in any process."""
    return partial(play_batch, play, spread, seed, rounds), range(0, rounds, BATCH)
