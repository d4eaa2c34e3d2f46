"""What happens at a table. `seat` is a seat's number, and `hand` counts that seat's hands."""

from dataclasses import dataclass

from termjack.engine.cards import Card
from termjack.engine.moves import Move
from termjack.engine.rules import Outcome


@dataclass(frozen=True)
class Staked:
    """A bet is taken into a new round, and leaves this bankroll."""

    seat: int
    cents: int
    bankroll: int


@dataclass(frozen=True)
class Dealt:
    """A card to a player."""

    seat: int
    hand: int
    card: Card


@dataclass(frozen=True)
class DealerDealt:
    """A card to the dealer. His hole card comes as HIDDEN."""

    card: Card


@dataclass(frozen=True)
class Peeked:
    """The dealer has looked at his hole card."""

    blackjack: bool


@dataclass(frozen=True)
class Revealed:
    """The hole card is turned, and the dealer's turn begins."""

    card: Card


@dataclass(frozen=True)
class Raised:
    """More money on the table: to double, split or insure."""

    seat: int
    hand: int
    move: Move
    cents: int


@dataclass(frozen=True)
class Surrendered:
    """A seat gives up its one hand, which is settled with the others."""

    seat: int


@dataclass(frozen=True)
class InsuranceSettled:
    """Insurance won or lost."""

    seat: int
    cents: int


@dataclass(frozen=True)
class Settled:
    """A hand paid or swept."""

    seat: int
    hand: int
    outcome: Outcome
    cents: int


@dataclass(frozen=True)
class Stashed:
    """A hand's last card goes to the stash: by choice, or caught as it would have bust."""

    seat: int
    hand: int
    card: Card
    caught: bool


@dataclass(frozen=True)
class Popped:
    """The stashed card is played."""

    seat: int
    hand: int
    card: Card


@dataclass(frozen=True)
class Shuffled:
    """Every card that is not on the table is back in the shoe."""


@dataclass(frozen=True)
class Rebought:
    """A new bankroll for a player who was broke."""

    seat: int
    cents: int


Event = (
    Staked
    | Dealt
    | DealerDealt
    | Peeked
    | Revealed
    | Raised
    | Surrendered
    | InsuranceSettled
    | Settled
    | Stashed
    | Popped
    | Shuffled
    | Rebought
)
