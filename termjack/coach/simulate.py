"""The chart, played through the real engine and shoe."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from typing import NamedTuple

from termjack.coach.chart import Chart
from termjack.engine.cards import PIPS
from termjack.engine.money import DOLLAR, LIMIT
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.table import FIRST_SEAT, Table

BATCH = 20_000  # rounds; each batch has its own seed, so the number of jobs changes nothing


class Totals(NamedTuple):
    """Sums over rounds at $1, in cents, so that their order does not matter."""

    rounds: int = 0
    net: int = 0
    squares: int = 0

    def plus(self, more: "Totals") -> "Totals":
        return Totals(*(ours + theirs for ours, theirs in zip(self, more, strict=True)))

    @property
    def house_edge(self) -> float:
        return -self.net / self.rounds  # a cent on the dollar is one per cent

    @property
    def standard_error(self) -> float:
        spread = self.squares - self.net**2 / self.rounds
        return sqrt(spread / max(self.rounds - 1, 1) / self.rounds)


@cache
def _known_moves(rules: Rules) -> dict[object, Move]:
    """The chart's answers, as this process has looked them up so far."""
    return {}


def play_batch(chart: Chart, seed: int, rounds: int, start: int) -> Totals:
    rules = replace(chart.rules, min_bet=None, max_bet=None)  # every round is for $1
    rounds = min(BATCH, rounds - start)
    table = Table.fresh(rules, LIMIT, f"{seed}/{start}")
    seat, bet, known = table.seats[FIRST_SEAT], Bet(DOLLAR), _known_moves(rules)
    squares = 0
    for _ in range(rounds):
        before = seat.bankroll
        table.play(bet)
        now = seat.round
        while now.phase != "bet":
            if now.phase == "insurance":
                table.play(Move.DECLINE)
                continue
            cards, up = now.hands[now.active].cards, table.dealer[0]
            # All that the chart's answer can depend on.
            held = (
                cards[0][0] + cards[1][0] if len(cards) == 2 else (rules.score(cards), len(cards))
            )
            spot = (held, PIPS[up], len(now.hands), now.phase)
            if not (move := known.get(spot)):
                legal = [play for play in Move if not table.why_not(play)]
                move = known[spot] = chart.move(cards, up, legal)
            table.play(move)
        squares += (seat.bankroll - before) ** 2
    return Totals(rounds=rounds, net=seat.bankroll - LIMIT, squares=squares)


def batches(chart: Chart, rounds: int, seed: int) -> tuple[Callable[[int], Totals], range]:
    """The work of a simulation, and the tasks to give it, in any process."""
    return partial(play_batch, chart, seed, rounds), range(0, rounds, BATCH)
