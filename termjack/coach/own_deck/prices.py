"""What each short hand is worth for each result, on average over the typical moments."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from termjack.coach.own_deck.memory import cached_for_a_night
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


@cached_for_a_night(maxsize=32)
def _kinds(columns: frozenset[bytes], size: int) -> _Kinds:
    """Of the first `size` hands. A column has a byte for each hand."""
    rows = list(zip(*(column[:size] for column in columns), strict=True))
    example_of = dict(zip(rows, range(size), strict=True))
    kind_of = {row: kind for kind, row in enumerate(example_of)}
    return _Kinds(list(example_of.values()), [kind_of[row] for row in rows])


class _Claims(NamedTuple):
    """All that the hands may claim. It does not depend on what the filters pay."""

    distinct: list[Claim]
    by_kind: list[list[int]]  # the place of its claim at each typical moment, or of its only one
    by_hand: list[int]  # the place of its kind


@cached_for_a_night(maxsize=64)
def _claims(
    hands: ShortHands,
    columns: Columns,
    doubled: bool,
    split: bool,
    minds_size: bool,
    minds_total: bool,
) -> _Claims:
    ignored = bytes(len(hands.held))
    naturals = ignored if split else hands.naturals
    two_cards = hands.two_cards if minds_size else ignored
    totals = hands.totals if minds_total else ignored
    telling = frozenset((naturals, two_cards, totals, *(each.by_hand for each in columns)))
    kinds = _kinds(telling, hands.doubled if doubled else len(hands.held))
    places: dict[tuple[Firings, bool, bool, bool, bool], int] = {}  # by a claim's parts
    by_kind = []
    for at in kinds.examples:
        is_blackjack, is_two, total = bool(naturals[at]), bool(two_cards[at]), totals[at]
        patterns = [each.patterns[each.by_hand[at]] for each in columns]
        moments = zip(*patterns, strict=True) if patterns else [()] * len(TYPICAL)
        parts = [
            (firings, is_blackjack, doubled, is_two, typical.last_total == total)
            for firings, typical in zip(moments, TYPICAL, strict=True)
        ]
        if parts.count(parts[0]) == len(parts):
            del parts[1:]
        by_kind.append([places.setdefault(each, len(places)) for each in parts])
    return _Claims(list(map(Claim._make, places)), by_kind, kinds.by_hand)


class Prices:
    def __init__(self, hands: ShortHands, pipeline: Pipeline, worth: Worth) -> None:
        self._hands, self._pipeline, self._worth = hands, pipeline, worth
        claim = Claim((0,) * len(pipeline.stages), False, True, False, False)
        # Most builds pay for a win alone, so no other result is asked about.
        self.results: list[Result] = [
            result
            for result in get_args(Result)
            if pipeline.share(result) or any(pipeline.paid(result, claim)[:2])
        ]

    def by_hand(self, result: Result, columns: Columns, case: Case) -> list[float]:
        """Of a double, only the hands that may come of one."""
        pipeline, worth = self._pipeline, self._worth
        minds = (pipeline.changes.halves_two_cards, pipeline.changes.ignores_last_total)
        claims = _claims(self._hands, columns, case.doubled, case.split, *minds)
        by_claim = [worth(result, pipeline.paid(result, claim)) for claim in claims.distinct]
        by_kind = [sum([by_claim[at] for at in each]) / len(each) for each in claims.by_kind]
        return [by_kind[kind] for kind in claims.by_hand]
