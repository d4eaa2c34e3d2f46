"""The entries of a history. Every change to a bankroll is exactly one of them."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from termjack.engine.cards import DECK, Card
from termjack.engine.table import Table
from termjack.profile.records import StoredHand, store_hand
from termjack.store.codec import build
from termjack.store.history import Line


@dataclass
class Played:
    """A finished round."""

    n: int
    type: Literal["round"]
    time: str
    table: str
    stake_cents: int
    dealer: list[Card]
    hands: list[StoredHand]
    moves: list[str]
    dealt: list[Card]
    insurance_cents: int
    insurance_net_cents: int
    net_cents: int
    bankroll_cents: int

    def __post_init__(self) -> None:
        cards = self.dealer + self.dealt + [card for hand in self.hands for card in hand.cards]
        if not set(cards).issubset(DECK) or not all(hand.outcome for hand in self.hands):
            raise ValueError("a round's cards or outcomes are wrong")

    @property
    def wagered_cents(self) -> int:
        return sum(hand.stake_cents for hand in self.hands) + self.insurance_cents


Cause = Literal["rebuy", "set", "edit"]


@dataclass
class Adjustment:
    """Money that was not won or lost."""

    n: int
    type: Cause
    time: str
    table: str
    amount_cents: int
    bankroll_cents: int


Entry = Played | Adjustment


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def played(number: int, table: Table) -> Played:
    """The entry for the round that has just ended."""
    ended = table.round
    return Played(
        n=number,
        type="round",
        time=now(),
        table=table.rules.name,
        stake_cents=ended.stake_cents,
        dealer=ended.dealer,
        hands=[store_hand(hand) for hand in ended.hands],
        moves=ended.moves,
        dealt=ended.dealt,
        insurance_cents=ended.insurance_cents,
        insurance_net_cents=ended.insurance_net_cents,
        net_cents=table.view().net,
        bankroll_cents=table.bankroll,
    )


def entries_of(lines: Iterable[Line]) -> Iterator[Entry]:
    """The entries in a history's lines, passing over any that are damaged."""
    for line in lines:
        try:
            yield build(Played, line) if line.get("type") == "round" else build(Adjustment, line)
        except ValueError:
            continue
