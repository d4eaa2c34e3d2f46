"""The test of a poor move: both the chart and the cards left must be against it."""

from typing import NamedTuple

from termjack.coach.values import Odds, odds
from termjack.engine.moves import Move
from termjack.engine.view import View


class Hinted(NamedTuple):
    """The coach's answer. It comes again with the chart's move, if that takes longer."""

    view: View
    odds: Odds
    chart_move: Move | None


class Mistake(NamedTuple):
    view: View
    move: Move
    best: Move
    cost: float  # cents
    odds: Odds


def mistake_in(view: View, move: Move, chart_move: Move | None) -> Mistake | None:
    if move is chart_move:
        return None
    worth = odds(view)
    cost = worth.loss(move) * view.hand.stake_cents
    return Mistake(view=view, move=move, best=worth.best, cost=cost, odds=worth) if cost else None
