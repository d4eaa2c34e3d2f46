"""A quick estimate of what a hand from the full deck brings, for comparing one build with another.

It leaves out long hands, knows only a few kinds of upcard, and has a typical stash where `search`
follows the real one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from operator import getitem, itemgetter, mul
from typing import NamedTuple, get_args

from termjack.coach.own_deck.dealer import TOTALS, kinds_of_start
from termjack.coach.own_deck.hands import Held, hands_under
from termjack.coach.own_deck.short_hands import choices, pairs, short_hands
from termjack.coach.own_deck.typical import TYPICAL, Case, column
from termjack.coach.own_deck.valued import check_valued
from termjack.engine.cards import counts_by_value
from termjack.engine.deck_rules import RESULTS, DeckRules
from termjack.engine.filters import Result
from termjack.engine.measures import OF_THE_DEALER
from termjack.engine.moves import Move
from termjack.engine.pipeline import Claim, Firings, Paid, Pipeline

Worth = Callable[[Result, Paid], float]

_RESULTS: tuple[Result, ...] = get_args(Result)
_BUST = _RESULTS.index("bust")
_HIS_ENDS = [range(22, TOTALS.stop), *(range(his, his + 1) for his in range(17, 22))]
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
        self._is_empty = 1 if changes.clears_stash else _STASH_IS_EMPTY

    def average(self, worth: Worth) -> float:
        """With the hand played for that. A hand that pays nothing in no more time is worth 0."""
        prices = _Prices(self._pipeline, worth)
        whole = halves = self._best(prices, split=False)
        if "split" in self._measures:
            halves = self._best(prices, split=True)
        splits = not self._rules.why_not(Move.SPLIT, 0, 2)
        value = 0.0
        for (chance, _), best, half in zip(self._starts, whole, halves, strict=True):
            value += chance * best[0]
            for pair in pairs(self._hands, self._deck) if splits else ():
                apart = 2 * sum(share * half[at] for share, at in pair.halves)
                value += chance * pair.chance * max(0, apart - best[pair.at])
        return value

    def _best(self, prices: "_Prices", split: bool) -> list[list[float]]:
        """By the dealer's kind of start, and then by hand."""
        rules = self._rules
        plain, doubled = (self._ends(prices, doubled, split) for doubled in (False, True))
        caught, caught_double = (self._is_empty * rules.catches(m) for m in (Move.HIT, Move.DOUBLE))
        drawing = choices(self._hands, self._deck)
        for best, twice in zip(plain.stood, doubled.stood, strict=True):
            for at, chances, after, bust, may_stand, may_double in drawing:
                stand = best[at]
                hit = sum(map(mul, chances, after(best)))
                if bust:
                    hit += bust * (caught * stand + (1 - caught) * plain.bust[at])
                if hit > stand or not may_stand:
                    best[at] = hit
                if may_double:
                    on_a_bust = caught_double * twice[at] + (1 - caught_double) * doubled.bust[at]
                    best[at] = max(
                        best[at], sum(map(mul, chances, after(twice))) + bust * on_a_bust
                    )
        return plain.stood

    def _ends(self, prices: "_Prices", doubled: bool, split: bool) -> _Ends:
        case = Case.of(self._pipeline.changes, self._pipeline.moment, doubled, split)
        if self._measures.isdisjoint(OF_THE_DEALER):
            return self._ends_against(TOTALS, prices, case)
        parts = [self._ends_against(his, prices, replace(case, dealer=his[0])) for his in _HIS_ENDS]
        by_start = zip(*(part.stood for part in parts), strict=True)
        return _Ends([list(map(sum, zip(*each, strict=True))) for each in by_start], parts[0].bust)

    def _ends_against(self, totals: range, prices: "_Prices", case: Case) -> _Ends:
        """The part that comes of these totals of the dealer's. Each kind of hand is priced once."""
        hands, changes = self._hands, self._pipeline.changes
        columns = [column(hands, stage, case) for stage in self._pipeline.stages]
        shapes = hands.shapes[: hands.doubled if case.doubled else None]
        kinds = zip(shapes, *(each.by_hand for each in columns), strict=False)
        firsts: dict[tuple[int, ...], int] = {}  # the first hand of each kind
        by_hand = itemgetter(*map(firsts.setdefault, kinds, count()), 0)
        key = (changes.ties, changes.pushes_on_22, changes.shows_hole, totals, case.split)
        if (chances := hands.chances.get(key)) is None:
            chances = hands.chances[key] = self._chances(totals, case.split)
        patterns = [each.patterns for each in columns]
        worths = {
            at: prices.of(hands.held[at], case, tuple(map(getitem, patterns, kind[1:])))
            for kind, at in firsts.items()
        }
        stood = [
            {at: sum(map(mul, of_shape[shapes[at]], each)) for at, each in worths.items()}
            for of_shape in chances
        ]
        bust = {at: each[_BUST] for at, each in worths.items()}
        return _Ends([list(by_hand(each)) for each in stood], by_hand(bust))

    def _chances(self, totals: range, split: bool) -> list[dict[int, list[float]]]:
        """By his kind of start, and then by shape: the chance of each of _RESULTS."""
        found: list[dict[int, list[float]]] = [{} for _ in self._starts]
        for shape, held in dict(zip(self._hands.shapes, self._hands.held, strict=True)).items():
            for by_shape, (_, ends) in zip(found, self._starts, strict=True):
                chances = by_shape[shape] = [0.0] * len(_RESULTS)
                for his in totals:
                    outcome = self._rules.outcome(held.fate_as(split), held.total, his, False)
                    chances[_RESULTS.index(RESULTS[outcome])] += ends[TOTALS.index(his)]
        return found


class _Prices:
    """What hands are worth for each of _RESULTS, on average over the typical moments."""

    def __init__(self, pipeline: Pipeline, worth: Worth) -> None:
        self._pipeline, self._worth = pipeline, worth
        claim = Claim((0,) * len(pipeline.stages), False, True, False, False)
        self._results = [
            result
            for result in _RESULTS
            if pipeline.share(result) or any(pipeline.paid(result, claim)[:2])
        ]
        self._minds_size = pipeline.changes.halves_two_cards
        self._minds_total = pipeline.changes.ignores_last_total
        self._known: dict[object, Sequence[float]] = {}
        self._of_claim: dict[object, list[float]] = {}

    def of(self, held: Held, case: Case, patterns: tuple[tuple[int, ...], ...]) -> Sequence[float]:
        """`patterns` has each filter's firings at each of the moments."""
        is_blackjack = bool(held.natural) and not case.split
        is_two, total = self._minds_size and len(held.values) == 2, self._minds_total and held.total
        key = (patterns, is_blackjack, case.doubled, is_two, total)
        if (found := self._known.get(key)) is None:
            moments = zip(*patterns, strict=True) if patterns else [()] * len(TYPICAL)
            claims = [
                (firings, is_blackjack, case.doubled, is_two, typical.last_total == total)
                for firings, typical in zip(moments, TYPICAL, strict=True)
            ]
            if claims.count(claims[0]) == len(claims):
                found = self._priced(claims[0])
            else:
                found = [
                    sum(each) / len(claims) for each in zip(*map(self._priced, claims), strict=True)
                ]
            self._known[key] = found
        return found

    def _priced(self, parts: tuple[Firings, bool, bool, bool, bool]) -> list[float]:
        """Most builds pay for a win alone, so no other result is asked about."""
        if (found := self._of_claim.get(parts)) is None:
            found = self._of_claim[parts] = [0.0] * len(_RESULTS)
            for result in self._results:
                paid = self._pipeline.paid(result, Claim(*parts))
                found[_RESULTS.index(result)] = self._worth(result, paid)
        return found
