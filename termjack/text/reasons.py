"""One plain reason for a move, from the hand's own figures and this table's rules."""

from termjack.coach.values import Odds
from termjack.engine.cards import PIPS
from termjack.engine.moves import ANSWERS, Move
from termjack.engine.rules import ratio
from termjack.engine.view import View
from termjack.text.layout import rank

_DEALER_STANDS = 17
_OFTEN = 0.3  # for the dealer to bust
_DOING = {
    Move.HIT: "Hitting",
    Move.STAND: "Standing",
    Move.DOUBLE: "Doubling",
    Move.SPLIT: "Splitting",
    Move.SURRENDER: "Surrender",
}


def reason(view: View, odds: Odds, made: Move | None = None) -> str:
    """Why the best move beats the one that was `made`, or else the next best."""
    best = odds.best
    if view.phase == "surrender":
        return _before_the_peek(odds)
    if best in ANSWERS:
        chance = odds.chances["dealer_blackjack"]
        return f"Insurance needs a 1 in 3 chance of a blackjack, and there is {chance:.1%}."
    if made:
        return _against(view, odds, made)

    others = sorted(set(odds.values) - {best}, key=lambda move: -odds.values[move])
    rival = next(iter(others), None)
    if Move.SURRENDER in (best, rival) and odds.values[best] < 0:
        return _beside_surrender(odds)
    if best is Move.SPLIT:
        return _for_splitting(view, odds)
    if best is Move.DOUBLE:
        return f"{_one_card(odds)}, and the dealer busts {_dealer_busts(odds)} of the time."
    if rival in (Move.DOUBLE, Move.SPLIT):
        return _against_raising(view, odds, rival)
    return _for_hitting(view, odds) if best is Move.HIT else _for_standing(view, odds)


def _against(view: View, odds: Odds, made: Move) -> str:
    """It names the move that was made, and no third one."""
    best = odds.best
    if made is Move.SURRENDER:
        return _beside_surrender(odds)
    if (made, best) == (Move.HIT, Move.STAND):
        return _for_standing(view, odds)
    if (made, best) == (Move.STAND, Move.HIT):
        return _for_hitting(view, odds)
    if made in (Move.DOUBLE, Move.SPLIT) and best in (Move.HIT, Move.STAND):
        return _against_raising(view, odds, made)
    own, better = _outcome(odds.values[made]), _outcome(odds.values[best])
    return f"{_DOING[made]} {own} of the stake on average. {_DOING[best]} {better}."


def _outcome(value: float) -> str:
    return f"{'wins' if value > 0 else 'loses'} {abs(value):.1%}".replace(".0%", "%")


def _beside_surrender(odds: Odds) -> str:
    playing_on = max(value for move, value in odds.values.items() if move is not Move.SURRENDER)
    return f"Played on, this {_outcome(playing_on)} of the stake. Surrender loses 50%."


def _before_the_peek(odds: Odds) -> str:
    value, chance = odds.values[Move.DECLINE], odds.chances["dealer_blackjack"]
    return f"Played on, this {_outcome(value)} of the stake, counting his blackjack ({chance:.0%})."


def _dealer_busts(odds: Odds) -> str:
    return f"{odds.chances['dealer_busts']:.0%}"


def _one_card(odds: Odds) -> str:
    return f"{odds.outlook.one_card_makes:.0%} of cards make this 17 to 21"


def _standing(view: View, odds: Odds, only: str = "") -> str:
    total = view.rules.score(view.hand.cards)[0]
    return f"Standing on {total} wins {only}{odds.outlook.standing_wins:.0%} of the time"


def _for_hitting(view: View, odds: Odds) -> str:
    rules, cards, busts = view.rules, view.hand.cards, odds.chances["bust_on_hit"]
    if rules.charlie_pays and len(cards) == rules.charlie_cards - 1:
        return (
            f"Unlike standing, a hit makes a Charlie {1 - busts:.0%} of the time, "
            f"and pays {ratio(rules.charlie_pays)}."
        )
    if busts < 1e-9:
        return f"{_standing(view, odds, 'only ')}, and no card can bust you."
    if rules.score(cards)[0] < _DEALER_STANDS:
        return f"{_standing(view, odds, 'only ')}: when the dealer busts."
    ties = ", since ties lose here" if rules.ties == "dealer" else ""
    return f"{_standing(view, odds, 'only ')}{ties}."


def _for_standing(view: View, odds: Odds) -> str:
    busts = odds.chances.get("bust_on_hit", 0)
    if busts < 1e-9:
        return f"{_standing(view, odds)}, and a hit may well lower it."
    if view.rules.score(view.hand.cards)[0] < _DEALER_STANDS:
        return f"A hit busts {busts:.0%} of the time, and the dealer busts {_dealer_busts(odds)}."
    return f"{_standing(view, odds)}, and a hit busts {busts:.0%}."


def _for_splitting(view: View, odds: Odds) -> str:
    card = view.hand.cards[0]
    if PIPS[card] == 1:
        tens = sum(PIPS[unseen] == 10 for unseen in view.unseen) / len(view.unseen)
        return f"Apart, each ace makes 21 with {tens:.0%} of the cards left."
    if odds.values[Move.SPLIT] > 0 and odds.chances["dealer_busts"] < _OFTEN:
        return f"Apart, each {rank(card)} wins more than it loses."
    if odds.values[Move.SPLIT] > 0:
        busts = _dealer_busts(odds)
        return f"Each {rank(card)} starts ahead of a dealer who busts {busts} of the time."
    return f"{_standing(view, odds, 'only ')}. Two hands lose less."


def _against_raising(view: View, odds: Odds, rival: Move) -> str:
    if late := odds.outlook.late_blackjack:
        return f"The dealer has not peeked: a blackjack ({late:.0%}) takes a {rival}'s stake too."
    if rival is Move.DOUBLE and odds.best is Move.HIT:
        return f"{_one_card(odds)}, and a double cannot draw again."
    if rival is Move.DOUBLE and (busts := odds.chances.get("bust_on_hit", 0)):
        return f"A double busts {busts:.0%} of the time, at twice the stake."
    if odds.best is Move.STAND:
        return f"{_standing(view, odds)}: too good to risk on a {rival}."
    return f"The dealer busts only {_dealer_busts(odds)} of the time: too seldom to split."
