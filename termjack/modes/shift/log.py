"""What happened in a night, in words and numbers that need none of its rules to be read.

Cards are written in a row, as "AS 7D". A time is the minutes since midnight.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from termjack.engine import events
from termjack.engine.filters import Stage
from termjack.engine.moves import Move
from termjack.engine.own_deck import rules_of, settlements
from termjack.engine.view import View


@dataclass(frozen=True)
class Owned:
    name: str
    version: int = 1
    grown: int = 0

    @classmethod
    def of(cls, stage: Stage) -> "Owned":
        return cls(stage.filter.name, stage.version, stage.grown)


@dataclass
class Stocked:
    """Filters came on to the shelf."""

    kind: Literal["shelf"]
    minute: int
    filters: list[str]


@dataclass
class Bought:
    """A purchase, a refresh or a new order."""

    kind: Literal["purchase", "order"]
    minute: int
    minutes: int
    line: str


@dataclass
class Came:
    """A daemon, and what the player met him with."""

    kind: Literal["daemon"]
    minute: int
    daemon: str
    rule: str
    quota_cents: int
    money_cents: int  # that was carried over
    deck: str
    pipeline: list[Owned]
    stash: str = ""


@dataclass
class Ended:
    """One hand of a round."""

    cards: str
    outcome: str
    cents: int
    flow: dict[str, int]  # each filter that fired, in order, with the cents that left it


@dataclass
class Played:
    """A round. While it is open it has no hands."""

    kind: Literal["hand"]
    minute: int
    moves: list[str]  # each with the cards that it brought, from "deal 5H 6S"
    minutes: int = 0
    dealer: str = ""
    hands: list[Ended] = field(default_factory=list)

    @property
    def cents(self) -> int:
        return sum(hand.cents for hand in self.hands)

    def close(self, view: View, minutes: int) -> None:
        stages = rules_of(view).pipeline.stages
        self.minutes, self.dealer = minutes, " ".join(view.dealer)
        for hand, settled in zip(view.hands, settlements(view), strict=True):
            effects = zip(stages, settled.paid.effects, strict=False)
            flow = {stage.filter.name: effect.payout for stage, effect in effects if effect.fired}
            self.hands.append(Ended(" ".join(hand.cards), str(hand.outcome), hand.net_cents, flow))


Entry = Stocked | Bought | Came | Played


def written(move: Move | str, happened: Sequence[events.Event]) -> str:
    """Such as "hit 7D", or "hit KD caught" where the stash took it."""
    words = [str(move)]
    for event in happened:
        match event:
            case events.Stashed(caught=True):
                words.append("caught")
            case events.Dealt(card=card) | events.Popped(card=card) | events.Stashed(card=card):
                words.append(card)
    return " ".join(words)
