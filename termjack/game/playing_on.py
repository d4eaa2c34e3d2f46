"""A playing move, made while early surrender is on offer, says no to it and needs no second key."""

from collections.abc import Callable

from termjack.coach.position import posed
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.seat import Phase
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.updates import Moved, Update


def plays_on(phase: Phase, move: Move) -> bool:
    return phase == "surrender" and move in (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)


def play_on(view: View, move: Move, make: Callable[[Move], list[Update]]) -> list[Update]:
    """The move is dropped if the peek ends the round, or has yet to wait for other players."""
    hand = view.hand
    if reason := posed(view.rules, hand.cards, view.dealer[0]).why_not(move):
        raise Refusal(reason)
    if move in (Move.DOUBLE, Move.SPLIT) and hand.stake_cents > view.bankroll:
        raise Refusal(f"You need another {dollars(hand.stake_cents)} to {move}")
    declined, *between = make(Move.DECLINE)
    assert isinstance(declined, Moved)
    if move not in declined.view.legal:
        return [declined, *between]
    made, *after = make(move)
    assert isinstance(made, Moved)
    return [made._replace(before=view, steps=declined.steps + made.steps), *between, *after]
