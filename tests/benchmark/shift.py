"""The night shift: who lasts it, how long it takes, and what it costs to run."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean, median
from typing import NamedTuple

from termjack.coach.own_deck.values import move_values
from termjack.modes.shift.advice import Offers
from termjack.modes.shift.plan import draw_plan

from termjack.modes.shift import advice
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.profile.shifts import HOURS
from tests.benchmark.tools import COMMAND, drain, first_frame, key, megabytes, report
from tests.support.drivers import Pty
from tests.support.player import practice
from tests.support.shifts import (
    by_the_chart,
    by_the_coach,
    keys_for,
    kill_and_check,
    one_card_ahead,
    without_quotas,
)

NIGHTS, DEALS = 150, 2
PLAYERS = {
    "the coach's picks and moves": (True, by_the_coach, 0.55, 0.85),
    "the coach's picks, the chart": (True, by_the_chart, 0, 0.2),
    "random picks, the coach's moves": (False, by_the_coach, 0, 0.2),
    "random picks, the chart": (False, by_the_chart, 0, 0.03),
    "the coach's picks, one card ahead": (True, one_card_ahead, 0.3, 1),
}
COACH, AIMLESS = "the coach's picks and moves", "random picks, the chart"


class Played(NamedTuple):
    """To the end, whatever the quotas."""

    made: list[int]  # by hour
    daemons: list[str]
    filters: list[str]  # at the end
    picks: list[str]
    off_chart: list[bool]  # for each move


def play(plan, pick, move):
    night, picks, off_chart = Night(without_quotas(plan)), [], []
    while night.won is None:
        if night.phase == "choose":
            picks.append(line := pick(night))
        elif night.phase == "play":
            line = move(view := night.view())
            off_chart.append(line != by_the_chart(view))
        else:
            line = "deal"
        night.do(line)
    daemons = [daemon.name for daemon in plan.daemons]
    return Played(list(map(sum, night.nets)), daemons, night.build.names, picks, off_chart)


def at_random(random, night):
    """Any offer, in any place."""
    return random.choice([o.line for o in night.options() if o.piece] or ["skip"])


def one_night(level, players, number):
    """The offers are priced once, and those picks are then played with other cards too."""
    plan = draw_plan(f"fresh/{number}", level, "stable")
    first = play(plan, lambda night: Offers.of(night).best().line, by_the_coach)
    found = {}
    for name in players:
        is_careful, move, *_ = PLAYERS[name]
        found[name] = []
        for deal in range(DEALS):
            picks, random = iter(first.picks), Random(f"{number}/{deal}")
            pick = (
                (lambda _, picks=picks: next(picks)) if is_careful else partial(at_random, random)
            )
            found[name].append(play(replace(plan, seed=f"fresh/{number}/{deal}"), pick, move))
    return found


def nights(level, players, count=NIGHTS):
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(partial(one_night, level, players), range(count)))
    return {name: [played for each in found for played in each[name]] for name in players}


def hours_lasted(played, level):
    money = 100 * level.money
    for hour, (made, quota) in enumerate(zip(played.made, level.quotas, strict=True)):
        if (money := money + made - 100 * quota) < 0:
            return hour
    return HOURS


def rates(shifts=None):
    level, shifts = content().levels["1"], shifts or nights(1, list(PLAYERS))
    for name, (*_, least, most) in PLAYERS.items():
        won = mean(hours_lasted(played, level) == HOURS for played in shifts[name])
        report(f"won: {name}", f"{won:.1%}", f"{least:.0%} to {most:.0%}", least <= won <= most)
    early = mean(hours_lasted(played, level) >= 2 for played in shifts[AIMLESS])
    report(f"two hours: {AIMLESS}", f"{early:.0%}", "75%", early >= 0.75)
    unusual = mean(move for played in shifts[COACH] for move in played.off_chart)
    report("best moves that are not the chart's", f"{unusual:.0%}", "a third", unusual >= 1 / 3)

    wins = [played.filters for played in shifts[COACH] if hours_lasted(played, level) == HOURS]
    held = Counter(name for filters in wins for name in filters)
    (name, times), used = held.most_common(1)[0], len(held) / len(content().filters)
    report("commonest in wins", f"{name}, {times / len(wins):.0%}", "40%", times <= 0.4 * len(wins))
    report("filters in some win", f"{len(held)}, {used:.0%}", "90%", used >= 0.9)

    every = [played for each in shifts.values() for played in each]
    ends = [(played, hours_lasted(played, level)) for played in every]
    ended = Counter(played.daemons[hour] for played, hour in ends if hour < HOURS - 1)
    (name, times), share = ended.most_common(1)[0], ended.total() / (len(content().daemons) - 1)
    report(
        "deadliest before DNS", f"{name}, {times / share:.2f}x its share", "2x", times <= 2 * share
    )


def last_level():
    shifts, level = nights(5, [COACH])[COACH], content().levels["5"]
    won = mean(hours_lasted(played, level) == HOURS for played in shifts)
    report(f"won at level 5: {COACH}", f"{won:.1%}", "10% to 30%", 0.1 <= won <= 0.3)


def timed(work):
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def timing():
    hints, prices, minutes, scripts = [], [], [], []
    for seed in range(16):
        player = practice(speed="normal")
        player.profile.practice_seed = str(seed)
        player.game.go("shift")
        run, script = player.wait(0).game.sessions[-1].run, []
        while not run.ending:
            night, line, thought = run.night, "deal", 2
            if night.phase == "choose":
                advice._value.cache_clear()
                offers = Offers.of(night)
                took, _ = timed(lambda o=offers: (o.best(), [o.price(x.build) for x in o.options]))
                line, thought = offers.best_offer().line, 12
                prices.append(took)
            elif night.phase == "play":
                took, values = timed(partial(move_values, night.view()))
                line, thought = max(values, key=values.get), 4
                hints.append(1000 * took)
            player.wait(thought).press(keys := keys_for(night, line))
            script.append((keys, night.phase))
            while player.stack.screens[-1].busy:
                player.wait(0.05)
        minutes += [player.stack.now / 60] if run.night.won else []
        scripts += [(seed, script)] if run.night.won else []
    found = f"median {median(minutes):.1f} minutes"
    report("a whole shift, at normal speed", found, "8 to 15", 8 <= median(minutes) <= 15)
    found = f"median {median(hints):.1f} ms, worst {max(hints):.0f} ms"
    report("a hand's hint", found, "20 ms; 200 ms", median(hints) <= 20 and max(hints) <= 200)
    found = f"median {median(prices):.2f} s, worst {max(prices):.2f} s"
    report("pricing a screen of offers", found, "median 1 s", median(prices) <= 1)
    on_a_terminal(*scripts[0])


def on_a_terminal(seed, script):
    """A shift that is won, with a hint asked for before each key."""
    game = first_frame(Pty(f"shift --seed {seed} --speed instant", command=COMMAND))
    drain(game)
    hits, last_hits, behind = [], [], []
    for keys, phase_after in script:
        if keys == "h":
            (hits if phase_after == "play" else last_hits).append(key(game, keys)[1])
        else:
            key(game, "i")
            behind.append(1000 * key(game, keys)[0])
    game.press(" ")
    while drain(game, 3):  # the review
        pass
    peak = megabytes(game.process.pid, "VmHWM")
    game.close()
    report(
        "a key pressed behind a hint", f"median {median(behind):.0f} ms, worst {max(behind):.0f}"
    )
    every = hits + last_hits
    report("bytes for a hit", f"mean {mean(every):.0f}", "1,000", mean(every) < 1000)
    for which, sizes in (("leaves the hand open", hits), ("also draws the result", last_hits)):
        report(f"  one that {which}", f"mean {mean(sizes):.0f}, most {max(sizes)}")
    report("memory, with hints and the review", f"{peak:.1f} MB", "60 MB", peak < 60)


def kills():
    moved = kill_and_check(Random(1), 500, "player")
    report("500 kills and hang-ups", f"nothing lost or repeated; {moved} came after a move")
