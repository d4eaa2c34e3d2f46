"""What each short hand is worth for each result, on average over the typical moments."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, get_args

from termjack.coach.own_deck.short_hands import ShortHands
from termjack.coach.own_deck.typical import TYPICAL, Case, Column
from termjack.engine.filters import Result
from termjack.engine.pipeline import Claim, Firings, Paid, Pipeline

Worth = Callable[[Result, Paid], float]
Columns = tuple[Column, ...]  # one for each filter


class _Kinds(NamedTuple):
    """Hands are of one kind if no column tells them apart."""

    examples: list[int]  # the place of one hand of each kind
    by_hand: list[int]  # the place of its kind in `examples`


@lru_cache(maxsize=32)
def _kinds(columns: frozenset[bytes], size: int) -> _Kinds:
    """Of the first `size` hands. A column has a byte for each hand."""
    rows = list(zip(*(column[:size] for column in columns), strict=True))
    example_of = dict(zip(rows, range(size), strict=True))
    kind_of = {row: kind for kind, row in enumerate(example_of)}
    return _Kinds(list(example_of.values()), [kind_of[row] for row in rows])


class Prices:
    def __init__(self, hands: ShortHands, pipeline: Pipeline, worth: Worth) -> None:
        self._hands, self._pipeline, self._worth = hands, pipeline, worth
        claim = Claim((0,) * len(pipeline.stages), False, True, False, False)
        # Most builds pay for a win alone, so no other result is asked about.
        self._results: list[Result] = [
            result
            for result in get_args(Result)
            if pipeline.share(result) or any(pipeline.paid(result, claim)[:2])
        ]
        changes, ignored = pipeline.changes, bytes(len(hands.held))
        self._two_cards = hands.two_cards if changes.halves_two_cards else ignored
        self._totals = hands.totals if changes.ignores_last_total else ignored
        self._of_claim: dict[object, list[float]] = {}

    def by_hand(self, columns: Columns, case: Case, size: int) -> dict[Result, list[float]]:
        """For the first `size` hands. Each kind of hand is priced once."""
        others = (self._hands.naturals, self._two_cards, self._totals)
        kinds = _kinds(frozenset((*others, *(each.by_hand for each in columns))), size)
        by_kind = [self._of_hand(at, columns, case) for at in kinds.examples]
        by_result = zip(self._results, zip(*by_kind, strict=True), strict=True)
        return {result: [worths[kind] for kind in kinds.by_hand] for result, worths in by_result}

    def _of_hand(self, at: int, columns: Columns, case: Case) -> list[float]:
        is_blackjack = bool(self._hands.naturals[at]) and not case.split
        is_two, total = bool(self._two_cards[at]), self._totals[at]
        patterns = [each.patterns[each.by_hand[at]] for each in columns]
        moments = zip(*patterns, strict=True) if patterns else [()] * len(TYPICAL)
        claims = [
            (firings, is_blackjack, case.doubled, is_two, typical.last_total == total)
            for firings, typical in zip(moments, TYPICAL, strict=True)
        ]
        if claims.count(claims[0]) == len(claims):
            return self._priced(claims[0])
        return [sum(each) / len(claims) for each in zip(*map(self._priced, claims), strict=True)]

    def _priced(self, parts: tuple[Firings, bool, bool, bool, bool]) -> list[float]:
        """A claim is slow to make, so it is looked up by its parts."""
        if (found := self._of_claim.get(parts)) is None:
            claim, found = Claim(*parts), []
            for result in self._results:
                found.append(self._worth(result, self._pipeline.paid(result, claim)))
            self._of_claim[parts] = found
        return found
