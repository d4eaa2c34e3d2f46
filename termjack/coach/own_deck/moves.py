"""The figures for each move of the hand in play. They are exact, but for a split."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from termjack.coach.own_deck.dealer import Endings, endings
from termjack.coach.own_deck.hands import Held, hands_under
from termjack.coach.own_deck.memory import cached_for_a_night
from termjack.coach.own_deck.payouts import Stashed
from termjack.coach.own_deck.search import Branch, Cards, Goal, Search
from termjack.coach.own_deck.split import NO_OTHER_HAND, OtherHand, SplitSearch
from termjack.engine.cards import PIPS, Card, counts_by_value
from termjack.engine.deck_rules import DeckRules
from termjack.engine.moves import Move
from termjack.engine.own_deck import rules_of
from termjack.engine.view import View


class Aim(NamedTuple):
    """What a round is played for."""

    worth: Callable[[int, int], float]  # of its cents and its extra minutes
    need: int  # the cents that would meet the quota
    kept: tuple[float, ...] = (0.0,) * 11  # by value: what the stash is worth while they do not


class Figures(NamedTuple):
    """For a move, with best play after it."""

    worth: float  # by the aim
    cents: float
    finishes: float  # the chance of meeting the need
    useful: float  # the cents, without any surplus
    minutes: float  # beyond a hand's own
    kept: float  # the stash's part of the worth


def _by_value(cards: Iterable[Card]) -> tuple[int, ...]:
    return (0, *counts_by_value(cards))


class Decision:
    """Until a split's first hand is over, each is played as if the other drew no cards.

    The second is then taken not to use the stash. A split after a hit is left out.
    """

    def __init__(self, view: View, aim: Aim) -> None:
        self._view, self._aim, self._rules = view, aim, rules_of(view)
        self._hands, self._dealer = hands_under(self._rules), endings(view.dealer)
        stash = view.stash
        self._stashed = [stash.card] if stash.card else []
        value = PIPS[stash.card] if stash.card else 0
        self._stash = Stashed(value, stash.is_new, stash.popped_into == view.active)
        out = [*view.unseen, *self._stashed, *(card for hand in view.hands for card in hand.cards)]
        self._discards = _by_value((Counter(self._rules.deck) - Counter(out)).elements())
        self._other = self._other_hand()
        self._search = self._search_for(view.hand.cards, self._other, view.split)

    def worths(self) -> dict[Move, float]:
        ways = {move: self._way(move) for move in self._view.legal}
        return {move: search.worth_of(first) for move, (search, first, _) in ways.items()}

    def figures(self) -> dict[Move, Figures]:
        return {move: self._figures(*self._way(move)) for move in self._view.legal}

    def _way(self, move: Move) -> tuple[Search, list[Branch], OtherHand]:
        """The search that values a move, the move's branches, and any other hand beside it."""
        cards, search = self._view.hand.cards, self._search
        if move is Move.SPLIT:
            other = self._played_alone(cards[1:])
            search = self._search_for(cards[:1], other, split=True)
            return search, [(1.0, search.state(self._held(cards[:1]), self._stash))], other
        if move is Move.STASH:
            state = search.after_stashing(self._held(cards[:-1]), self._stash, PIPS[cards[-1]])
            return search, [(1.0, state)], self._other
        state = search.state(self._held(cards), self._stash)
        return search, search.branches(state, move), self._other

    def _held(self, cards: Sequence[Card]) -> Held:
        return self._hands.holding(PIPS[card] for card in cards)

    def _search_for(self, cards: Sequence[Card], other: OtherHand, split: bool) -> Search:
        pool = Cards(_by_value([*self._view.unseen, *cards, *self._stashed]), self._discards)
        return _search(self._rules, pool, self._dealer, self._aim, other, split)

    def _other_hand(self) -> OtherHand:
        view = self._view
        if not view.split:
            return NO_OTHER_HAND
        if view.active:
            return OtherHand.finished(self._rules, view.hands[0], view.stash)
        return self._played_alone(view.hands[1].cards)

    def _played_alone(self, cards: Sequence[Card]) -> OtherHand:
        goal = Goal(lambda _, paid: self._aim.worth(paid.cents, paid.minutes))
        pool = Cards(_by_value([*self._view.unseen, *cards]), self._discards)
        search = Search(self._rules, pool, self._dealer, goal, split=True, has_stash=False)
        return OtherHand.unplayed(self._rules, search, self._held(cards))

    def _figures(self, search: Search, first: list[Branch], other: OtherHand) -> Figures:
        need, ends = self._aim.need, list(self._ends(search, first, other))
        return Figures(
            worth=search.worth_of(first),
            cents=sum(end.chance * end.cents for end in ends),
            finishes=sum(end.chance for end in ends if end.cents >= need),
            useful=sum(end.chance * min(end.cents, need) for end in ends),
            minutes=sum(end.chance * end.minutes for end in ends),
            kept=sum(end.kept for end in ends if end.cents < need),
        )

    def _ends(self, search: Search, first: list[Branch], other: OtherHand) -> Iterator["_End"]:
        # Both are by the other hand's place, the dealer's total, and this hand's cents and minutes.
        chances: dict[tuple[int, int, int, int], float] = defaultdict(float)
        kept: dict[tuple[int, int, int, int], float] = defaultdict(float)
        for (ending, stash), chance in search.paid(first).items():
            place, stash_worth = other.place_of(stash), self._aim.kept[stash.value]
            for at, share, paid in ending.payouts:
                own = (place, at, paid.cents, paid.minutes)
                chances[own] += chance * share
                kept[own] += chance * share * stash_worth
        for own, chance in chances.items():
            for cents, minutes, share in other.added_to(*own):
                yield _End(chance * share, cents, minutes, kept[own] * share)


@cached_for_a_night(maxsize=1)
def _search(
    rules: DeckRules, cards: Cards, dealer: Endings, aim: Aim, other: OtherHand, split: bool
) -> Search:
    """It is the same from one move of a hand to the next, and has most of their answers."""
    if split:
        return SplitSearch(rules, cards, dealer, aim.worth, aim.need, aim.kept, other)
    worth = cache(aim.worth)
    goal = Goal(lambda _, paid: worth(paid.cents, paid.minutes), aim.need, aim.kept)
    return Search(rules, cards, dealer, goal)


class _End(NamedTuple):
    """One way for the whole round to end."""

    chance: float
    cents: int
    minutes: int
    kept: float  # what the stash is then worth, times the chance
