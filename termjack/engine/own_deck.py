"""A table where the player draws from a deck of their own, and is paid through a pipeline.

The dealer's cards come from an endless shoe, so what the player draws does not change them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from math import floor
from random import Random
from typing import ClassVar

from termjack.engine import events
from termjack.engine.cards import DECK, HIDDEN, PIPS, Card
from termjack.engine.money import DOLLAR, LIMIT
from termjack.engine.moves import Bet, Move
from termjack.engine.pipeline import MOST_PAYOUT, NO_CHANGES, Changes, Effect, Stage, Win, flow
from termjack.engine.rules import Outcome, Rules
from termjack.engine.seat import Hand, Seat
from termjack.engine.shoe import Shoe
from termjack.engine.table import FIRST_SEAT, Table
from termjack.engine.view import View

WINS: tuple[Outcome, ...] = ("win", "blackjack", "charlie")
FEWEST_CARDS = 12
_FEWEST_PIPS = 67  # more than two hands can hold, so that a round never runs out of cards


def is_playable(deck: Sequence[Card]) -> bool:
    return len(deck) >= FEWEST_CARDS and sum(PIPS[card] for card in deck) >= _FEWEST_PIPS


@dataclass(frozen=True)
class DeckRules(Rules):
    """For one hand. The deck and the pipeline may be others for the next."""

    deck: tuple[Card, ...]
    pipeline: tuple[Stage, ...]
    changes: Changes

    dealer_has_own_cards: ClassVar[bool] = True

    @classmethod
    def of(
        cls, base: Rules, deck: Sequence[Card], pipeline: Sequence[Stage], house: Changes, hand: int
    ) -> "DeckRules":
        """`hand` counts from 0. The house's changes overrule the filters'."""
        stages, changes, turn = list(pipeline), Changes(), hand % max(len(pipeline), 1)
        if house.turns:
            stages = stages[turn:] + stages[:turn]
        if house.mutes and stages:
            at = turn if house.mutes == "in-turn" else 0
            stages[at] = stages[at]._replace(is_muted=True)
        for stage in stages:
            if stage.filter.rules != NO_CHANGES and not stage.is_muted:
                changes = changes.plus(stage.filter.rules)
        usual = {field.name: getattr(base, field.name) for field in fields(Rules)}
        return cls(**usual, deck=tuple(deck), pipeline=tuple(stages), changes=changes.plus(house))

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.deck

    def total(self, pips: int, aces: int, dealer: bool = False) -> tuple[int, bool]:
        if not dealer and 21 < pips <= 21 + self.changes.spare:
            return 21, False
        return super().total(pips, aces, dealer)

    def score(self, cards: Sequence[Card], dealer: bool = False) -> tuple[int, bool]:
        pips = [PIPS[card] for card in cards]
        return self.total(sum(pips), pips.count(1), dealer)

    def fate(self, total: int, size: int) -> Outcome | None:
        if total > 21 or 0 < self.changes.most_cards < size:
            return "bust"
        return "charlie" if self.changes.five_cards_win and size >= 5 else None

    def why_not(self, move: Move, total: int, size: int) -> str | None:
        """For a move that the usual rules may allow."""
        changes = self.changes
        if move is Move.STAND and total < changes.must_hit_under:
            return f"You must hit under {changes.must_hit_under}"
        if move is Move.DOUBLE and changes.no_doubles:
            return "There is no doubling here"
        if move is Move.DOUBLE and size > 2 and not changes.late_doubles:
            return "Doubling needs a hand of two cards"
        return "There is no splitting here" if move is Move.SPLIT and changes.no_splits else None

    def dealer_draws(self, total: int, soft: bool) -> bool:
        stands_on = self.changes.dealer_stands_on
        return total < stands_on if stands_on else super().dealer_draws(total, soft)

    def outcome(self, fate: Outcome | None, total: int, dealer: int, blackjack: bool) -> Outcome:
        if not fate and dealer == self.changes.dealer_pushes_on:
            return "push"
        if not fate and total == dealer and self.changes.ties:
            return "win" if self.changes.ties == "yours" else "tie-lost"
        return super().outcome(fate, total, dealer, blackjack)

    def win_of(self, hand: Hand, dealer: Sequence[Card]) -> Win:
        """With none of the dealer's cards, it is a win that does not wait for him."""
        total, soft = self.score(hand.cards)
        natural = self.natural(hand.cards, hand.from_split)
        waits = dealer and not natural and not self.fate(total, len(hand.cards))
        return Win(
            values=tuple(sorted(PIPS[card] for card in hand.cards)),
            total=total,
            soft=soft,
            doubled=hand.stake_cents > self.least_stake,
            split=hand.from_split,
            blackjack=bool(natural),
            dealer=self.score(dealer, dealer=True)[0] if waits else 0,
        )

    def wins_in(self, view: View) -> list[tuple[Win, int]]:
        """Each hand that has won, and what it was paid."""
        won = [hand for hand in view.hands if hand.outcome in WINS]
        return [(self.win_of(hand, view.dealer), hand.net_cents) for hand in won]

    def plain_payout(self, win: Win) -> int:
        """What goes into the pipeline. A double doubles what comes out."""
        return self.least_stake // DOLLAR * self.profit["blackjack" if win.blackjack else "win"]

    def effects(self, win: Win) -> list[Effect]:
        return flow(self.pipeline, win, self.plain_payout(win), self.changes)

    def net(self, outcome: Outcome, win: Win) -> int:
        stakes = 2 if win.doubled else 1
        if outcome in WINS:
            paid = self.effects(win)[-1].payout if self.pipeline else self.plain_payout(win)
            return min(stakes * paid, MOST_PAYOUT)
        fine = self.changes.bust_costs * DOLLAR if outcome == "bust" else 0
        return stakes * self.least_stake // DOLLAR * self.profit[outcome] - fine


class OwnDeckTable(Table):
    """For one round at the least stake. The player has credit for any double or split."""

    rules: DeckRules

    def __init__(self, rules: DeckRules, deck: Shoe, dealers_seed: str) -> None:
        super().__init__(rules, deck)
        self._random = Random(dealers_seed).random  # as in Shoe, for the same cards everywhere
        self.sit(LIMIT)

    def why_not(self, move: Move | Bet, number: int = FIRST_SEAT) -> str | None:
        now = self.seats[number].round
        if now.phase == "play" and isinstance(move, Move):
            cards = now.hands[now.active].cards
            reason = self.rules.why_not(move, self.rules.score(cards)[0], len(cards))
            if reason or move is Move.DOUBLE:
                return reason
        return super().why_not(move, number)

    def _view(self, seat: Seat) -> View:
        view = super()._view(seat)._replace(unseen=sorted(self.shoe.cards))
        return view._replace(dealer=list(self.dealer)) if self.rules.changes.shows_hole else view

    def _deal_to(self, seat: Seat | None, index: int = 0) -> None:
        """The deck is shuffled as its last card goes, so that what is left is always what shows."""
        if seat:
            super()._deal_to(seat, index)
            if not self.shoe.cards:
                self._shuffle(keep_out=self.dealt)
            return
        self.dealer.append(card := DECK[floor(self._random() * len(DECK))])
        is_hidden = len(self.dealer) == 2 and not self.rules.changes.shows_hole
        self._tell(events.DealerDealt(HIDDEN if is_hidden else card))

    def _net(self, hand: Hand, outcome: Outcome) -> int:
        return self.rules.net(outcome, self.rules.win_of(hand, self.dealer))
