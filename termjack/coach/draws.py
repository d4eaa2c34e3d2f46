"""Rough chances from the unseen cards, for explaining a move. They take no account of a peek."""

from collections.abc import Sequence

from termjack.coach.dealer import TOTALS
from termjack.engine.cards import counts_by_value
from termjack.engine.view import View


def reaches_a_charlie(view: View) -> float:
    """For a player who hits until then, or busts."""
    pips = sum(value * count for value, count in enumerate(counts_by_value(view.hand.cards), 1))
    wanted = view.rules.charlie_cards - len(view.hand.cards)
    return _fits(counts_by_value(view.unseen), 21 - pips, wanted)


def _fits(counts: Sequence[int], room: int, cards: int) -> float:
    """The chance that so many cards come to no more than this many pips."""
    if not cards:
        return 1
    ways = 0.0
    for value, count in enumerate(counts[:room], 1):
        if count:
            left = [n - 1 if other == value else n for other, n in enumerate(counts, 1)]
            ways += count * _fits(left, room - value, cards - 1)
    return ways / sum(counts)


def split_starts_well(view: View) -> float:
    """That a split hand's second card makes 17 or more, or a total from 9 to 11."""
    totals = (view.rules.score([view.hand.cards[0], card])[0] for card in view.unseen)
    return sum(total >= TOTALS[0] or 9 <= total <= 11 for total in totals) / len(view.unseen)
