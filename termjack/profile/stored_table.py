"""A table as it is stored, with any number of seats.

These types are apart from the engine's, so that either can change alone.
"""

import json
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from termjack.engine import events
from termjack.engine.cards import Card
from termjack.engine.moves import Move
from termjack.engine.rules import Outcome, Rules
from termjack.engine.seat import Hand, Phase, Round, Seat
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.engine.validate_table import is_valid
from termjack.errors import Refusal
from termjack.store.codec import build
from termjack.store.tables.keys import keys_of
from termjack.store.tables.loading import stored_rules

# An event is stored as a list: its name here, and then its fields.
_EVENTS: dict[str, type[events.Event]] = {
    "stake": events.Staked,
    "card": events.Dealt,
    "dealer": events.DealerDealt,
    "peek": events.Peeked,
    "raise": events.Raised,
    "surrender": events.Surrendered,
    "reveal": events.Revealed,
    "insurance": events.InsuranceSettled,
    "settle": events.Settled,
    "shuffle": events.Shuffled,
}
_EVENT_NAMES = {kind: name for name, kind in _EVENTS.items()}


@dataclass
class StoredHand:
    cards: list[Card]
    stake_cents: int
    outcome: Outcome | None
    net_cents: int


@dataclass
class _StoredRound:
    """One seat's part in the open round or, in the bet phase, in the one that has just ended."""

    phase: Phase
    stake_cents: int  # the opening stake
    hands: list[StoredHand]
    active: int
    insurance_cents: int
    insurance_net_cents: int
    moves: list[Move]


@dataclass
class _StoredSeat:
    number: int
    bankroll_cents: int
    round: _StoredRound


@dataclass
class _StoredShoe:
    seed: str
    shuffles: int
    reserve: int
    cards: list[Card]


@dataclass
class StoredTable:
    table: str  # the name of its rules
    rules: dict[str, Any]
    shoe: _StoredShoe
    dealer: list[Card]
    dealt: list[Card]
    seats: list[_StoredSeat]
    events: list[list[Any]]


def store_hand(hand: Hand) -> StoredHand:
    return StoredHand(list(hand.cards), hand.stake_cents, hand.outcome, hand.net_cents)


def store_table(table: Table) -> StoredTable:
    shoe = table.shoe
    return StoredTable(
        table=table.rules.name,
        rules=keys_of(table.rules),
        shoe=_StoredShoe(shoe.seed, shoe.shuffles, shoe.reserve, shoe.cards),
        dealer=table.dealer,
        dealt=table.dealt,
        seats=[_store_seat(seat) for seat in table.seats.values()],
        events=[[_EVENT_NAMES[type(event)], *vars(event).values()] for event in table.events],
    )


def _store_seat(seat: Seat) -> _StoredSeat:
    now = seat.round
    stored = _StoredRound(
        phase=now.phase,
        stake_cents=now.stake_cents,
        hands=[store_hand(hand) for hand in now.hands],
        active=now.active,
        insurance_cents=now.insurance_cents,
        insurance_net_cents=now.insurance_net_cents,
        moves=now.moves,
    )
    return _StoredSeat(seat.number, seat.bankroll, stored)


def restore_table(stored: StoredTable) -> Table:
    """Raises ValueError unless play can go on from it."""
    shoe = stored.shoe
    table = Table(
        rules=_rules(stored.table, json.dumps(stored.rules)),
        shoe=Shoe(shoe.seed, shoe.shuffles, shoe.reserve, shoe.cards),
        seats={seat.number: _restore_seat(seat) for seat in stored.seats},
        dealer=stored.dealer,
        dealt=stored.dealt,
        is_open=any(seat.round.phase != "bet" for seat in stored.seats),
        events=[_restore_event(event) for event in stored.events],
    )
    if not is_valid(table):
        raise ValueError("the cards and stakes do not add up")
    return table


@lru_cache(maxsize=2)
def _rules(name: str, keys: str) -> Rules:
    """They are the same at nearly every reading of the shared table, and slow to check."""
    try:
        return stored_rules(name, json.loads(keys))
    except Refusal as error:
        raise ValueError(str(error)) from None


def _restore_seat(seat: _StoredSeat) -> Seat:
    stored = seat.round
    hands = [
        Hand(
            cards=hand.cards,
            stake_cents=hand.stake_cents,
            from_split=Move.SPLIT in stored.moves,
            surrendered=Move.SURRENDER in stored.moves,
            outcome=hand.outcome,
            net_cents=hand.net_cents,
        )
        for hand in stored.hands
    ]
    now = Round(
        phase=stored.phase,
        stake_cents=stored.stake_cents,
        hands=hands,
        active=stored.active,
        insurance_cents=stored.insurance_cents,
        insurance_net_cents=stored.insurance_net_cents,
        moves=stored.moves,
    )
    return Seat(seat.number, seat.bankroll_cents, now)


def _restore_event(stored: list[Any]) -> events.Event:
    match stored:
        case [str(name), *values] if name in _EVENTS:
            names = [field.name for field in fields(_EVENTS[name])]
            return build(_EVENTS[name], dict(zip(names, values, strict=True)))
    raise ValueError("an event is wrong")
