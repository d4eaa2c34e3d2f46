"""How often a filter would fire on each short hand, over a few typical moments of a night."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from termjack.coach.own_deck.hands import Held
from termjack.coach.own_deck.memory import cached_for_a_night
from termjack.coach.own_deck.short_hands import ShortHands
from termjack.engine.changes import Changes
from termjack.engine.filters import Stage
from termjack.engine.measures import (
    GROWN,
    OF_THE_DEALER,
    OF_THE_MOMENT,
    OF_THE_PIPELINE,
    OF_THE_STASH,
    Moment,
    Win,
)


class Typical(NamedTuple):
    stash: int
    stashed: bool
    popped: bool
    hand: int
    hands_left: int
    last_total: int
    streak: int  # the count of a filter that resets


# Equally likely hands against one daemon, for a player who plans for their filters
TYPICAL = [
    Typical(0, False, False, 1, 18, 20, 0),
    Typical(10, True, False, 2, 15, 16, 1),
    Typical(0, False, True, 3, 12, 21, 0),
    Typical(7, False, False, 4, 9, 19, 2),
    Typical(4, True, False, 2, 6, 14, 1),
    Typical(0, False, True, 6, 3, 20, 0),
]
_STREAKS = {"win": 1, "loss": 1, "push": 8, "bust": 3}  # how long they are, by what ends them
# A filter that asks only for these fires alike on every hand, so one hand is enough to ask about.
_BLIND_TO_THE_HAND = {GROWN, *OF_THE_PIPELINE, "stash", "stashed"}
_BLIND_TO_THE_HAND |= {"hour", "hand", "third_hand", "hands_left", "ten_minutes", "deck_size"}


class Case(NamedTuple):
    """How the hands end, and the part of the night that is known."""

    doubled: bool = False
    split: bool = False
    dealer: int = 0
    hour: int = 0
    deck_size: int = 0
    has_stash: bool = True
    keeps_stash: bool = True  # from one hand to the next

    @classmethod
    def of(cls, changes: Changes, moment: Moment, doubled: bool, split: bool) -> "Case":
        has, keeps = not changes.no_stash, not changes.clears_stash
        return cls(doubled, split, 0, moment.hour, moment.deck_size, has, keeps)

    def wins(self, hands: Iterable[Held], typical: Typical) -> Iterator[Win]:
        stash, stashed, popped, hand, hands_left, last_total, _ = typical
        if not self.has_stash or not (self.keeps_stash or stashed):
            stash, stashed, popped = 0, False, False
        moment = Moment(self.hour, hand, hands_left, last_total, self.deck_size, 0)
        doubled, split, dealer = self.doubled, self.split, self.dealer
        for held in hands:
            values, total, soft = held.values, held.total, held.soft
            natural, has_popped = bool(held.natural) and not split, popped and len(values) > 2
            his = dealer if dealer and not held.fate_as(split) else 0
            yield Win(
                values,
                total,
                soft,
                natural,
                doubled,
                split,
                his,
                stash,
                stashed,
                has_popped,
                moment,
            )

    @cached_for_a_night(maxsize=512)  # a case is a plain value
    def as_seen_by(self, measures: frozenset[str]) -> "Case":
        """Without what a filter does not ask about, so that more builds share its column."""
        minds_stash = not measures.isdisjoint(OF_THE_STASH)
        return Case(
            doubled=self.doubled and "doubled" in measures,
            split=self.split and "split" in measures,
            dealer=0 if measures.isdisjoint(OF_THE_DEALER) else self.dealer,
            hour=self.hour if "hour" in measures else 0,
            deck_size=self.deck_size if "deck_size" in measures else 0,
            has_stash=self.has_stash or not minds_stash,
            keeps_stash=self.keeps_stash or not minds_stash,
        )


class Column(NamedTuple):
    patterns: tuple[tuple[int, ...], ...]  # each has the firings at each typical moment
    by_hand: bytes  # the place of each hand's pattern


def column(hands: ShortHands, stage: Stage, case: Case) -> Column:
    any_version = Stage(stage.filter, 1, stage.grown, stage.is_blocked)
    return _column(hands, any_version, case.as_seen_by(stage.filter.measures))


@cached_for_a_night(maxsize=600)
def _column(hands: ShortHands, stage: Stage, case: Case) -> Column:
    own, dealt = stage.filter, [held for held in hands.held if len(held.values) >= 2]
    if own.measures <= _BLIND_TO_THE_HAND:
        del dealt[1:]
    varies = own.resets_on or not own.measures.isdisjoint(OF_THE_STASH | OF_THE_MOMENT)
    rows = []
    for typical in TYPICAL if varies else TYPICAL[:1]:
        then = (
            stage._replace(grown=typical.streak * _STREAKS[own.resets_on])
            if own.resets_on
            else stage
        )
        rows.append(list(map(then.firings, case.wins(dealt, typical))))
    found = [each if varies else each * len(TYPICAL) for each in zip(*rows, strict=True)]
    places = {pattern: place for place, pattern in enumerate(dict.fromkeys(found))}
    by_hand = bytes(map(places.__getitem__, found))
    # The hands that were not asked about have the first pattern.
    return Column(tuple(places), by_hand.rjust(len(hands.held), b"\0"))
