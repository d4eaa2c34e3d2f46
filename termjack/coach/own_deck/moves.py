"""The figures for each move of the hand in play. They are exact, but for a split."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from termjack.coach.own_deck.dealer import TOTALS, Endings, endings
from termjack.coach.own_deck.hands import Held, hands_under
from termjack.coach.own_deck.payouts import Stashed
from termjack.coach.own_deck.search import Branch, Cards, Goal, Search
from termjack.engine.cards import PIPS, Card, counts_by_value
from termjack.engine.deck_rules import DeckRules
from termjack.engine.moves import Move
from termjack.engine.own_deck import rules_of
from termjack.engine.pipeline import Paid
from termjack.engine.seat import Hand
from termjack.engine.view import View

# Of a split's other hand, for each of the dealer's totals: each cents and minutes, with its chance
_Other = tuple[tuple[tuple[int, int, float], ...], ...]
_NO_OTHER: _Other = (((0, 0, 1.0),),) * len(TOTALS)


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
    """A split hand is played on its own cards, as if the other drew none and had no stash."""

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

    def _way(self, move: Move) -> tuple[Search, list[Branch], _Other]:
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

    def _search_for(self, cards: Sequence[Card], other: _Other, split: bool) -> Search:
        pool = Cards(_by_value([*self._view.unseen, *cards, *self._stashed]), self._discards)
        return _search(self._rules, pool, self._dealer, self._aim, other, split)

    def _other_hand(self) -> _Other:
        view = self._view
        if not view.split:
            return _NO_OTHER
        if view.active:
            return self._finished(view.hands[0])
        return self._played_alone(view.hands[1].cards)

    def _finished(self, hand: Hand) -> _Other:
        rules = self._rules
        win = rules.win_of(hand, 0, self._view.stash)
        fate = rules.fate(rules.score(hand.cards)[0], len(hand.cards))
        paid = [
            rules.paid(
                rules.outcome(fate, win.total, his, False), win._replace(dealer=0 if fate else his)
            )
            for his in TOTALS
        ]
        return tuple(((each.cents, each.minutes, 1.0),) for each in paid)

    def _played_alone(self, cards: Sequence[Card]) -> _Other:
        goal = Goal(lambda _, paid: self._aim.worth(paid.cents, paid.minutes))
        pool = Cards(_by_value([*self._view.unseen, *cards]), self._discards)
        search = Search(self._rules, pool, self._dealer, goal, split=True, has_stash=False)
        other: list[dict[tuple[int, int], float]] = [defaultdict(float) for _ in TOTALS]
        start = search.state(self._held(cards), Stashed())
        for state, chance in search.endings([(1.0, start)]).items():
            for at, _, paid in search.payouts.of(state).payouts:
                other[at][paid.cents, paid.minutes] += chance
        return tuple(tuple((*paid, chance) for paid, chance in each.items()) for each in other)

    def _figures(self, search: Search, first: list[Branch], other: _Other) -> Figures:
        need, kept = self._aim.need, self._aim.kept
        ends = list(self._ends(search, first, other))
        return Figures(
            worth=search.worth_of(first),
            cents=sum(end.chance * end.cents for end in ends),
            finishes=sum(end.chance for end in ends if end.cents >= need),
            useful=sum(end.chance * min(end.cents, need) for end in ends),
            minutes=sum(end.chance * end.minutes for end in ends),
            kept=sum(end.chance * kept[end.stash] for end in ends if end.cents < need),
        )

    def _ends(self, search: Search, first: list[Branch], other: _Other) -> Iterator["_End"]:
        own: dict[tuple[int, int, int, int], float] = defaultdict(float)
        for state, chance in search.endings(first).items():
            for at, share, paid in search.payouts.of(state).payouts:
                own[at, paid.cents, paid.minutes, state[1].value] += chance * share
        for (at, cents, minutes, stash), chance in own.items():
            for more_cents, more_minutes, share in other[at]:
                yield _End(chance * share, cents + more_cents, minutes + more_minutes, stash)


@lru_cache(maxsize=1)
def _search(
    rules: DeckRules, cards: Cards, dealer: Endings, aim: Aim, other: _Other, split: bool
) -> Search:
    """It is the same from one move of a hand to the next, and has most of their answers."""

    @cache
    def with_the_other(at: int, cents: int, minutes: int) -> float:
        return sum(p * aim.worth(cents + c, minutes + m) for c, m, p in other[at])

    def worth(at: int, paid: Paid) -> float:
        return with_the_other(at if split else 0, paid.cents, paid.minutes)

    return Search(rules, cards, dealer, Goal(worth, aim.need, aim.kept), split)


class _End(NamedTuple):
    """One way for the whole round to end."""

    chance: float
    cents: int
    minutes: int
    stash: int
