"""Whether play can go on from a table that came from outside the engine."""

from collections import Counter

from termjack.engine.cards import DECK, HIDDEN
from termjack.engine.events import Dealt, Raised, Settled
from termjack.engine.money import DOLLAR
from termjack.engine.moves import ANSWERS, PLAYS
from termjack.engine.seat import Seat
from termjack.engine.table import Table


def is_valid(table: Table) -> bool:
    return (
        _cards_add_up(table)
        and _events_fit(table)
        and all(
            _money_is_valid(seat) and _round_is_valid(table, seat) for seat in table.seats.values()
        )
    )


def _cards_add_up(table: Table) -> bool:
    hands = [hand for seat in table.seats.values() for hand in seat.round.hands]
    on_table = table.dealer + [card for hand in hands for card in hand.cards]
    in_use = table.shoe.cards + (on_table if table.is_open else [])
    if table.is_open and len(table.dealer) != 2:
        return False
    if hands and len(table.dealer) < 2:
        return False
    return (
        Counter(in_use) <= Counter(table.rules.cards)
        and set(on_table) <= set(DECK)
        and Counter(on_table) <= Counter(table.dealt)  # a seat may have left with its last hand
        and set(table.dealt) <= set(DECK)
        and (not table.is_open or len(on_table) == len(table.dealt))
        and table.shoe.reserve >= 0
    )


def _events_fit(table: Table) -> bool:
    """They show only the round's own cards. A round from an older version lacks its first."""
    cards = Counter(getattr(event, "card", HIDDEN) for event in table.events)
    del cards[HIDDEN]
    return cards <= Counter(table.dealt) and all(
        0 <= event.hand < len(table.seats[event.seat].round.hands)
        for event in table.events
        if isinstance(event, Dealt | Raised | Settled)
        and event.seat in table.seats
        and table.is_open
    )


def _money_is_valid(seat: Seat) -> bool:
    now = seat.round
    whole_stakes = all(hand.stake_cents > 0 and not hand.stake_cents % DOLLAR for hand in now.hands)
    can_pay = 0 <= seat.next_stake <= seat.bankroll and not seat.next_stake % DOLLAR
    return (
        whole_stakes and can_pay and min(seat.bankroll, now.stake_cents, now.insurance_cents) >= 0
    )


def _round_is_valid(table: Table, seat: Seat) -> bool:
    now = seat.round
    if len(now.hands) > table.rules.split_hands or any(len(hand.cards) < 2 for hand in now.hands):
        return False
    if any(hand.from_split for hand in now.hands) != (len(now.hands) > 1):
        return False
    if not set(now.moves) <= {*PLAYS, *ANSWERS}:
        return False
    if now.phase == "bet":
        return now.active == 0 and all(hand.outcome for hand in now.hands)
    if any(hand.outcome for hand in now.hands):
        return False
    if now.phase == "wait":
        return True
    if not 0 <= now.active < len(now.hands):
        return False
    _, fate = table.standing(now.hands[now.active])
    return now.phase == "insurance" or fate is None
