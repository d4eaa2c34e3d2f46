"""The night shift: who lasts it, and with what."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean, median
from typing import NamedTuple

from termjack.modes.shift import log
from termjack.modes.shift.coach.builds import Yardstick, strength
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.profile.shifts import HOURS
from tests.benchmark.tools import report
from tests.support import night_players as by

NIGHTS, SEEDS = 200, "untried"  # no number was fitted on these nights
COACH, AIMLESS = "the coach", "the usual chart, buying at random"
PLAYERS = {
    COACH: (by.by_the_coach, by.carefully),
    "the coach's buying, one card ahead": (by.one_card_ahead, by.carefully),
    "the coach, never stashing or popping": (by.without_the_stash, by.carefully),
    "the coach's buying, the usual chart": (by.by_the_chart, by.carefully),
    "the coach's moves, spending every minute": (by.by_the_coach, by.every_minute),
    "the coach's moves, nothing once full": (by.by_the_coach, by.until_full),
    "the coach's moves, buying at random": (by.by_the_coach, None),
    AIMLESS: (by.by_the_chart, None),
}


class Played(NamedTuple):
    quotas: int
    minute: int
    daemons: list[str]  # who were met
    filters: list[str]  # at the end
    shown: set[str]
    order_gains: float  # times what the same filters make with the adders first
    seconds: float
    log: list


def order_gains(night):
    """In a plain hour. The filters that do not add keep their order."""
    build, plain = night.build, Yardstick(night.usual, night.hour, is_plain=True)
    adders_first = tuple(sorted(build.pipeline, key=lambda stage: not stage.filter.add))
    return strength(build, plain) / strength(build._replace(pipeline=adders_first), plain)


def one_night(level, deck, players, seed):
    found = {}
    for name in players:
        began, (move, buy) = time.process_time(), PLAYERS[name]
        buy = buy or partial(by.at_random, Random(seed))
        night = by.play(Night.begin(seed, level, deck), move, buy)
        shelves = [entry.filters for entry in night.log if isinstance(entry, log.Stocked)]
        found[name] = Played(
            quotas=night.quotas_met,
            minute=night.minute,
            daemons=night.daemons[: night.hour + 1],
            filters=night.build.names,
            shown={name for shelf in shelves for name in shelf},
            seconds=time.process_time() - began,
            order_gains=order_gains(night),
            log=night.log if name == COACH else [],
        )
    return found


def nights(players, level=1, deck="stable", count=NIGHTS, seeds=SEEDS):
    """Every player has the same nights."""
    with ProcessPoolExecutor() as pool:
        work = partial(one_night, level, deck, players)
        found = list(pool.map(work, [f"{seeds}/{number}" for number in range(count)]))
    return {name: [each[name] for each in found] for name in players}


def won(played):
    return mean(each.quotas == HOURS for each in played)


def rates():
    found = nights(list(PLAYERS))
    coach = won(found[COACH])
    bounds = [(0.6, 0.85), (0.35, 1), (0, coach - 0.1), (0, 0.15), (0, coach - 0.15)]
    for name, (least, most) in zip(PLAYERS, [*bounds, (0, coach - 0.15), (0, 0.1)], strict=False):
        share = won(found[name])
        is_met = least - 1e-9 <= share <= most + 1e-9
        report(f"won: {name}", f"{share:.1%}", f"{least:.0%} to {most:.1%}", is_met)
    early = mean(played.quotas >= 2 for played in found[AIMLESS])
    report(f"two quotas: {AIMLESS}", f"{early:.1%}", "75%", early >= 0.75)
    variety(found[COACH])
    daemons([played for each in found.values() for played in each])


def variety(coached):
    wins, filters = [played for played in coached if played.quotas == HOURS], content().filters
    ordered = mean(played.order_gains >= 1.1 for played in wins)
    report(
        "wins whose order beats adders first by a tenth", f"{ordered:.0%}", "25%", ordered >= 0.25
    )
    held = Counter(name for played in wins for name in played.filters)
    (name, times), used = held.most_common(1)[0], len(held) / len(filters)
    report(
        "commonest in wins", f"{name}, {times / len(wins):.0%}", "35%", times <= 0.35 * len(wins)
    )
    report("filters in some win", f"{len(held)} of {len(filters)}", "four in five", used >= 0.8)
    pairs = zip(wins[::2], wins[1::2], strict=False)
    shown = [len(first.shown | second.shown) / len(filters) for first, second in pairs]
    figure = f"mean {mean(shown):.0%}, most {max(shown):.0%}"
    report("filters shown in two whole nights", figure, "two thirds", max(shown) <= 2 / 3)
    bedtime = median(played.minute for played in wins)
    report("the coach's bedtime", f"median {bedtime // 60:02.0f}:{bedtime % 60:02.0f}")


def daemons(every):
    """Over all the players. A daemon's share is an equal part of the falls before DNS."""
    ended = Counter(played.daemons[-1] for played in every if played.quotas < HOURS - 1)
    before_dns = [daemon for daemon in content().daemons.values() if not daemon.is_last]
    (name, times), share = ended.most_common(1)[0], ended.total() / len(before_dns)
    figure = f"{name}, {times / share:.2f}x his share"
    report("deadliest before DNS", figure, "2x", times <= 2 * share)


def last_level():
    share = won(nights([COACH], level=5)[COACH])
    report(f"won at level 5: {COACH}", f"{share:.1%}", "10% to 30%", 0.1 <= share <= 0.3)
