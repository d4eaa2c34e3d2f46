"""One hand of a split, where the round's worth also depends on what the other is paid."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from termjack.coach.own_deck.dealer import TOTALS, Endings
from termjack.coach.own_deck.hands import Held
from termjack.coach.own_deck.payouts import Ending, Stashed, State, Step
from termjack.coach.own_deck.search import Cards, Goal, Search
from termjack.engine.deck_rules import DeckRules
from termjack.engine.measures import HAND_MINUTES, OF_THE_STASH
from termjack.engine.seat import Hand, Stash

# For each of the dealer's totals: each cents and minutes, with its chance
Payments = tuple[tuple[tuple[int, int, float], ...], ...]


def _stashes_under(rules: DeckRules) -> list[tuple[int, bool]]:
    """Each value, old and new. One stands for them all where no filter looks."""
    is_ignored = rules.pipeline.measures.isdisjoint(OF_THE_STASH)
    return [(0, False)] if is_ignored else list(product(range(11), (False, True)))


class OtherHand(NamedTuple):
    """What it is paid. Its filters see the stash as the whole round leaves it."""

    by_stash: tuple[Payments, ...]  # in the order of `_stashes_under`

    @classmethod
    def finished(cls, rules: DeckRules, hand: Hand, stash: Stash) -> "OtherHand":
        win = rules.win_of(hand, 0, stash)
        fate = rules.fate(rules.score(hand.cards)[0], len(hand.cards))

        def payments(value: int, is_new: bool) -> Payments:
            found = []
            for his in TOTALS:
                ended = win._replace(dealer=0 if fate else his, stash=value, stashed=is_new)
                paid = rules.paid(rules.outcome(fate, win.total, his, False), ended)
                found.append(((paid.cents, paid.minutes, 1.0),))
            return tuple(found)

        return cls(tuple(payments(*each) for each in _stashes_under(rules)))

    @classmethod
    def unplayed(cls, rules: DeckRules, search: Search, held: Held) -> "OtherHand":
        """As `search` would play it."""
        ends = search.endings([(1.0, search.state(held, Stashed()))])

        def payments(stash: Stashed) -> Payments:
            found: list[dict[tuple[int, int], float]] = [defaultdict(float) for _ in TOTALS]
            endings: dict[Ending, float] = defaultdict(float)
            for (last, _, step), chance in ends.items():
                endings[search.payouts.of((last, stash, step))] += chance
            for ending, chance in endings.items():
                for at, _, paid in ending.payouts:
                    found[at][paid.cents, paid.minutes] += chance
            return tuple(tuple((*paid, chance) for paid, chance in each.items()) for each in found)

        return cls(tuple(payments(Stashed(*each)) for each in _stashes_under(rules)))

    def place_of(self, stash: Stashed) -> int:
        return 2 * stash.value + stash.is_new if len(self.by_stash) > 1 else 0

    def added_to(
        self, place: int, at: int, cents: int, minutes: int
    ) -> Iterator[tuple[int, int, float]]:
        """The round's cents and minutes, with each chance. No round takes less than no time."""
        for more_cents, more_minutes, chance in self.by_stash[place][at]:
            yield cents + more_cents, max(minutes + more_minutes, -HAND_MINUTES), chance


NO_OTHER_HAND = OtherHand(((((0, 0, 1.0),),) * len(TOTALS),))


class SplitSearch(Search):
    """`worth` is of the cents and minutes of both hands together, and so is `need`."""

    def __init__(
        self,
        rules: DeckRules,
        cards: Cards,
        dealer: Endings,
        worth: Callable[[int, int], float],
        need: int,
        kept: Sequence[float],
        other: OtherHand,
    ) -> None:
        super().__init__(rules, cards, dealer, Goal(lambda *_: 0.0, need, kept), split=True)

        @cache
        def of_round(place: int, at: int, cents: int, minutes: int) -> tuple[float, float]:
            total = goes_on = 0.0
            for all_cents, all_minutes, chance in other.added_to(place, at, cents, minutes):
                total += chance * worth(all_cents, all_minutes)
                goes_on += chance * (all_cents < need)
            return total, goes_on

        self._other, self._of_round = other, of_round
        self._by_ending: dict[tuple[Ending, int], tuple[float, float]] = {}

    def __missing__(self, state: State) -> float:
        _, stash, step = state
        if step is Step.OPEN:
            return super().__missing__(state)
        ending, place = self.payouts.of(state), self._other.place_of(stash)
        if (found := self._by_ending.get(key := (ending, place))) is None:
            worth = goes_on = 0.0
            for at, chance, paid in ending.payouts:
                its_worth, it_goes_on = self._of_round(place, at, paid.cents, paid.minutes)
                worth += chance * its_worth
                goes_on += chance * it_goes_on
            found = self._by_ending[key] = worth, goes_on
        self[state] = worth = found[0] + found[1] * self._kept[stash.value]
        return worth
