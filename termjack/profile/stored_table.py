"""A table as it is stored. These types are apart from the engine's, so either can change alone."""

from dataclasses import dataclass
from typing import Any

from termjack.engine.cards import Card
from termjack.engine.moves import Move
from termjack.engine.rules import SHARED, Outcome
from termjack.engine.seat import Hand, Phase, Round, Seat
from termjack.engine.shoe import Shoe
from termjack.engine.table import FIRST_SEAT, Table
from termjack.engine.validate_table import is_valid
from termjack.errors import Refusal
from termjack.store.codec import as_dict
from termjack.store.tables.keys import keys_of
from termjack.store.tables.loading import stored_rules


@dataclass
class StoredHand:
    cards: list[Card]
    stake_cents: int
    outcome: Outcome | None
    net_cents: int


@dataclass
class StoredPlay:
    """One seat's part in the open round or, in the bet phase, in the one that has just ended."""

    phase: Phase
    stake_cents: int  # the opening stake
    hands: list[StoredHand]
    active: int
    insurance_cents: int
    insurance_net_cents: int
    moves: list[Move]


@dataclass
class StoredRound(StoredPlay):
    """With the dealer's part."""

    dealer: list[Card]
    dealt: list[Card]


@dataclass
class StoredShoe:
    seed: str
    shuffles: int
    reserve: int
    cards: list[Card]


@dataclass
class StoredRules:
    name: str
    keys: dict[str, Any]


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


def store_play(now: Round) -> StoredPlay:
    return StoredPlay(
        phase=now.phase,
        stake_cents=now.stake_cents,
        hands=[store_hand(hand) for hand in now.hands],
        active=now.active,
        insurance_cents=now.insurance_cents,
        insurance_net_cents=now.insurance_net_cents,
        moves=now.moves,
    )


def store_shoe(shoe: Shoe) -> StoredShoe:
    return StoredShoe(
        seed=shoe.seed, shuffles=shoe.shuffles, reserve=shoe.reserve, cards=shoe.cards
    )


def restore_shoe(shoe: StoredShoe) -> Shoe:
    return Shoe(seed=shoe.seed, shuffles=shoe.shuffles, reserve=shoe.reserve, cards=shoe.cards)


def store_table(table: Table) -> StoredTable:
    seat = table.seats[FIRST_SEAT]
    return StoredTable(
        bankroll_cents=seat.bankroll,
        table=table.rules.name,
        rules=keys_of(table.rules),
        shoe=store_shoe(table.shoe),
        round=StoredRound(
            **as_dict(store_play(seat.round)), dealer=table.dealer, dealt=table.dealt
        ),
    )


def restore_table(stored: StoredTable) -> Table:
    """Raises ValueError unless play can go on from it."""
    try:
        rules = stored_rules(stored.table, stored.rules)
    except Refusal as error:
        raise ValueError(str(error)) from None
    if rules.name == SHARED or stored.round.phase == "wait":
        raise ValueError("its table is not one to play alone at")
    now = stored.round
    seat = Seat(FIRST_SEAT, bankroll=stored.bankroll_cents, round=restore_round(now))
    table = Table(
        rules=rules,
        shoe=restore_shoe(stored.shoe),
        seats={FIRST_SEAT: seat},
        dealer=now.dealer,
        dealt=now.dealt,
        is_open=now.phase != "bet",
    )
    if not is_valid(table):
        raise ValueError("the cards and stakes do not add up")
    return table


def restore_round(stored: StoredPlay) -> Round:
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
    return Round(
        phase=stored.phase,
        stake_cents=stored.stake_cents,
        hands=hands,
        active=stored.active,
        insurance_cents=stored.insurance_cents,
        insurance_net_cents=stored.insurance_net_cents,
        moves=stored.moves,
    )
