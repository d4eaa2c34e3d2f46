"""A last hand that was never dealt, for the odds command."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.coach.match.field import Reading
from termjack.coach.match.moves import MoveChances, move_chances
from termjack.engine.match import HANDS, LEAST_BET, MOST_BET, MatchView
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import Move
from termjack.engine.seat import Hand
from termjack.engine.table import MOST_SEATS
from termjack.engine.view import Neighbour, View
from termjack.errors import Refusal


class Finished(NamedTuple):
    """A rival who has played."""

    chips: int  # before the bet
    stake: int  # with any double
    cards: Sequence[str]


def _check(option: str, chips: int, stake: int, most: int) -> None:
    if stake % DOLLAR or not LEAST_BET <= stake <= most:
        limits = f"{dollars(LEAST_BET)} to {dollars(most)}"
        raise Refusal(f"{option}: {dollars(stake)} is not a stake; give whole dollars, {limits}")
    if stake > chips:
        raise Refusal(
            f"{option}: a stack of {dollars(chips)} cannot stake {dollars(stake)}; "
            "give the stack from before the bet"
        )


def last_hand_chances(view: View, chips: int, bet: int, rivals: Sequence[Finished]) -> MoveChances:
    """For the moves that the stack can pay for. The view has the rivals' cards out of its shoe."""
    if len(rivals) >= MOST_SEATS:
        raise Refusal(f"--rival: a match has at most {MOST_SEATS - 1} rivals; give fewer")
    _check("--bet", chips, bet, MOST_BET)
    others = []
    for seat, rival in enumerate(rivals, 1):
        _check("--rival", rival.chips, rival.stake, 2 * MOST_BET)
        cards = [card if card[1:] else card + "H" for card in rival.cards]
        if view.rules.score(cards[:-1])[0] > 21:
            raise Refusal("--rival: a hand ends when it busts; leave out the cards after that")
        others.append(Neighbour(seat, "wait", [Hand(cards, rival.stake)], 0, 0))
    dear = (Move.DOUBLE, Move.SPLIT) if 2 * bet > chips else ()
    seen = MatchView(
        view=view._replace(
            hands=[Hand(view.hand.cards, bet)],
            legal=[move for move in view.legal if move not in dear],
            neighbours=others,
        ),
        hand=HANDS,
        order=(*(other.seat for other in others), view.seat),
        turn=view.seat,
        chips=(chips, *(rival.chips for rival in rivals)),
        bets=(bet, *(rival.stake for rival in rivals)),
        log=(),
    )
    return move_chances(seen, [Reading()] * len(seen.order), exact=True)
