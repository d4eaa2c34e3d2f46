"""The rules of one hand, where the player has a deck of their own and a pipeline."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import ClassVar

from termjack.engine.cards import PIPS, Card
from termjack.engine.changes import Changes
from termjack.engine.filters import Result
from termjack.engine.measures import Win
from termjack.engine.moves import Move
from termjack.engine.pipeline import Paid, Pipeline
from termjack.engine.rules import Outcome, Rules
from termjack.engine.seat import Hand, Stash

FEWEST_CARDS, MOST_CARDS = 12, 52
_FEWEST_PIPS = 67  # more than two hands and the stash can hold while one may still draw
RESULTS: dict[Outcome, Result] = {
    "win": "win", "blackjack": "win", "charlie": "win", "push": "push",
    "lose": "loss", "tie-lost": "loss", "bust": "bust",
}  # fmt: skip


def is_playable(deck: Sequence[Card]) -> bool:
    pips = sum(PIPS[card] for card in deck)
    return FEWEST_CARDS <= len(deck) <= MOST_CARDS and pips >= _FEWEST_PIPS


@dataclass(frozen=True)
class DeckRules(Rules):
    """The deck and the pipeline may be others for the next hand."""

    deck: tuple[Card, ...]
    pipeline: Pipeline

    dealer_has_own_cards: ClassVar[bool] = True
    has_stakes: ClassVar[bool] = False

    @classmethod
    def of(cls, base: Rules, deck: Sequence[Card], pipeline: Pipeline) -> "DeckRules":
        usual = {field.name: getattr(base, field.name) for field in fields(Rules)}
        return cls(**usual, deck=tuple(deck), pipeline=pipeline)

    @property
    def changes(self) -> Changes:
        return self.pipeline.changes

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.deck

    def total(self, pips: int, aces: int, dealer: bool = False) -> tuple[int, bool]:
        if dealer:
            return super().total(pips, aces, dealer)
        if 21 < pips <= 21 + self.changes.spare:
            return 21, False
        return super().total(pips, 0 if self.changes.hard_aces else aces)

    def score(self, cards: Sequence[Card], dealer: bool = False) -> tuple[int, bool]:
        pips = [PIPS[card] for card in cards]
        return self.total(sum(pips), pips.count(1), dealer)

    def natural(self, cards: Sequence[Card], split: bool = False) -> Outcome | None:
        return None if self.changes.hard_aces else super().natural(cards, split)

    def fate(self, total: int, size: int) -> Outcome | None:
        if total > 21 or 0 < self.changes.most_cards < size:
            return "bust"
        return "charlie" if self.changes.five_cards_win and size >= 5 else None

    def plays_on(self, total: int, soft: bool, size: int) -> bool:
        """Whether a hand still has a choice. A soft 21 has, even a blackjack."""
        return not self.fate(total, size) and (total < 21 or soft)

    def busts(self, cards: Sequence[Card]) -> bool:
        return self.fate(self.score(cards)[0], len(cards)) == "bust"

    def why_not(self, move: Move, total: int, size: int) -> str | None:
        """For a move that the usual rules may allow."""
        changes = self.changes
        if move is Move.STAND and total < changes.must_hit_under:
            return f"You must hit under {changes.must_hit_under}"
        if move is Move.DOUBLE and changes.no_doubles:
            return "There is no doubling here"
        if move is Move.DOUBLE and size > 2 and not changes.late_doubles:
            return "Doubling needs a hand of two cards"
        if move in (Move.STASH, Move.POP) and changes.no_stash:
            return "There is no stash here"
        return "There is no splitting here" if move is Move.SPLIT and changes.no_splits else None

    def catches(self, move: Move) -> bool:
        """Whether an empty stash takes this move's card, if that would bust the hand."""
        return not self.changes.no_stash and (move is Move.HIT or self.changes.catches_doubles)

    def outcome(self, fate: Outcome | None, total: int, dealer: int, blackjack: bool) -> Outcome:
        if not fate and dealer == 22 and self.changes.pushes_on_22:
            return "push"
        if not fate and total == dealer and self.changes.ties:
            return "win" if self.changes.ties == "yours" else "tie-lost"
        return super().outcome(fate, total, dealer, blackjack)

    def win_of(self, hand: Hand, index: int, stash: Stash, dealer: Sequence[Card] = ()) -> Win:
        """With none of the dealer's cards, it is a hand that does not wait for him."""
        is_bust = self.busts(hand.cards)
        cards = hand.cards[:-1] if is_bust else hand.cards
        total, soft = self.score(cards)
        natural = self.natural(cards, hand.from_split)
        waits = dealer and not (is_bust or natural or self.fate(total, len(cards)))
        return Win(
            values=tuple(sorted(PIPS[card] for card in cards)),
            total=total,
            soft=soft,
            blackjack=bool(natural),
            doubled=hand.stake_cents > self.least_stake,
            split=hand.from_split,
            dealer=self.score(dealer, dealer=True)[0] if waits else 0,
            stash=PIPS[stash.card] if stash.card else 0,
            stashed=stash.is_new,
            popped=stash.popped_into == index,
            moment=self.pipeline.moment,
        )

    def paid(self, outcome: Outcome, win: Win) -> Paid:
        return self.pipeline.paid(RESULTS[outcome], self.pipeline.claim(win))
