"""The shared table as it is stored."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from termjack.engine.cards import Card
from termjack.engine.rules import SHARED, Rules
from termjack.engine.seat import Seat
from termjack.engine.table import MOST_SEATS, Table
from termjack.engine.validate_table import is_valid
from termjack.errors import Refusal
from termjack.game.shared.room import Guest, Room
from termjack.profile.migrations import FORMAT
from termjack.profile.stored_table import (
    StoredPlay,
    StoredShoe,
    restore_round,
    restore_shoe,
    store_play,
    store_shoe,
)
from termjack.store.codec import build, encode
from termjack.store.tables.keys import keys_of
from termjack.store.tables.loading import stored_rules


@dataclass
class _StoredSeat:
    number: int
    bankroll_cents: int
    round: StoredPlay


@dataclass
class _StoredRoom:
    format: int
    rules: dict[str, Any]
    shoe: StoredShoe
    dealer: list[Card]
    dealt: list[Card]
    is_open: bool
    seats: list[_StoredSeat]
    guests: list[Guest]
    round: int
    deal_at: float | None = None
    ended_at: float = 0.0
    notice: str = ""
    name: str = ""


def to_json(room: Room) -> bytes:
    table = room.table
    stored = _StoredRoom(
        format=FORMAT,
        rules=keys_of(table.rules),
        shoe=store_shoe(table.shoe),
        dealer=table.dealer,
        dealt=table.dealt,
        is_open=table.is_open,
        seats=[
            _StoredSeat(seat.number, seat.bankroll, store_play(seat.round))
            for seat in table.seats.values()
        ],
        guests=room.guests,
        round=room.round,
        deal_at=room.deal_at,
        ended_at=room.ended_at,
        notice=room.notice,
        name=room.name,
    )
    return encode(stored).encode() + b"\n"


def from_json(data: object) -> Room:
    """Check it whole. Raises ValueError where it is damaged."""
    if isinstance(data, dict) and data.get("format") in range(FORMAT + 1, 1_000_000):
        raise Refusal("the shared table is from a newer termjack; upgrade to sit at it")
    stored = build(_StoredRoom, data)
    table = Table(
        rules=_rules(json.dumps(stored.rules)),
        shoe=restore_shoe(stored.shoe),
        seats={
            seat.number: Seat(seat.number, seat.bankroll_cents, restore_round(seat.round))
            for seat in stored.seats
        },
        dealer=stored.dealer,
        dealt=stored.dealt,
        is_open=stored.is_open,
    )
    room = Room(
        table=table,
        guests=stored.guests,
        round=stored.round,
        deal_at=stored.deal_at,
        ended_at=stored.ended_at,
        notice=stored.notice,
        name=stored.name,
    )
    if not (is_valid(table) and _guests_fit(room)):
        raise ValueError("the cards and stakes do not add up")
    return room


@lru_cache(maxsize=1)
def _rules(keys: str) -> Rules:
    """They are the same at nearly every reading, and slow to check."""
    try:
        return stored_rules(SHARED, json.loads(keys))
    except Refusal as error:
        raise ValueError(str(error)) from None


def _guests_fit(room: Room) -> bool:
    seats = sorted(guest.seat for guest in room.guests if guest.seat is not None)
    if seats != list(room.table.seats) or not set(seats) <= set(range(MOST_SEATS)):
        return False
    if room.table.is_open != any(room.is_deciding(guest) for guest in room.guests):
        return False
    return all(
        sorted(guest.cards)
        == sorted(card for hand in room.round_of(guest).hands for card in hand.cards)
        for guest in room.guests
        if room.in_round(guest)
    )
