"""What happened in a night, in words and numbers that need none of its rules to be read.

Cards are written in a row, as "AS 7D". A time is the minutes since midnight.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from termjack.engine import events
from termjack.engine.cards import HIDDEN
from termjack.engine.filters import Stage
from termjack.engine.moves import Move
from termjack.engine.own_deck import rules_of, settlements
from termjack.engine.rules import Outcome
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
class OnSale:
    kind: Literal["filter", "edit", "upgrade"]
    name: str
    text: str
    minutes: int
    version: int = 1


@dataclass
class Stocked:
    """The shelf, as it was first seen or after a refresh, and the daemon who was next."""

    kind: Literal["shelf"]
    minute: int
    items: list[OnSale]
    daemon: str = ""
    rule: str = ""
    quota_cents: int = 0
    deck: str = ""

    @property
    def filters(self) -> list[str]:
        return [item.name for item in self.items if item.kind == "filter"]


@dataclass
class Bought:
    """A purchase, a refresh or a new order, and what it left."""

    kind: Literal["purchase", "order"]
    minute: int
    minutes: int
    line: str
    pipeline: list[Owned] = field(default_factory=list)
    item: str = ""  # on the shelf
    text: str = ""  # of the filter that it brought or upgraded
    deck: str = ""  # after an edit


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
    outcome: Outcome
    cents: int
    flow: dict[str, int]  # each filter that fired, in order, with the cents that left it


@dataclass
class Played:
    """A round. While it is open it has no hands."""

    kind: Literal["hand"]
    minute: int
    moves: list[str]  # each with the cards that it brought, from "deal 5H 6S"
    minutes: int = 0
    dealer: str = ""  # as far as it has been shown
    hands: list[Ended] = field(default_factory=list)
    second: int = 0  # after a split, the moves that were made before the second hand's turn
    filters: list[str] = field(default_factory=list)  # in this round's order
    blocked: str = ""
    stash: str = ""  # this and the ranks that were left to draw are from before the deal
    left: str = ""

    @classmethod
    def begun(cls, minute: int, view: View) -> "Played":
        stages = rules_of(view).pipeline.stages
        return cls(
            kind="hand",
            minute=minute,
            moves=[],
            filters=[stage.filter.name for stage in stages],
            blocked=next((stage.filter.name for stage in stages if stage.is_blocked), ""),
            stash=view.stash.card or "",
            left="".join(card[0] for card in view.unseen),
        )

    @property
    def cents(self) -> int:
        return sum(hand.cents for hand in self.hands)

    def add(self, move: Move | str, happened: Sequence[events.Event], view: View) -> None:
        self.moves.append(_written(move, happened))
        self.dealer = " ".join(card for card in view.dealer if card != HIDDEN)
        if view.active and not self.second:
            self.second = len(self.moves)

    def close(self, view: View, minutes: int) -> None:
        stages, self.minutes = rules_of(view).pipeline.stages, minutes
        for hand, settled in zip(view.hands, settlements(view), strict=True):
            assert hand.outcome
            effects = zip(stages, settled.paid.effects, strict=False)
            flow = {stage.filter.name: effect.payout for stage, effect in effects if effect.fired}
            self.hands.append(Ended(" ".join(hand.cards), hand.outcome, hand.net_cents, flow))


Entry = Stocked | Bought | Came | Played


def _written(move: Move | str, happened: Sequence[events.Event]) -> str:
    """Such as "hit 7D", or "hit KD caught" where the stash took it."""
    words = [str(move)]
    for event in happened:
        match event:
            case events.Stashed(caught=True):
                words.append("caught")
            case events.Dealt(card=card) | events.Popped(card=card) | events.Stashed(card=card):
                words.append(card)
    return " ".join(words)


def winnings(entries: Sequence[Entry]) -> int:
    return sum(entry.cents for entry in entries if isinstance(entry, Played))
