"""The coach at a night's offers and hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import copysign
from statistics import fmean
from typing import NamedTuple

from termjack.coach.own_deck.values import Standing, deal_value, standing
from termjack.engine.cards import PIPS, RANKS, counts_by_value
from termjack.engine.moves import Move
from termjack.engine.own_deck import DeckRules
from termjack.engine.pipeline import Changes, Stage
from termjack.engine.seat import Hand
from termjack.engine.view import View
from termjack.modes.shift.build import SKIP, Build, Option
from termjack.modes.shift.content import HANDS
from termjack.modes.shift.night import Night
from termjack.profile.shifts import HOURS

_CAUTION = 0.6  # the power of a payout that a pick goes by: a rare, huge one seldom meets a quota
_SHORTLIST = 3
_CLEARLY = 1.001  # for a reordering to be worth making
_GOOD_RUN, _GROWTH = 3, 1.0  # of a filter that resets; of one that does not, in an hour


class Draw(NamedTuple):
    """What one more card of a value would make of the hand."""

    value: int
    left: int
    hand: Hand
    standing: Standing
    must_hit: bool  # and so `standing` is not to be had


def why_not_stand(view: View, hand: Hand) -> str | None:
    rules, size = view.rules, len(hand.cards)
    assert isinstance(rules, DeckRules)
    total = rules.score(hand.cards)[0]
    return None if rules.fate(total, size) else rules.why_not(Move.STAND, total, size)


def draws(view: View, doubled: bool = False) -> list[Draw]:
    """From aces to tens, whether or not any are left."""
    found, held = [], view.hand
    for value, count in enumerate(counts_by_value(view.unseen), 1):
        cards = [*held.cards, f"{RANKS[value - 1]}H"]
        hand = Hand(cards, held.stake_cents * (2 if doubled else 1), held.from_split)
        must_hit = not doubled and bool(why_not_stand(view, hand))
        found.append(Draw(value, count, hand, standing(view, hand), must_hit))
    return found


class Offers(NamedTuple):
    """A night's choice, apart from the night, so that another thread can work on it."""

    options: Sequence[Option]
    house: Changes  # of the next hour
    usual: Changes  # of a plain one
    hours_left: int

    @classmethod
    def of(cls, night: Night) -> "Offers":
        return cls(night.options(), night.house, night.plan.level.rules, HOURS - night.hour)

    def price(self, build: Build) -> float:
        """The average profit of a hand from the full deck, over the next hour's six."""
        return _over_an_hour(build, self.house, rough=False)

    def score(self, build: Build) -> float:
        """For choosing. It allows for risk, for growth, and for the hours after the next."""
        weight = min(self.hours_left - 1, 2)
        now, later = self._roughly(build, self.house), self._roughly(build, self.usual)
        return (now + weight * later) / (1 + weight)

    def _roughly(self, build: Build, house: Changes) -> float:
        """A filter that resets is taken to be at nothing half of the time."""
        runs = (0, _GOOD_RUN) if any(stage.filter.resets for stage in build.pipeline) else (0,)
        ahead = [tuple(self._grown_on(stage, run) for stage in build.pipeline) for run in runs]
        return fmean(_over_an_hour(Build(build.deck, each), house, rough=True) for each in ahead)

    def best_of(self, options: Sequence[Option]) -> Option:
        """The first, among equals. Only a few are tried under the next daemon, which takes long."""
        by_usual = sorted(options, key=lambda option: -self._roughly(option.build, self.usual))
        few = by_usual if self.house.mutes == "first" else by_usual[:_SHORTLIST]
        return max(few, key=lambda option: self.score(option.build))

    def _grown_on(self, stage: Stage, run: int) -> Stage:
        if stage.filter.grows is None:
            return stage
        more = round(_GROWTH * self.hours_left / 2)
        return stage._replace(grown=run if stage.filter.resets else stage.grown + more)

    @property
    def moving_on(self) -> list[Option]:
        """All but the reorderings."""
        return [option for option in self.options if option.piece or option.line == SKIP]

    def best_offer(self) -> Option:
        return self.best_of(self.moving_on[::-1])

    def best(self) -> Option:
        """A better order comes first, since it changes what the offers are worth."""
        as_it_is = next(option for option in self.options if option.line == SKIP)
        orders = [option for option in self.options if not option.piece]
        order = self.best_of(orders)
        gain = self.score(order.build) - self.score(as_it_is.build)
        is_better = gain > abs(self.score(as_it_is.build)) * (_CLEARLY - 1)
        return order if is_better else self.best_offer()


def _over_an_hour(build: Build, house: Changes, rough: bool) -> float:
    varies = house.turns or house.mutes == "in-turn"
    hands = range(HANDS if varies else 1)
    return fmean(_value(_in_plain_order(build.rules(house, hand)), rough) for hand in hands)


def _in_plain_order(rules: DeckRules) -> DeckRules:
    """Neighbours that both add, or both multiply, pay the same either way round."""

    def kind(at: int, stage: Stage) -> object:
        own, following = stage.filter, rules.pipeline[at + 1 : at + 2]
        is_repeated = any(other.filter.repeats for other in following)
        return at if is_repeated or own.minds_its_place else "adds" if own.add else "multiplies"

    runs: list[tuple[object, list[Stage]]] = []
    for at, stage in enumerate(rules.pipeline):
        if not runs or runs[-1][0] != kind(at, stage):
            runs.append((kind(at, stage), []))
        runs[-1][1].append(stage)
    stages = [stage for _, run in runs for stage in sorted(run, key=lambda s: s.filter.name)]
    counts = Counter(PIPS[card] for card in rules.deck)
    deck = [f"{RANKS[value - 1]}H" for value in sorted(counts.elements())]
    return replace(rules, pipeline=tuple(stages), deck=tuple(deck))


def _cautious(net: int) -> float:
    return copysign(abs(net) ** _CAUTION, net)


@lru_cache(maxsize=1024)
def _value(rules: DeckRules, rough: bool) -> float:
    return deal_value(rules, None, _cautious if rough else float, rough)
