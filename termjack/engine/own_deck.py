"""A table where the player draws from a deck of their own, and has a stash for one card.

The dealer's cards come from an endless shoe, so what the player draws does not change them.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import floor
from random import Random
from typing import NamedTuple

from termjack.engine import events
from termjack.engine.cards import DECK, HIDDEN, Card
from termjack.engine.deck_rules import RESULTS, DeckRules
from termjack.engine.filters import Result
from termjack.engine.measures import Win
from termjack.engine.money import LIMIT
from termjack.engine.moves import Bet, Move
from termjack.engine.pipeline import Paid
from termjack.engine.rules import Outcome
from termjack.engine.seat import Hand, Seat, Stash
from termjack.engine.shoe import Shoe
from termjack.engine.table import FIRST_SEAT, Table
from termjack.engine.view import View

MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.STASH, Move.POP)


class Settlement(NamedTuple):
    """Of one hand."""

    result: Result
    win: Win
    paid: Paid


def rules_of(view: View) -> DeckRules:
    assert isinstance(view.rules, DeckRules)
    return view.rules


def settlements(view: View) -> list[Settlement]:
    """None until the round is over."""
    rules, found = rules_of(view), []
    for index, hand in enumerate(view.hands):
        if hand.outcome:
            win = rules.win_of(hand, index, view.stash, view.dealer)
            found.append(Settlement(RESULTS[hand.outcome], win, rules.paid(hand.outcome, win)))
    return found


class OwnDeckTable(Table):
    """For one round. Nothing is staked: a hand's stake only tells whether it was doubled."""

    rules: DeckRules
    moves = MOVES

    def __init__(self, rules: DeckRules, deck: Shoe, stash: Stash, dealers_seed: str) -> None:
        super().__init__(rules, deck)
        self.stash, self._dealers_seed = stash, dealers_seed
        self.sit(LIMIT)

    def why_not(self, move: Move | Bet, number: int = FIRST_SEAT) -> str | None:
        now = self.seats[number].round
        if now.phase != "play" or not isinstance(move, Move):
            return super().why_not(move, number)
        cards, stashed = now.hands[now.active].cards, self.stash.card
        if reason := self.rules.why_not(move, self.rules.score(cards)[0], len(cards)):
            return reason
        if move is Move.SPLIT and now.moves and len(now.hands) == 1:
            return "A split must be your first move"
        if move is Move.STASH and stashed:
            return "The stash is full"
        if move is Move.STASH:
            return None if self.stash.may_take_back else "The stash takes only a card just hit"
        if move is Move.POP and not stashed:
            return "The stash is empty"
        if move is Move.POP and stashed:
            return (
                "The stashed card would bust you" if self.rules.busts([*cards, stashed]) else None
            )
        return None if move is Move.DOUBLE else super().why_not(move, number)

    def _view(self, seat: Seat) -> View:
        view = super()._view(seat)._replace(unseen=sorted(self.shoe.cards), stash=self.stash)
        return view._replace(dealer=list(self.dealer)) if self.rules.changes.shows_hole else view

    def _act(self, seat: Seat, move: Move) -> None:
        now = seat.round
        index, cards = now.active, now.hands[now.active].cards
        self.stash = replace(self.stash, may_take_back=False)
        if move is Move.STASH:
            self._put_in_the_stash(seat, index, caught=False)
        elif move is Move.POP:
            card, into = self.stash.card, self.stash.popped_into if self.stash.is_new else index
            assert card
            self.stash = Stash(popped_into=into)
            cards.append(card)
            self.dealt.append(card)
            self._tell(events.Popped(seat.number, index, card))
        super()._act(seat, move)
        if move is Move.HIT and now.phase == "play" and now.active == index:
            self.stash = replace(self.stash, may_take_back=not self.stash.card)

    def _put_in_the_stash(self, seat: Seat, index: int, caught: bool) -> None:
        card = seat.round.hands[index].cards.pop()
        self.dealt.pop()
        self.stash = replace(self.stash, card=card, is_new=True)
        self._tell(events.Stashed(seat.number, index, card, caught))

    def _advance(self, seat: Seat) -> None:
        now = seat.round
        while now.active < len(now.hands):
            cards = now.hands[now.active].cards
            if self.rules.plays_on(*self.rules.score(cards), len(cards)):
                break
            now.active += 1
        now.phase = "play" if now.active < len(now.hands) else "wait"

    def _deal_to(self, seat: Seat | None, index: int = 0) -> None:
        """The deck is shuffled as its last card goes, so that what is left is always what shows."""
        if not seat:
            self._deal_to_the_dealer()
            return
        super()._deal_to(seat, index)
        now, is_empty = seat.round, not self.stash.card
        busts = self.rules.busts(now.hands[index].cards)
        if busts and is_empty and self.rules.catches(now.moves[-1]):
            self._put_in_the_stash(seat, index, caught=True)
        if not self.shoe.cards:
            self._shuffle(keep_out=self.dealt)

    def _shuffle(self, keep_out: Sequence[Card] = ()) -> None:
        super()._shuffle([*keep_out, *filter(None, [self.stash.card])])

    def _deal_to_the_dealer(self) -> None:
        random = Random(self._dealers_seed).random  # as in Shoe, for the same cards everywhere
        *_, number = (random() for _ in range(len(self.dealer) + 1))
        self.dealer.append(card := DECK[floor(number * len(DECK))])
        is_hidden = len(self.dealer) == 2 and not self.rules.changes.shows_hole
        self._tell(events.DealerDealt(HIDDEN if is_hidden else card))

    def _net(self, hand: Hand, outcome: Outcome) -> int:
        index = 0 if hand is self.seats[FIRST_SEAT].round.hands[0] else 1
        win = self.rules.win_of(hand, index, self.stash, self.dealer)
        return self.rules.paid(outcome, win).cents
