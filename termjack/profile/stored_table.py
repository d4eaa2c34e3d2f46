"""A table as it is stored, with any number of seats.

These types are apart from the engine's, so that either can change alone.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from termjack.engine import events
from termjack.engine.cards import Card
from termjack.engine.moves import Move
from termjack.engine.rules import Outcome, Rules
from termjack.engine.seat import Hand, Phase, Round, Seat
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.engine.validate_table import is_valid
from termjack.errors import Refusal
from termjack.store.codec import as_dict, build, field_names
from termjack.store.tables.keys import keys_of
from termjack.store.tables.loading import stored_rules

T = TypeVar("T")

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
    next_stake_cents: int = 0  # a bet that waits for the others'


@dataclass
class _StoredShoe:
    seed: str
    shuffles: int
    reserve: int
    cards: list[Card]


@dataclass
class StoredTable:
    """A table with any number of seats, as a save, a match and the shared table keep it."""

    table: str  # the name of its rules
    rules: dict[str, Any]
    shoe: _StoredShoe
    dealer: list[Card]
    dealt: list[Card]
    seats: list[_StoredSeat]
    events: list[list[Any]]


def _copy(kind: type[T], source: Any, **changes: Any) -> T:
    """Between the engine's record and the stored one: every field that both of them have."""
    shared = {name: value for name, value in as_dict(source).items() if name in field_names(kind)}
    return kind(**shared | changes)


def store_hand(hand: Hand) -> StoredHand:
    return _copy(StoredHand, hand, cards=list(hand.cards))


def store_table(table: Table) -> StoredTable:
    return StoredTable(
        table=table.rules.name,
        rules=keys_of(table.rules),
        shoe=_copy(_StoredShoe, table.shoe),
        dealer=table.dealer,
        dealt=table.dealt,
        seats=[_store_seat(seat) for seat in table.seats.values()],
        events=[[_EVENT_NAMES[type(event)], *vars(event).values()] for event in table.events],
    )


def _store_seat(seat: Seat) -> _StoredSeat:
    hands = list(map(store_hand, seat.round.hands))
    now = _copy(_StoredRound, seat.round, hands=hands)
    return _StoredSeat(seat.number, seat.bankroll, now, seat.next_stake)


def restore_table(stored: StoredTable) -> Table:
    """Raises ValueError unless play can go on from it."""
    table = Table(
        rules=_rules(stored.table, json.dumps(stored.rules)),
        shoe=_copy(Shoe, stored.shoe),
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
    split, surrendered = (move in seat.round.moves for move in (Move.SPLIT, Move.SURRENDER))
    hands = [_copy(Hand, h, from_split=split, surrendered=surrendered) for h in seat.round.hands]
    now = _copy(Round, seat.round, hands=hands)
    return Seat(seat.number, seat.bankroll_cents, now, seat.next_stake_cents)


def _restore_event(stored: list[Any]) -> events.Event:
    match stored:
        case [str(name), *values] if name in _EVENTS:
            return build(_EVENTS[name], dict(zip(field_names(_EVENTS[name]), values, strict=True)))
    raise ValueError("an event is wrong")
