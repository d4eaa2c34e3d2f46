"""What is said of a twist: the cards that are left, and how it changed an answer."""

from termjack.coach.draws import reaches_a_charlie, split_starts_well
from termjack.coach.values import Odds
from termjack.engine.cards import counts_by_value
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.modes.daily.hands import STAKE
from termjack.modes.daily.report import Shift
from termjack.text.layout import NUMBERS, listed, plural

_VALUES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NOTICEABLE = 0.03

_DEALER_BUSTS, _HIT_BUSTS = "The dealer busts", "A hit busts"
_ONE_CARD, _STANDING = "One card makes 17 to 21", "Standing wins"
_BLACKJACK, _SPLIT = "The dealer has blackjack", "A split hand starts on 9, 10, 11 or over 16"
# How much each move gains when a chance rises. A move that is not listed has 0.
_GAINS: dict[str, dict[Move, int]] = {
    _DEALER_BUSTS: {Move.DOUBLE: 2, Move.SPLIT: 2, Move.STAND: 1, Move.SURRENDER: -1},
    _HIT_BUSTS: {Move.HIT: -1, Move.DOUBLE: -1},
    _ONE_CARD: {Move.DOUBLE: 2, Move.HIT: 1},
    _STANDING: {Move.STAND: 1},
    _BLACKJACK: {Move.SURRENDER: 1, Move.DOUBLE: -1, Move.SPLIT: -1},
    _SPLIT: {Move.SPLIT: 1},
}


def unseen_in_words(view: View) -> str:
    counts = zip(_VALUES, counts_by_value(view.unseen), strict=True)
    parts = [plural(count, value) for value, count in counts if count]
    return f"{len(view.unseen)} cards are unseen: {listed(parts)}."


def peek(view: View) -> str:
    """What the dealer's look says of his hole card, which matters with so few cards left."""
    up = view.dealer[0]
    if not any(view.rules.is_dealer_blackjack(up, hole) for hole in view.unseen):
        return ""
    if not view.rules.peeks(up):
        return ""
    hole, shown = ("ten", "ace") if up[0] == "A" else ("ace", "ten")
    return f"The peek found no {hole} under the {shown}."


def shift(found: Shift, view: View) -> str:
    """The best first move in this view and, if it is not the usual one, why."""
    new, old = found.today.best, found.usual.best
    if new is old:
        return f"Best: {new}, as usual."
    verdict = f"Best: {new}. It beats the usual {old} by {_money(found.today.loss(old))}."
    return f"{verdict} {_cause(found, view)}"


def _money(share: float) -> str:
    return dollars(round(abs(share) * STAKE / DOLLAR) * DOLLAR)


def _cause(found: Shift, view: View) -> str:
    """The chance that has changed most in the new move's favour."""
    new, old = found.today.best, found.usual.best
    if view.rules.charlie_pays and new is Move.HIT:
        cards = NUMBERS[view.rules.charlie_cards]
        return f"Hitting on reaches {cards} cards in {reaches_a_charlie(view):.0%} of deals."
    now, was = _chances(found.today, view), _chances(found.usual, found.usual_view)
    support = {}
    for what, gains in _GAINS.items():
        favour = gains.get(new, 0) - gains.get(old, 0)
        support[what] = (now[what] - was[what]) * max(-1, min(favour, 1))
    what = max(support, key=lambda what: round(support[what], 6))
    if support[what] >= _NOTICEABLE:
        return f"{what} in {now[what]:.0%} of deals (usually {was[what]:.0%})."
    return f"Today {_change(found, new)}, and {_change(found, old)}."


def _chances(odds: Odds, view: View) -> dict[str, float]:
    return {
        _DEALER_BUSTS: odds.chances["dealer_busts"],
        _HIT_BUSTS: odds.chances.get("bust_on_hit", 0),
        _ONE_CARD: odds.outlook.one_card_makes,
        _STANDING: odds.outlook.standing_wins,
        _BLACKJACK: odds.outlook.late_blackjack,
        _SPLIT: split_starts_well(view),
    }


def _change(found: Shift, move: Move) -> str:
    change = found.today.values[move] - found.usual.values[move]
    if _money(change) == _money(0):
        return f"a {move} is worth the same"
    return f"a {move} is worth {_money(change)} {'more' if change > 0 else 'less'}"
