"""A table as it is stored. These types are apart from the engine's, so either can change alone."""

from dataclasses import dataclass
from typing import Any, Literal

from termjack.engine.cards import Card
from termjack.engine.round import Hand, Round
from termjack.engine.rules import Outcome
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.store.tables import keys_of, stored_rules


@dataclass
class StoredHand:
    cards: list[Card]
    stake_cents: int
    outcome: Outcome | None
    net_cents: int


@dataclass
class StoredRound:
    """The open round or, in the bet phase, the one that has just ended."""

    phase: Literal["bet", "insurance", "play"]
    stake_cents: int  # the opening stake
    dealer: list[Card]
    hands: list[StoredHand]
    active: int
    insurance_cents: int
    insurance_net_cents: int
    dealt: list[Card]
    moves: list[str]


@dataclass
class StoredShoe:
    seed: str
    shuffles: int
    reserve: int
    cards: list[Card]


@dataclass
class StoredTable:
    """A table for one."""

    bankroll_cents: int
    table: str
    rules: dict[str, Any]
    shoe: StoredShoe
    round: StoredRound


def store_hand(hand: Hand) -> StoredHand:
    return StoredHand(
        cards=list(hand.cards),
        stake_cents=hand.stake_cents,
        outcome=hand.outcome,
        net_cents=hand.net_cents,
    )


def store_table(table: Table) -> StoredTable:
    shoe, now = table.shoe, table.round
    return StoredTable(
        bankroll_cents=table.bankroll,
        table=table.rules.name,
        rules=keys_of(table.rules),
        shoe=StoredShoe(
            seed=shoe.seed, shuffles=shoe.shuffles, reserve=shoe.reserve, cards=shoe.cards
        ),
        round=StoredRound(
            phase=now.phase,
            stake_cents=now.stake_cents,
            dealer=now.dealer,
            hands=[store_hand(hand) for hand in now.hands],
            active=now.active,
            insurance_cents=now.insurance_cents,
            insurance_net_cents=now.insurance_net_cents,
            dealt=now.dealt,
            moves=now.moves,
        ),
    )


def restore_table(stored: StoredTable) -> Table:
    """Raises ValueError unless play can go on from it."""
    shoe, now = stored.shoe, stored.round
    played: dict[str, Any] = vars(now) | {"hands": [Hand(**vars(hand)) for hand in now.hands]}
    try:
        table = Table(
            rules=stored_rules(stored.table, stored.rules),
            bankroll=stored.bankroll_cents,
            shoe=Shoe(
                seed=shoe.seed, shuffles=shoe.shuffles, reserve=shoe.reserve, cards=shoe.cards
            ),
            round=Round(**played),
        )
        table.check()
    except Refusal as error:
        raise ValueError(str(error)) from None
    return table
