"""One player's place at a table: a bankroll, and the hands in front of it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from termjack.engine.cards import Card
from termjack.engine.moves import Move
from termjack.engine.rules import Outcome

# What the table wants of a seat. In "wait" it is in the round, but has nothing to decide.
Phase = Literal["bet", "insurance", "surrender", "play", "wait"]
QUESTIONS: tuple[Phase, ...] = ("insurance", "surrender")  # that the peek waits for
DECIDING: tuple[Phase, ...] = ("play", *QUESTIONS)


@dataclass(slots=True)
class Hand:
    """Its outcome is None until it is settled."""

    cards: list[Card]
    stake_cents: int
    from_split: bool = False
    surrendered: bool = False
    outcome: Outcome | None = None
    net_cents: int = 0

    @property
    def insurance_cost(self) -> int:
        return self.stake_cents // 2

    def copy(self) -> "Hand":
        return replace(self, cards=list(self.cards))


@dataclass(frozen=True)
class Stash:
    """Room for one card, from round to round, at a table that has it."""

    card: Card | None = None
    is_new: bool = False  # its card went in during this round
    may_take_back: bool = False  # the active hand's last card
    popped_into: int | None = None  # the hand that has the card from an earlier round


@dataclass(slots=True)
class Round:
    """A seat's part in the open round or, in the bet phase, in the one that has just ended."""

    phase: Phase = "bet"
    stake_cents: int = 0  # the opening stake
    hands: list[Hand] = field(default_factory=list)
    active: int = 0
    insurance_cents: int = 0
    insurance_net_cents: int = 0  # 0 until it settles
    moves: list[Move] = field(default_factory=list)

    @property
    def staked(self) -> int:
        """All that the round has taken from the bankroll."""
        return sum(hand.stake_cents for hand in self.hands) + self.insurance_cents

    @property
    def at_stake(self) -> int:
        """What is on the table now. Insurance that has been settled is not."""
        insured = 0 if self.insurance_net_cents else self.insurance_cents
        return sum(hand.stake_cents for hand in self.hands if not hand.outcome) + insured

    @property
    def net(self) -> int:
        return sum(hand.net_cents for hand in self.hands) + self.insurance_net_cents


@dataclass(slots=True)
class Seat:
    """A player's money, and their part in the round."""

    number: int
    bankroll: int  # leaves out the money on the table
    round: Round = field(default_factory=Round)
    next_stake: int = 0  # a bet that waits for the deal, and is still part of the bankroll
