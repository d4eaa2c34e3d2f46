"""All that the player at one seat may know: no hole card, and no order to the shoe."""

from typing import NamedTuple

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.money import DOLLAR
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.seat import DECIDING, QUESTIONS, Hand, Phase, Stash


class Neighbour(NamedTuple):
    """What shows of another seat."""

    seat: int
    phase: Phase
    hands: list[Hand]
    insurance: int
    insurance_net: int
    stake: int = 0  # the opening one

    @property
    def net(self) -> int | None:
        """None until the round is settled."""
        if not self.hands or not all(hand.outcome for hand in self.hands):
            return None
        return sum(hand.net_cents for hand in self.hands) + self.insurance_net


class View(NamedTuple):
    rules: Rules
    seat: int
    phase: Phase
    bankroll: int
    stake: int  # the opening stake
    dealer: list[Card]
    hands: list[Hand]
    active: int
    insurance: int
    insurance_net: int
    may_bet: bool
    legal: list[Move]
    unseen: list[Card]  # sorted; the hole card is among them
    neighbours: list[Neighbour]
    stash: Stash = Stash()

    @property
    def own(self) -> Neighbour:
        """As the others see this seat."""
        return Neighbour(
            self.seat, self.phase, self.hands, self.insurance, self.insurance_net, self.stake
        )

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    @property
    def split(self) -> bool:
        return any(hand.from_split for hand in self.hands)

    @property
    def deciding(self) -> bool:
        """Whether the table waits on this player's move."""
        return self.phase in DECIDING

    @property
    def on_the_chart(self) -> bool:
        """Whether that move is one that a strategy chart has a cell for."""
        return self.phase in ("surrender", "play")

    @property
    def peek_waits(self) -> bool:
        """Whether anyone has yet to answer on insurance or early surrender."""
        return self.phase in QUESTIONS or any(other.phase in QUESTIONS for other in self.neighbours)

    @property
    def broke(self) -> bool:
        return Move.REBUY in self.legal

    @property
    def under_minimum(self) -> bool:
        """Too poor to play here, and too rich to rebuy."""
        return self.phase == "bet" and DOLLAR <= self.bankroll < self.rules.least_stake

    @property
    def most_stake(self) -> int:
        return min(self.bankroll // DOLLAR * DOLLAR, self.rules.most_stake)

    @property
    def net(self) -> int:
        return sum(hand.net_cents for hand in self.hands) + self.insurance_net

    @property
    def shoe_used(self) -> float:
        left = len(self.unseen) - self.dealer.count(HIDDEN)
        return 1 - left / len(self.rules.cards)
