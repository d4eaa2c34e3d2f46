"""The coach in the repository. It weighs each purchase by the minutes that it should save."""

from functools import cached_property
from math import exp, inf

from termjack.coach.own_deck.outlook import FALL
from termjack.engine.filters import Stage
from termjack.engine.measures import HAND_MINUTES
from termjack.engine.money import DOLLAR
from termjack.modes.shift.build import Build
from termjack.modes.shift.coach.builds import POWER, Yardstick, arranged, hands_for, strength
from termjack.modes.shift.commands import Install, MoveFilter, Step
from termjack.modes.shift.night import Night
from termjack.modes.shift.repository import Option
from termjack.profile.shifts import HOURS

# These were fitted to nights that the coach played.
_STEADINESS = 0.4  # 0 if a quota took one good hand, and 1 if it took two
_GROWTH = 1.5  # of a pipeline's payouts from one daemon to the next, by purchases still to come
_LATER, _STEEPNESS = 1.6, 1.4  # from a quota in typical hands, to the hands that it takes
_FRESH_FILTERS = 0.2  # the share of the night's work that the best of three new ones saves
_SHORTLIST = 2
_CLEARLY = 1.002  # for a new order to be worth making
_COUNTS_AN_HOUR = 0.8  # of a filter that grows for good
# The minutes that a filter's terms, or its work on the deck, save with each daemon
_A_CARRY, _A_DISCOUNT, _A_STASHED_CARD, _DECK_WORK = 0.1, 0.8, 1, 1.5


class Buyer:
    """A night's repository, apart from the night, so that another thread can work on it."""

    def __init__(self, night: Night) -> None:
        self.repository, self._hour = night.repository, night.hour
        self._need, self._free_minutes = night.need, night.minutes_lost_by_leaving
        self.next = Yardstick(night.house, night.hour, night.quota)
        self._later_hours = range(night.hour + 1, HOURS if night.hour < HOURS else night.hour + 3)
        middle = self._later_hours[len(self._later_hours) // 3] if self._later_hours else 0
        self._later = Yardstick(night.usual, middle) if self._later_hours else self.next

    def best(self) -> Option:
        """A purchase, or else other filters, or else a better order, or else to leave."""
        repository, gains = self.repository, self.gains
        if gains and (repository.is_free or gains[0][0] > 0):
            return gains[0][1]
        if self._should_refresh():
            return Option(Step.REFRESH, "", repository.build, repository.refresh_minutes)
        return self.towards_the_best_order() or self.leaving

    @property
    def leaving(self) -> Option:
        return Option(Step.LEAVE, "", self.repository.build)

    @cached_property
    def gains(self) -> list[tuple[float, Option]]:
        """The best way to take each likely item, with the minutes it saves beyond its price."""
        build = self.repository.build
        now, roughly_now = self.minutes(build, 0), self._roughly(self._for_later(build), 0)
        likely: dict[str, tuple[float, Option]] = {}
        for way, ordered in self._ways():
            gain = roughly_now - self._roughly(ordered, way.minutes)
            if gain > likely.get(way.item, (-inf,))[0]:
                likely[way.item] = gain, way
        ways = sorted(likely.values(), key=lambda each: -each[0])
        ways = [each for at, each in enumerate(ways) if at < _SHORTLIST or each[0] > 0]
        gains = [(now - self.minutes(way.build, way.minutes), way) for _, way in ways]
        return sorted(gains, key=lambda each: -each[0])

    def _ways(self) -> list[tuple[Option, Build]]:
        """Each with what it makes, in a good order for the later hours."""
        ordered, found = self._for_later(self.repository.build), []
        for item in self.repository.items():
            ways = [] if item.refusal else item.ways
            if ways[1:] and isinstance(first := ways[0].command, Install):
                if first.instead_of:
                    ways = [ways[at] for at in self._weakest]
                else:
                    ways = [ways[self._for_later(ways[0].build).names.index(item.name)]]
                found += [(way, self._for_later(way.build)) for way in ways]
            else:
                found += [(way, self._ordered_like(way.build, ordered)) for way in ways]
        return found

    def _ordered_like(self, build: Build, model: Build) -> Build:
        if sorted(build.names) != sorted(model.names):
            return self._for_later(build)
        stages = {stage.filter.name: self._grown_on(stage) for stage in build.pipeline}
        return Build(build.deck, tuple(stages[name] for name in model.names))

    @cached_property
    def _weakest(self) -> list[int]:
        """The places of the two filters that would be missed least."""
        ordered = self._for_later(self.repository.build)
        left = {n: strength(ordered.without(at), self._later) for at, n in enumerate(ordered.names)}
        return [
            self.repository.build.names.index(n) for n in sorted(left, key=left.__getitem__)[-2:]
        ]

    def _for_later(self, build: Build) -> Build:
        return arranged(Build(build.deck, tuple(map(self._grown_on, build.pipeline))), self._later)

    def _grown_on(self, stage: Stage) -> Stage:
        if not stage.filter.grows_on or stage.filter.resets_on:
            return stage
        return stage._replace(
            grown=stage.grown + round(_COUNTS_AN_HOUR * len(self._later_hours) / 2)
        )

    # Minutes

    def minutes(self, build: Build, spent: int) -> float:
        """That the rest of the night should take, with a fall counted as many."""
        ordered = self._for_later(build)
        stages = {stage.filter.name: stage for stage in build.pipeline}
        now = Build(build.deck, tuple(stages[name] for name in ordered.names))
        if self.next.house.blocks in ("first", "last"):
            now = arranged(build, self.next)
        return self._next_minutes(strength(now, self.next), spent) + self._later_minutes(ordered)

    def _next_minutes(self, share: float, spent: int) -> float:
        """`share` is of the next quota, for one hand."""
        hands = hands_for(self._need / self.next.quota, share)
        spent = max(spent, self._free_minutes)
        in_hand = (self.repository.in_hand - spent) / HAND_MINUTES
        tries = (1 + _STEADINESS) * in_hand / hands
        falls = exp(-tries) * (1 + _STEADINESS * tries)
        return spent + HAND_MINUTES * min(hands, in_hand) + FALL * falls

    def _roughly(self, ordered: Build, spent: int) -> float:
        """As `minutes`, from the later hours' yardstick alone."""
        share = strength(ordered, self._later)
        if self._later_hours:
            share = min(share / (self.next.quota / DOLLAR) ** POWER, 0.5)
        return self._next_minutes(share, spent) + self._later_minutes(ordered)

    def _later_minutes(self, ordered: Build) -> float:
        ahead = enumerate(self._later_hours, 1)
        quotas = [
            self.repository.content.quota_at(hour) / DOLLAR / _GROWTH**steps
            for steps, hour in ahead
        ]
        brings = max(strength(ordered, self._later), 1e-3)
        hands = sum(_LATER * (quota**POWER / brings) ** _STEEPNESS for quota in quotas)
        return HAND_MINUTES * hands - len(self._later_hours) * sum(map(_saves, ordered.pipeline))

    def _should_refresh(self) -> bool:
        repository = self.repository
        price = repository.refresh_minutes + 15  # with a common filter
        if repository.is_free or price > repository.may_spend:
            return False
        now = self._for_later(repository.build)
        share, fresh = strength(now, self.next), _FRESH_FILTERS
        if len(now.pipeline) < repository.slots:
            fresh *= 1.5
        later = self._later_minutes(now)
        hoped = self._next_minutes(share / (1 - fresh), price) + later * (1 - fresh)
        return hoped < self._next_minutes(share, 0) + later

    def towards_the_best_order(self) -> Option | None:
        build = self.repository.build
        if len(build.pipeline) < 2:
            return None
        best = arranged(build, self.next)
        if strength(best, self.next) <= _CLEARLY * strength(build, self.next):
            return None
        to = next(at for at, name in enumerate(best.names) if name != build.names[at])
        return self.repository.reordering(MoveFilter(best.names[to], to))


def _saves(stage: Stage) -> float:
    own = stage.filter
    discount = -(own.terms.filter_minutes + own.terms.edit_minutes + own.terms.upgrade_minutes)
    saves = _A_CARRY * own.terms.carries + _A_DISCOUNT * discount
    return saves + _A_STASHED_CARD * bool(own.terms.stashes) + _DECK_WORK * bool(own.deck)
