"""A row of filters as it stands for one hand, and what it pays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from termjack.engine.changes import NO_CHANGES, Changes, combined
from termjack.engine.filters import Result, Stage
from termjack.engine.measures import Moment, Win
from termjack.engine.money import DOLLAR

WIN, BLACKJACK = 10 * DOLLAR, 15 * DOLLAR  # what goes in
MOST_PAYOUT = 999_000_000 * DOLLAR

Firings = tuple[int, ...]  # of each filter, as far as that does not depend on its place


class Claim(NamedTuple):
    """All that a hand's payout depends on, so hands with one claim are paid alike."""

    firings: Firings
    blackjack: bool
    doubled: bool
    has_two_cards: bool
    has_last_total: bool

    @classmethod
    def of(cls, win: Win, firings: Firings) -> "Claim":
        is_last = win.total == win.moment.last_total
        return cls(firings, win.blackjack, win.doubled, len(win.values) == 2, is_last)


class Effect(NamedTuple):
    """What one filter did. One that acts on others has fired only if it made a difference."""

    fired: bool
    added: int  # cents
    times: int
    payout: int  # after it


_effect = lru_cache(maxsize=1024)(Effect)  # the coach meets the same few, which are slow to make


class Paid(NamedTuple):
    """For one hand."""

    cents: int
    minutes: int  # beyond a hand's own
    effects: Sequence[Effect] = ()  # none where nothing flowed


@dataclass(frozen=True)
class Pipeline:
    stages: tuple[Stage, ...] = ()
    changes: Changes = NO_CHANGES  # the filters' and the house's
    moment: Moment = field(default_factory=Moment)

    @classmethod
    def of(cls, owned: Sequence[Stage], house: Changes, moment: Moment) -> "Pipeline":
        """The house's changes overrule the filters'."""
        stages, turn = list(owned), (moment.hand - 1) % max(len(owned), 1)
        if house.first_versions:
            stages = [stage._replace(version=1) for stage in stages]
        if house.turns and moment.hand % 2 == 0:
            stages = stages[1:] + stages[:1]
        if house.blocks and stages:
            at = {"first": 0, "last": -1, "in-turn": turn}[house.blocks]
            stages[at] = stages[at]._replace(is_blocked=True)
        own = [stage.filter.rules for stage in stages if not stage.is_blocked]
        changes = combined(*(rules for rules in own if rules is not NO_CHANGES), house)
        return cls(tuple(stages), changes, moment)

    @cached_property
    def measures(self) -> frozenset[str]:
        return frozenset().union(*(stage.filter.measures for stage in self.stages))

    @cached_property
    def _timed(self) -> list[tuple[int, int]]:
        """The place and the minutes of each filter that changes how long a win takes."""
        return [(at, s.filter.minutes) for at, s in enumerate(self.stages) if s.filter.minutes]

    @cached_property
    def _flows(self) -> dict[tuple[Firings, int], list[Effect]]:
        return _flows_of(self.stages, self.changes.most_added, self.changes.most_times)

    def share(self, result: Result) -> int:
        """Per cent of what a win would pay."""
        if result == "win":
            return 100
        if result == "push":
            return self.changes.push_share
        return self.changes.bust_share if result == "bust" else self.changes.loss_share

    def claim(self, win: Win) -> Claim:
        return Claim.of(win, tuple([stage.firings(win) for stage in self.stages]))

    def paid(self, result: Result, claim: Claim) -> Paid:
        changes, minutes = self.changes, self.changes.double_minutes * claim.doubled
        minutes += changes.bust_minutes * (result == "bust")
        minutes += changes.push_minutes * (result == "push")
        if not (share := self.share(result)):
            return Paid(0, minutes)
        start = BLACKJACK if claim.blackjack else WIN
        effects = self.flow(claim.firings, start)
        for at, more in self._timed if result == "win" else ():
            minutes += more * effects[at].fired
        out = effects[-1].payout if effects else start
        return Paid(self._after_the_pipe(out * share // 100, claim), minutes, effects)

    def _after_the_pipe(self, cents: int, claim: Claim) -> int:
        """In whole dollars."""
        changes = self.changes
        if changes.ignores_last_total and claim.has_last_total:
            return 0
        if claim.doubled:
            cents *= 2
        if changes.halves_two_cards and claim.has_two_cards:
            cents //= 2
        most = self.moment.quota * changes.most_of_quota // 100 or MOST_PAYOUT
        return min(cents, most) // DOLLAR * DOLLAR

    def flow(self, firings: Firings, start: int) -> list[Effect]:
        """From left to right."""
        if (effects := self._flows.get((firings, start))) is None:
            flow = _Flow(start, self.changes.most_added, self.changes.most_times)
            for stage, count in zip(self.stages, firings, strict=True):
                flow.through(stage, count)
            effects = self._flows[firings, start] = flow.effects
        return effects


@lru_cache(maxsize=64)
def _flows_of(
    stages: tuple[Stage, ...], most_added: int, most_times: int
) -> dict[tuple[Firings, int], list[Effect]]:
    """Pipelines that agree on these have the same flows, so they keep them in one place."""
    return {}


class _Flow:
    """A payout on its way."""

    def __init__(self, payout: int, most_added: int, most_times: int) -> None:
        self.effects: list[Effect] = []
        self._payout, self._most_times = payout, most_times
        self._most_added = most_added * DOLLAR or MOST_PAYOUT
        self._next_fires = ""
        self._boosts: dict[int, int] = {}  # on what the next adds, by the place that gave each
        self._later_boosts: dict[int, int] = {}  # those that hold to the end

    def through(self, stage: Stage, firings: int) -> None:
        own = stage.filter
        if firings and own.minds_its_place:
            firings = own.firings_in_place(firings, self._pipeline_measures())
        if self._next_fires and own.has_effect and not stage.is_blocked:
            firings = self._overruled(firings)
        if not firings:
            self._pass_unchanged()
        elif own.acts_on_others:
            self._act_on_others(stage, firings)
        else:
            self._change_payout(stage, firings)

    def _pass_unchanged(self) -> None:
        self._record(_effect(False, 0, 1, self._payout))

    def _change_payout(self, stage: Stage, firings: int) -> None:
        added, times = self._effect_of(stage, firings)
        self._payout = min((self._payout + added) * times, MOST_PAYOUT)
        fired = added != 0 or times > 1 or not stage.filter.repeats
        self._record(_effect(fired, added, times, self._payout))

    def _act_on_others(self, stage: Stage, firings: int) -> None:
        """It counts as fired only once a filter to its right is changed by it."""
        own, at = stage.filter, len(self.effects)
        _, times = self._effect_of(stage, firings)
        self._pass_unchanged()
        self._next_fires = own.next_fires
        if own.multiplies != "payout":
            self._boosts = self._boosts | {at: times}
        if own.multiplies == "later adders":
            self._later_boosts = self._boosts

    def _record(self, effect: Effect) -> None:
        """What was meant for this filter alone is now spent."""
        self.effects.append(effect)
        self._next_fires, self._boosts = "", self._later_boosts

    def _pipeline_measures(self) -> dict[str, int]:
        fired, before = sum([effect.fired for effect in self.effects]), len(self.effects)
        payout = self._payout // DOLLAR
        return {"fired": fired, "idle": before - fired, "before": before, "payout": payout}

    def _overruled(self, firings: int) -> int:
        """The firings, once the filter to the left has had its way."""
        if firings:
            return firings if self._next_fires == "always" else 0
        self._mark_fired(len(self.effects) - 1)
        return 1

    def _mark_fired(self, at: int) -> None:
        self.effects[at] = _effect(True, *self.effects[at][1:])

    def _effect_of(self, stage: Stage, firings: int) -> tuple[int, int]:
        """The cents that it adds, and its times."""
        own = stage.filter
        if own.repeats == "left":
            return self.effects[-1][1:3] if self.effects else (0, 1)
        added = self._added_by(stage, firings) if own.add or own.repeats else 0
        times = stage.times + firings - 1 if own.times > 1 else 1
        return added, min(times, self._most_times) if self._most_times else times

    def _added_by(self, stage: Stage, firings: int) -> int:
        added = stage.add * firings * DOLLAR
        if stage.filter.repeats == "adders":
            added = sum([effect.added for effect in self.effects])
        for at, boost in self._boosts.items() if added else ():
            added *= boost
            self._mark_fired(at)
        return min(added, self._most_added)
