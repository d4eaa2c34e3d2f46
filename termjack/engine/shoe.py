"""The shoe. Its whole future follows from its fields, so a saved shoe deals on unchanged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import floor
from random import Random

from termjack.engine.cards import Card
from termjack.engine.rules import Rules
from termjack.errors import Refusal


@dataclass(slots=True)
class Shoe:
    """The cards not yet dealt."""

    seed: str
    shuffles: int = 0
    reserve: int = 0  # with this many cards left, the next draw reshuffles first
    cards: list[Card] = field(default_factory=list)  # the top card is last

    def shuffle(self, rules: Rules, keep_out: Sequence[Card] = ()) -> None:
        """Shuffle every card back in, except those on the table."""
        # Only random() gives the same numbers on every Python version; shuffle() may not.
        random = Random(f"{self.seed}/{self.shuffles}").random
        self.shuffles += 1
        self.cards = cards = list(rules.cards)
        size = len(cards)
        for card in keep_out:
            cards.remove(card)
        for last in range(len(cards) - 1, 0, -1):
            pick = floor(random() * (last + 1))
            cards[last], cards[pick] = cards[pick], cards[last]
        self.reserve = 0
        if rules.reshuffle == "ten-misses":
            # Each draw's chance of ten misses in a row is tried here, ahead of time.
            out = rules.cut
            while random() >= (out / size) ** 10:
                out += 1
            self.reserve = size - out

    def stack(self, cards: Sequence[Card]) -> None:
        """Move these cards to the top, in dealing order."""
        for card in cards:
            if card not in self.cards:
                raise Refusal(f"this shoe does not hold that many of {card}; name fewer")
            self.cards.remove(card)
        self.cards.extend(reversed(cards))

    def is_spent(self, rules: Rules) -> bool:
        """Whether the cut card has come out."""
        out = len(rules.cards) - len(self.cards)
        return out >= rules.cut and rules.reshuffle != "ten-misses"
