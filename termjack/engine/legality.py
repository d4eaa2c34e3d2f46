"""The one check of what is legal. Each function gives the reason against a move, or None."""

from termjack.engine.cards import Card
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import ANSWERS, PLAYS, Bet, Move
from termjack.engine.rules import Rules, span
from termjack.engine.seat import Hand, Round, Seat


def why_not(rules: Rules, seat: Seat, move: Move | Bet, dealer: list[Card]) -> str | None:
    match seat.round.phase:
        case "play" if move in PLAYS:
            return _why_not_play(rules, seat, move, dealer[0])
        case "bet" if isinstance(move, Bet):
            return _why_not_bet(rules, seat, move.cents)
        case "insurance":
            return None if move in ANSWERS else "Insurance comes first: yes or no?"
        case "surrender" if move in (Move.SURRENDER, Move.DECLINE):
            return None
        case "surrender":
            return "The dealer waits to peek: surrender, or play on?"
        case _ if move in ANSWERS:
            return "Insurance is not on offer now"
        case "play":
            return "Finish this round first"
        case "wait":
            return "The others are still playing"
        case _ if move is Move.SHUFFLE:
            return None if rules.shuffle_on_request else "This table shuffles by itself"
        case _ if move is Move.REBUY:
            return None if seat.bankroll < DOLLAR else "A rebuy needs a bankroll under $1"
        case _:
            return "Place a bet first"


def _why_not_bet(rules: Rules, seat: Seat, stake: int) -> str | None:
    if DOLLAR <= seat.bankroll < rules.least_stake:
        least = dollars(rules.least_stake)
        return f"The bankroll is under this table's {least} minimum; the built-in tables take $1"
    if 0 < stake < rules.least_stake and not stake % DOLLAR:
        return f"The least you can stake is {dollars(rules.least_stake)}"
    if stake < rules.least_stake or stake % DOLLAR:
        return f"A stake is whole dollars, from {dollars(rules.least_stake)}"
    if stake > seat.bankroll:
        return f"The bankroll is too small for a stake of {dollars(stake)}"
    if stake > rules.most_stake:
        return f"The most you can stake is {dollars(rules.most_stake)}"
    return None


def _why_not_play(rules: Rules, seat: Seat, move: Move | Bet, up: Card) -> str | None:
    hands = seat.round.hands
    hand = hands[seat.round.active]
    match move:
        case Move.STAND:
            return None
        case Move.HIT:
            return _why_not_draw(rules, hand)
        case Move.DOUBLE:
            return why_not_double(rules, hand) or _why_not_pay(seat, hand, move)
        case Move.SPLIT:
            return why_not_split(rules, hand, len(hands)) or _why_not_pay(seat, hand, move)
        case _:
            return _why_not_surrender(rules, seat.round, up)


def _why_not_draw(rules: Rules, hand: Hand) -> str | None:
    if hand.from_split and not rules.split_plays_on(hand.cards[0]):
        return "Split aces get one card each"
    return None


def why_not_double(rules: Rules, hand: Hand) -> str | None:
    if reason := _why_not_draw(rules, hand):
        return reason
    if len(hand.cards) > 2:
        return "Doubling needs a hand of two cards"
    if hand.from_split and not rules.double_after_split:
        return "This table has no doubling after a split"
    if rules.double_on and not rules.may_double(*(score := rules.score(hand.cards))):
        hard = "hard " if score[0] in rules.double_on else ""
        return f"Doubling needs {hard}{span(rules.double_on)}"
    return None


def why_not_split(rules: Rules, hand: Hand, hands_held: int) -> str | None:
    if rules.split_hands == 1:
        return "This table has no splitting"
    if len(hand.cards) > 2 or not rules.is_pair(*hand.cards):
        return f"Splitting needs two cards of the same {rules.split_on}"
    if hands_held >= rules.split_hands:
        return f"This table splits to {rules.split_hands} hands at most"
    if hand.from_split and not rules.may_resplit(hand.cards[0]):
        return "Aces split only once"
    return None


def _why_not_surrender(rules: Rules, now: Round, up: Card) -> str | None:
    hand = now.hands[now.active]
    if not rules.offers_surrender(up):
        return f"This table has no surrender{' against an ace' if rules.surrender else ''}"
    if hand.from_split or len(hand.cards) > 2:
        return "Surrender must be your first move"
    if up in rules.surrender_is_asked and Move.DECLINE in now.moves:
        return "Surrender comes before the peek at this table"
    return None


def _why_not_pay(seat: Seat, hand: Hand, move: Move) -> str | None:
    if hand.stake_cents > seat.bankroll:
        return f"You need another {dollars(hand.stake_cents)} to {move}"
    return None
