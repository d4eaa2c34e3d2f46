"""A quick estimate of what a hand from the full deck brings, for comparing one build with another.

It leaves out long hands, knows only a few kinds of upcard, and has a typical stash where `search`
follows the real one.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import add, mul
from typing import NamedTuple

from termjack.coach.own_deck.dealer import TOTALS, kinds_of_start
from termjack.coach.own_deck.hands import hands_under
from termjack.coach.own_deck.prices import Columns, Prices, Worth
from termjack.coach.own_deck.short_hands import choices, pairs, short_hands
from termjack.coach.own_deck.typical import Case, column
from termjack.coach.own_deck.valued import check_valued
from termjack.engine.cards import counts_by_value
from termjack.engine.deck_rules import RESULTS, DeckRules
from termjack.engine.filters import Result
from termjack.engine.measures import OF_THE_DEALER
from termjack.engine.moves import Move
from termjack.engine.rules import Outcome

_STASH_IS_EMPTY = 0.5  # how often, where it is not cleared


class _Ends(NamedTuple):
    """What each hand is worth as it ends."""

    stood: list[list[float]]  # by the dealer's kind of start, and then by hand
    bust: Sequence[float]  # by hand, where one more card busts it


class Strength:
    def __init__(self, rules: DeckRules) -> None:
        """Of the pipeline's moment, only the hour, the deck's size and the quota count."""
        check_valued(rules)
        self._rules, self._pipeline, changes = rules, rules.pipeline, rules.changes
        self._hands = short_hands(hands_under(rules, is_estimate=True))
        self._deck = tuple(counts_by_value(rules.deck))
        self._starts = kinds_of_start(changes.shows_hole)
        self._measures = rules.pipeline.measures
        self._is_empty = 1.0 if changes.clears_stash else _STASH_IS_EMPTY

    def average(self, worth: Worth) -> float:
        """With the hand played for that. A hand that pays nothing in no more time is worth 0."""
        prices = Prices(self._hands, self._pipeline, worth)
        whole = halves = self._best(prices, split=False)
        if "split" in self._measures:
            halves = self._best(prices, split=True)
        splittable = [] if self._rules.why_not(Move.SPLIT, 0, 2) else pairs(self._hands, self._deck)
        value = 0.0
        for (chance, _), best, half in zip(self._starts, whole, halves, strict=True):
            value += chance * best[0]
            for pair in splittable:
                apart = 2 * sum([share * half[at] for share, at in pair.halves])
                value += chance * pair.chance * max(0, apart - best[pair.at])
        return value

    def _best(self, prices: Prices, split: bool) -> list[list[float]]:
        """By the dealer's kind of start, and then by hand."""
        rules = self._rules
        plain, doubled = (self._ends(prices, doubled, split) for doubled in (False, True))
        caught, caught_double = (self._is_empty * rules.catches(m) for m in (Move.HIT, Move.DOUBLE))
        drawing = choices(self._hands, self._deck)
        for best, twice in zip(plain.stood, doubled.stood, strict=True):
            for at, draws, bust, may_stand, may_double in drawing:
                stand, hit = best[at], 0.0
                for chance, after in draws:  # twice as fast as `sum`
                    hit += chance * best[after]
                if bust:
                    hit += bust * (caught * stand + (1.0 - caught) * plain.bust[at])
                if hit > stand or not may_stand:
                    best[at] = hit
                if may_double:
                    double = 0.0
                    for chance, after in draws:
                        double += chance * twice[after]
                    if bust:
                        lost = (1.0 - caught_double) * doubled.bust[at]
                        double += bust * (caught_double * twice[at] + lost)
                    if double > best[at]:
                        best[at] = double
        return plain.stood

    def _ends(self, prices: Prices, doubled: bool, split: bool) -> _Ends:
        case = Case.of(self._pipeline.changes, self._pipeline.moment, doubled, split)
        by_columns = self._dealer_totals(case)
        stood: list[list[float]] = [[] for _ in self._starts]
        for result in (each for each in prices.results if each != "bust"):
            for columns, totals in by_columns.items():
                worths = prices.by_hand(result, columns, case)
                for start, chances in enumerate(self._chances(result, totals, split)):
                    part = map(mul, chances, worths)
                    stood[start] = list(map(add, stood[start], part) if stood[start] else part)
        if "bust" not in prices.results:
            return _Ends(stood, [0.0] * len(stood[0]))
        return _Ends(stood, prices.by_hand("bust", self._columns(case._replace(dealer=0)), case))

    def _columns(self, case: Case) -> Columns:
        return tuple(column(self._hands, stage, case) for stage in self._pipeline.stages)

    def _dealer_totals(self, case: Case) -> dict[Columns, tuple[int, ...]]:
        """Those that the filters cannot tell apart go together."""
        if self._measures.isdisjoint(OF_THE_DEALER):
            return {self._columns(case): tuple(TOTALS)}
        found: dict[Columns, tuple[int, ...]] = defaultdict(tuple)
        for his in TOTALS:
            found[self._columns(case._replace(dealer=min(his, 22)))] += (his,)
        return found

    def _chances(self, result: Result, totals: tuple[int, ...], split: bool) -> list[list[float]]:
        """Of this result with one of these totals: by his kind of start, and then by hand."""
        hands, rules, changes = self._hands, self._rules, self._pipeline.changes
        key = (result, totals, split, changes.ties, changes.pushes_on_22, changes.shows_hole)
        if key in hands.chances:
            return hands.chances[key]

        @cache
        def by_start(fate: Outcome | None, total: int) -> list[float]:
            outcomes = {his: rules.outcome(fate, total, his, False) for his in totals}
            places = [TOTALS.index(his) for his in totals if RESULTS[outcomes[his]] == result]
            return [sum((ends[at] for at in places), 0.0) for _, ends in self._starts]

        by_hand = [by_start(held.fate_as(split), held.total) for held in hands.held]
        hands.chances[key] = [list(each) for each in zip(*by_hand, strict=True)]
        return hands.chances[key]
