"""Plain records of a round: what lies on the table, what happened, and what a player sees."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from termjack.engine.cards import DECK, HIDDEN, Card
from termjack.engine.money import DOLLAR, LIMIT
from termjack.engine.rules import Outcome, Rules

Phase = Literal["bet", "insurance", "play"]

PLAYS = ("hit", "stand", "double", "split", "surrender")
ANSWERS = ("insure", "decline")
MOVES = ("bet", *PLAYS, *ANSWERS, "shuffle", "rebuy")


@dataclass(slots=True)
class Hand:
    """One of the player's hands. Its outcome is None until it is settled."""

    cards: list[Card]
    stake_cents: int
    outcome: Outcome | None = None
    net_cents: int = 0

    @property
    def insurance_cost(self) -> int:
        return self.stake_cents // 2


@dataclass(slots=True)
class Round:
    """The open round or, in the bet phase, the one that has just ended."""

    phase: Phase = "bet"
    stake_cents: int = 0  # the opening stake
    dealer: list[Card] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    active: int = 0
    insurance_cents: int = 0
    insurance_net_cents: int = 0  # 0 until it settles
    dealt: list[Card] = field(default_factory=list)  # every card, in dealing order
    moves: list[str] = field(default_factory=list)


class Event(NamedTuple):
    """One thing that happened; termjack-files(5) lists the kinds."""

    kind: str
    hand: int | None = None  # None is the dealer, or the whole table
    card: Card | None = None
    cents: int | None = None
    outcome: Outcome | None = None


class View(NamedTuple):
    """All that a player may know: no hole card, and no order to the shoe."""

    rules: Rules
    phase: Phase
    bankroll: int
    stake: int
    dealer: list[Card]
    hands: list[Hand]
    active: int
    insurance: int
    insurance_net: int
    legal: list[str]
    unseen: list[Card]  # sorted; the hole card is among them

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    @property
    def split(self) -> bool:
        return len(self.hands) > 1

    @property
    def most_stake(self) -> int:
        return min(self.bankroll // DOLLAR * DOLLAR, LIMIT)

    @property
    def net(self) -> int:
        return sum(hand.net_cents for hand in self.hands) + self.insurance_net

    @property
    def shoe_used(self) -> float:
        left = len(self.unseen) - self.dealer.count(HIDDEN)
        return 1 - left / (len(DECK) * self.rules.decks)
