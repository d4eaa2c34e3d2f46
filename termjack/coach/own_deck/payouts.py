"""What each way of ending a hand is paid, against each of the dealer's totals."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from termjack.coach.own_deck.dealer import TOTALS, Endings
from termjack.coach.own_deck.hands import Held
from termjack.engine.deck_rules import RESULTS, DeckRules
from termjack.engine.filters import Stage
from termjack.engine.measures import OF_THE_DEALER, OF_THE_HAND, OF_THE_STASH, Win
from termjack.engine.pipeline import Claim, Firings, Paid
from termjack.engine.rules import Outcome


class Step(IntEnum):
    """How far a hand has come."""

    OPEN, STOOD, BUST, DOUBLED, DOUBLED_BUST = range(5)


_DOUBLED, _BUST = (Step.DOUBLED, Step.DOUBLED_BUST), (Step.BUST, Step.DOUBLED_BUST)


class Stashed(NamedTuple):
    """The stash, as far as play or a filter can tell."""

    value: int = 0
    is_new: bool = False
    popped: bool = False  # this hand has had the card from an earlier round


State = tuple[Held, Stashed, Step]  # a bust holds the cards before its last
# A hand's fate, its claim, and its firings against each of the dealer's totals, if those differ
_Kind = tuple[Outcome | None, Claim, tuple[Firings, ...]]


@dataclass(eq=False, slots=True)
class Ending:
    """Hands that are paid alike share one."""

    payouts: list[tuple[int, float, Paid]]  # by the place of his total in TOTALS, with its chance
    worth: float
    goes_on: float  # the chance that something is still needed


class Payouts:
    """The engine is asked about every outcome, so that none can pay unnoticed."""

    def __init__(
        self,
        rules: DeckRules,
        dealer: Endings,
        worth: Callable[[int, Paid], float],
        need: int,
        split: bool,
    ) -> None:
        self._rules, self._worth, self._need, self._split = rules, worth, need, split
        self._dealer = [(at, chance) for at, chance in enumerate(dealer) if chance]
        stages = list(enumerate(rules.pipeline.stages))
        self._stash_filters, self._dealer_filters = (
            [(at, stage) for at, stage in stages if not stage.filter.measures.isdisjoint(measures)]
            for measures in (OF_THE_STASH, OF_THE_DEALER)
        )
        self._stash_filters_see_hand = any(
            s.filter.measures & OF_THE_HAND.keys() for _, s in self._stash_filters
        )
        self._by_hand: dict[tuple[Held, Step], tuple[Win, _Kind, dict[object, Ending]]] = {}
        self._claims: dict[tuple[Held, bool], tuple[Win, Claim]] = {}
        self._by_kind: dict[object, dict[object, Ending]] = {}
        self._by_claim: dict[object, Ending] = {}

    def of(self, state: State) -> Ending:
        """Hands that the stash cannot tell apart, and that are paid alike, are priced once."""
        held, stash, step = state
        if (of_hand := self._by_hand.get((held, step))) is None:
            of_hand = self._by_hand[held, step] = self._with_no_stash(held, step)
        win, kind, by_stash = of_hand
        key = (stash, held.counts[stash.value]) if self._stash_filters else None
        if (found := by_stash.get(key)) is None:
            fate, claim, by_dealer = kind
            if self._stash_filters:
                win = win._replace(stash=stash.value, stashed=stash.is_new, popped=stash.popped)
                claim = Claim.of(win, _asked_again(claim.firings, self._stash_filters, win))
                by_dealer = by_dealer and self._firings_by_dealer(win, claim)
            priced = (fate, held.total, claim, by_dealer)
            if (found := self._by_claim.get(priced)) is None:
                found = self._by_claim[priced] = self._priced(*priced)
            by_stash[key] = found
        return found

    def _with_no_stash(self, held: Held, step: Step) -> tuple[Win, _Kind, dict[object, Ending]]:
        win, claim = self._claimed(held, doubled=step in _DOUBLED)
        fate = "bust" if step in _BUST else held.fate_as(self._split)
        by_dealer = self._firings_by_dealer(win, claim) if self._dealer_filters and not fate else ()
        kind = (fate, claim, by_dealer)
        alike = (kind, held.total, held if self._stash_filters_see_hand else None)
        return win, kind, self._by_kind.setdefault(alike, {})

    def _claimed(self, held: Held, doubled: bool) -> tuple[Win, Claim]:
        """The same whether the hand stands or goes on to bust."""
        if (found := self._claims.get((held, doubled))) is None:
            pipeline, split = self._rules.pipeline, self._split
            is_blackjack = bool(held.natural) and not split
            win = Win(
                held.values,
                held.total,
                held.soft,
                is_blackjack,
                doubled,
                split,
                moment=pipeline.moment,
            )
            found = self._claims[held, doubled] = win, pipeline.claim(win)
        return found

    def _firings_by_dealer(self, win: Win, claim: Claim) -> tuple[Firings, ...]:
        """Against each total that he can end on."""
        wins = (win._replace(dealer=TOTALS[at]) for at, _ in self._dealer)
        return tuple(_asked_again(claim.firings, self._dealer_filters, each) for each in wins)

    def _priced(
        self, fate: Outcome | None, total: int, claim: Claim, by_dealer: tuple[Firings, ...]
    ) -> Ending:
        rules, payouts, worth, goes_on = self._rules, [], 0.0, 0.0
        known: dict[tuple[Outcome, Firings], Paid] = {}
        for place, (at, chance) in enumerate(self._dealer):
            outcome = rules.outcome(fate, total, TOTALS[at], False)
            firings = by_dealer[place] if by_dealer else claim.firings
            if (paid := known.get((outcome, firings))) is None:
                paid = rules.pipeline.paid(RESULTS[outcome], Claim(firings, *claim[1:]))
                known[outcome, firings] = paid
            payouts.append((at, chance, paid))
            worth += chance * self._worth(at, paid)
            goes_on += chance * (paid.cents < self._need)
        return Ending(payouts, worth, goes_on)


def _asked_again(firings: Firings, stages: list[tuple[int, Stage]], win: Win) -> Firings:
    """With these stages asked again, now that more is known."""
    found = list(firings)
    for at, stage in stages:
        found[at] = stage.firings(win)
    return tuple(found)
