"""What the table shows without a hint: the hand as it stands, and after one more card."""

from dataclasses import replace
from typing import NamedTuple

from termjack.coach.own_deck.dealer import TOTALS, endings
from termjack.engine.cards import RANKS, Card, counts_by_value
from termjack.engine.deck_rules import RESULTS
from termjack.engine.measures import Win
from termjack.engine.moves import Move
from termjack.engine.own_deck import rules_of
from termjack.engine.seat import Hand, Stash
from termjack.engine.view import View


class Prospect(NamedTuple):
    """Of a hand that draws no more."""

    wins: float  # the chance
    pays: int  # on average, if it wins
    varies: bool  # with the dealer's total, or with the card
    finishes: float  # the chance of meeting what is needed, with any hand before it
    useful: float  # the average cents, without any surplus
    likeliest: Win


class Draw(NamedTuple):
    """What one more card of a value would make of the hand."""

    value: int
    left: int
    hand: Hand
    then: Prospect  # where the stash would catch it, of the hand without it
    busts: bool
    is_caught: bool
    must_hit: bool  # and so `then` is not to be had


def _cents_by_total(
    view: View, hand: Hand, index: int, stash: Stash
) -> list[tuple[bool, int, Win]]:
    """For each of the dealer's totals: whether the hand wins, and what it is paid."""
    rules = rules_of(view)
    win = rules.win_of(hand, index, stash)
    fate = rules.natural(hand.cards, hand.from_split) or rules.fate(
        rules.score(hand.cards)[0], len(hand.cards)
    )
    found = []
    for his in TOTALS:
        ended = win if fate else win._replace(dealer=his)
        outcome = rules.outcome(fate, win.total, his, False)
        found.append((RESULTS[outcome] == "win", rules.paid(outcome, ended).cents, ended))
    return found


def standing(
    view: View, need: int, hand: Hand | None = None, stash: Stash | None = None
) -> Prospect:
    """Of the active hand, or of another in its place."""
    stash = stash or view.stash
    own = _cents_by_total(view, hand or view.hand, view.active, stash)
    earlier = [0] * len(TOTALS)
    if view.active:
        earlier = [cents for _, cents, _ in _cents_by_total(view, view.hands[0], 0, stash)]
    ends = [
        (p, *each, more)
        for p, each, more in zip(endings(view.dealer), own, earlier, strict=True)
        if p
    ]
    won = [(chance, cents, win) for chance, is_won, cents, win, _ in ends if is_won]
    wins = sum(chance for chance, _, _ in won)
    return Prospect(
        wins=wins,
        pays=int(round(sum(chance * cents for chance, cents, _ in won) / (wins or 1), -2)),
        varies=len({cents for _, cents, _ in won}) > 1,
        finishes=sum(chance for chance, _, cents, _, more in ends if cents + more >= need),
        useful=sum(chance * min(cents + more, need) for chance, _, cents, _, more in ends),
        likeliest=max(won, key=lambda end: end[0])[2] if won else own[0][2],
    )


def why_not_stand(view: View, hand: Hand) -> str | None:
    rules, size = rules_of(view), len(hand.cards)
    total = rules.score(hand.cards)[0]
    return None if rules.fate(total, size) else rules.why_not(Move.STAND, total, size)


def _with(hand: Hand, card: Card) -> Hand:
    return replace(hand, cards=[*hand.cards, card])


def draws(view: View, need: int, move: Move = Move.HIT) -> list[Draw]:
    """For a hit or a double. From aces to tens, whether or not any are left."""
    found, rules, held = [], rules_of(view), view.hand
    if move is Move.DOUBLE:
        held = replace(held, stake_cents=2 * held.stake_cents)
    for value, count in enumerate(counts_by_value(view.unseen), 1):
        hand, stash = _with(held, card := f"{RANKS[value - 1]}H"), view.stash
        busts = rules.busts(hand.cards)
        if is_caught := busts and not stash.card and rules.catches(move):
            hand, stash = held, replace(stash, card=card, is_new=True)
        must_hit = move is Move.HIT and bool(why_not_stand(view, hand))
        then = standing(view, need, hand, stash)
        found.append(Draw(value, count, hand, then, busts and not is_caught, is_caught, must_hit))
    return found


def one_more_card(view: View, need: int, move: Move) -> Prospect:
    """By a double, or by a hit and then standing."""
    ways = [(d.left / len(view.unseen), d.then) for d in draws(view, need, move) if d.left]
    won = [(chance * then.wins, then) for chance, then in ways if then.wins]
    wins = sum(chance for chance, _ in won)
    return Prospect(
        wins=wins,
        pays=int(round(sum(chance * then.pays for chance, then in won) / (wins or 1), -2)),
        varies=len({then.pays for _, then in won}) > 1 or any(then.varies for _, then in won),
        finishes=sum(chance * then.finishes for chance, then in ways),
        useful=sum(chance * then.useful for chance, then in ways),
        likeliest=max(won or ways, key=lambda way: way[0])[1].likeliest,
    )


def after_popping(view: View) -> tuple[Hand, Stash]:
    stash = view.stash
    assert stash.card
    into = stash.popped_into if stash.is_new else view.active
    return _with(view.hand, stash.card), Stash(popped_into=into)


def after_stashing(view: View) -> tuple[Hand, Stash]:
    *cards, card = view.hand.cards
    return replace(view.hand, cards=cards), replace(view.stash, card=card, is_new=True)


def of_moves(view: View, need: int) -> dict[Move, Prospect]:
    """For each legal move that settles the hand's cards, if the hand then stands."""
    found: dict[Move, Prospect] = {}
    for move in view.legal:
        if move is Move.STAND:
            found[move] = standing(view, need)
        elif move is Move.DOUBLE:
            found[move] = one_more_card(view, need, move)
        elif move in (Move.POP, Move.STASH):
            hand, stash = (after_popping if move is Move.POP else after_stashing)(view)
            if not why_not_stand(view, hand):
                found[move] = standing(view, need, hand, stash)
    return found
