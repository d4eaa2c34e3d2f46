"""How strong a build is, in its best order. All of it is an estimate."""

from statistics import fmean
from typing import NamedTuple

from termjack.coach.own_deck.memory import cached_for_a_night
from termjack.coach.own_deck.prices import Worth
from termjack.coach.own_deck.strength import Strength
from termjack.engine.cards import PIPS, RANKS
from termjack.engine.changes import Changes
from termjack.engine.filters import Stage
from termjack.engine.measures import HAND_MINUTES, Moment
from termjack.engine.money import DOLLAR
from termjack.engine.pipeline import Pipeline
from termjack.modes.shift.build import Build, Deck

POWER = 0.6  # of a payout, for quotas still far off: a rare, huge one is seldom worth its average
_HANDS_A_SHARE = 1.2  # over what the shares add up to, since a quota is seldom met exactly


class Yardstick(NamedTuple):
    """What a hand is measured by."""

    house: Changes
    hour: int
    quota: int = 0  # that no payout counts beyond; with none, each counts to the POWER
    is_plain: bool = False  # each counts in full, in cents

    def of(self, cents: int) -> float:
        if self.is_plain:
            return cents
        return min(cents / self.quota, 1) if self.quota else float((cents / DOLLAR) ** POWER)


def hands_for(need: float, share: float) -> float:
    """That a part of a quota should take, where a hand brings this share of it."""
    return max(1 + (need / max(share, 1e-3) - 1) * _HANDS_A_SHARE, 1)


def strength(build: Build, by: Yardstick) -> float:
    """What five minutes of play bring."""
    return _strength(_in_plain_form(build, by.house), by)


@cached_for_a_night(maxsize=2048)
def _strength(build: Build, by: Yardstick) -> float:
    value = average(build, by, lambda _, paid: by.of(paid.cents))
    if by.is_plain or not _minds_the_clock(build, by.house):
        return value
    a_minute = value / HAND_MINUTES
    net = average(build, by, lambda _, paid: by.of(paid.cents) - a_minute * paid.minutes)
    return value / (2 - net / value) if value else 0  # the divisor is a hand's length, in hands


def average(build: Build, by: Yardstick, worth: Worth) -> float:
    """Over a whole turn of the pipeline, under a daemon who changes it with each hand."""
    hands = len(build.pipeline) if by.house.blocks == "in-turn" else 2 if by.house.turns else 1
    moments = (Moment(by.hour, hand + 1, quota=by.quota) for hand in range(max(hands, 1)))
    return fmean(Strength(build.rules(by.house, moment)).average(worth) for moment in moments)


def _minds_the_clock(build: Build, house: Changes) -> bool:
    rules = Pipeline.of(build.pipeline, house, Moment()).changes
    fines = (rules.bust_minutes, rules.push_minutes, rules.double_minutes)
    return any((*fines, *(stage.filter.minutes for stage in build.pipeline)))


def _in_plain_form(build: Build, house: Changes) -> Build:
    """Suits do not matter, and nor does the order within a run of adders, or of multipliers."""
    deck = _without_suits(build.deck)
    if house.blocks or house.turns or any(s.filter.minds_its_place for s in build.pipeline):
        return Build(deck, build.pipeline)
    runs: list[list[Stage]] = []
    for stage in build.pipeline:
        if not runs or bool(runs[-1][0].filter.add) != bool(stage.filter.add):
            runs.append([])
        runs[-1].append(stage)
    return Build(deck, tuple(stage for run in runs for stage in sorted(run, key=_name)))


@cached_for_a_night(maxsize=32)
def _without_suits(deck: Deck) -> Deck:
    return tuple(f"{RANKS[value - 1]}H" for value in sorted(PIPS[card] for card in deck))


def _name(stage: Stage) -> str:
    return stage.filter.name


def arranged(build: Build, by: Yardstick) -> Build:
    """In a good order, which does not depend on the one that it is in.

    Adders go first, and then each filter that minds its place is tried in every one.
    """

    def best(builds: list[Build]) -> Build:
        return max(builds, key=lambda each: strength(each, by)) if builds[1:] else builds[0]

    stages = sorted(build.pipeline, key=lambda stage: (not stage.filter.add, _name(stage)))
    found = Build(build.deck, tuple(s for s in stages if not s.filter.minds_its_place))
    fussy = [stage for stage in stages if stage.filter.minds_its_place]
    for stage in sorted(fussy, key=_how_late):
        found = best([found.with_stage(at, stage) for at in _places_for(stage, found)])
    if (by.house.turns or by.house.blocks in ("first", "last")) and found.pipeline:
        exposed = len(stages) - 1 if by.house.blocks == "last" else 0
        found = best([found.moved(at, exposed) for at in range(len(stages))])
    return found


def _how_late(stage: Stage) -> int:
    """Those that work on other filters are placed once those are there."""
    own = stage.filter
    return 2 if own.acts_on_others or own.repeats else 0 if own.add else 1


def _places_for(stage: Stage, build: Build) -> list[int]:
    places = list(range(len(build.pipeline) + 1))
    if stage.filter.multiplies != "payout":
        return [at for at, other in enumerate(build.pipeline) if other.filter.add] or places[:1]
    if stage.filter.acts_on_others or stage.filter.repeats:
        return (places[1:] if stage.filter.repeats else places[:-1]) or places
    return places
