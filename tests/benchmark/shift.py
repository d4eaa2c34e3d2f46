"""The night shift: how long it takes, and what it costs to run."""

import json
import os
import resource
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from random import Random
from statistics import mean, median

from termjack.modes.shift.advice import advice
from termjack.modes.shift.coach.playing import Position
from termjack.modes.shift.commands import Step
from termjack.modes.shift.night import Night
from termjack.modes.shift.seeds import practice_seed
from tests.benchmark.release import STARTS, in_turns
from tests.benchmark.tools import (
    COMMAND,
    LAST_RELEASE,
    Version,
    drain,
    first_frame,
    key,
    megabytes,
    report,
    status,
)
from tests.support import night_players as by
from tests.support.drivers import Pty
from tests.support.player import practice
from tests.support.shifts import keys_for, kill_and_check

NIGHTS = 12
THOUGHT = {"play": 4, "bet": 2, "choose": 12}  # seconds that a player takes over each
_HANDS, _QUIET = 5, 1.0  # of a night; seconds


def timing():
    hints, minutes, scripts = [], [], []
    for seed in range(NIGHTS):
        player = practice(speed="normal")
        player.profile.practice_seed = str(seed)
        player.game.go("shift")
        night, script = player.wait(0).game.sessions[-1].run.night, []
        while not night.has_ended:
            if (phase := night.phase) == "play":
                began = time.perf_counter()
                advice(Position.of(night))
                hints.append(1000 * (time.perf_counter() - began))
            command = {"choose": by.carefully, "play": by.by_the_coach}.get(
                phase, lambda _: Step.DEAL
            )(night)
            player.wait(THOUGHT[phase]).press(keys := keys_for(night, command))
            script.append((keys, night.phase))
            while player.stack.screens[-1].busy:
                player.wait(0.05)
        if night.bedtime:
            minutes.append(player.stack.now / 60)
            scripts.append((seed, script))
    found = f"median {median(minutes):.1f} minutes, from {min(minutes):.0f} to {max(minutes):.0f}"
    report("a won night, at normal speed", found, "8 to 15", 8 <= median(minutes) <= 15)
    found = f"median {median(hints):.1f} ms, worst {max(hints):.0f} ms, of {len(hints)}"
    report("a hand's hint", found, "20 ms; 400 ms", median(hints) <= 20 and max(hints) <= 400)
    found = [on_a_terminal(*script) for script in scripts[:3]]
    hits, behind, peaks = (list(chain(*each)) for each in zip(*found, strict=True))
    report(
        "a key pressed behind a hint", f"median {median(behind):.0f} ms, worst {max(behind):.0f}"
    )
    report(
        "bytes for a hit", f"mean {mean(hits):.0f}, most {max(hits)}", "1,200", mean(hits) <= 1200
    )
    report(
        "memory, with hints and the review", f"most {max(peaks):.1f} MB", "60 MB", max(peaks) < 60
    )


def on_a_terminal(seed, script):
    """A night that is won, with a hint asked for before each key."""
    game = first_frame(Pty(f"shift --seed {seed} --speed instant", command=COMMAND))
    drain(game)
    hits, behind = [], []
    for keys, _ in script:
        if keys == "h":
            drain(game, 0.3)  # or a late frame for the last key would count
            hits.append(key(game, keys, 0.3)[1])
        else:
            key(game, "i")
            behind.append(1000 * key(game, keys)[0])
        if keys in " r":  # or the next would pass for this one, held down
            key(game, "\x0c")
    game.press(" \x0c").see("In bed by").press("v")
    while drain(game, 3):  # the review
        pass
    peak = megabytes(game.process.pid, "VmHWM")
    game.close()
    return hits, behind, [peak]


def _by_the_hints(version, seed):
    """The seconds of processor time that a bot's night takes, start included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    args = [*COMMAND, "bot", "--shift", "--seed", str(seed)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(args, text=True, env=os.environ | version.env, **pipes) as bot:
        while (state := json.loads(bot.stdout.readline()))["phase"] != "over":
            line = "deal" if state["phase"] == "bet" else state.get("hint", {}).get("best", "hint")
            print(line, file=bot.stdin, flush=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _by_the_coach(seed):
    """The same night, without the price that a bot's hint puts on every offer."""
    began = time.process_time()
    by.play(Night.begin(practice_seed(str(seed), 0), 1, "stable"), by.by_the_coach, by.carefully)
    return time.process_time() - began


def coach():
    alone = []
    for seed in range(NIGHTS):
        with ProcessPoolExecutor(1) as pool:  # so that no night has the last one's results
            alone.append(pool.submit(_by_the_coach, seed).result())
    found = f"median {median(alone):.1f} s, most {max(alone):.1f}"
    report("a night by the coach alone", found, "5 s", median(alone) <= 5)
    versions = [Version(), Version(LAST_RELEASE)]
    turns = [[_by_the_hints(version, seed) for version in versions] for seed in range(NIGHTS)]
    ours, theirs = (median(each) for each in zip(*turns, strict=True))
    found = f"median {ours:.1f} s, most {max(each for each, _ in turns):.1f}; {theirs:.1f} s before"
    report("a night by the bot's hints", found, "5 s", ours <= 5)


def _open_shift(version, args=""):
    game = Pty(f"shift --profile {version.name} {args}", command=COMMAND, **version.env)
    return first_frame(game)


def _start(version):
    began = time.perf_counter()
    game = _open_shift(version)
    took = time.perf_counter() - began
    game.press("q").ended()
    game.close()
    return took


def _settle(game):
    """The bytes until it has been quiet for longer than any frame of an animation is held."""
    before = len(game.raw)
    while game.read(_QUIET):
        pass
    return len(game.raw) - before


def _at_the_first_daemon(version, seed):
    """With the first of each free pick, each in the marked place."""
    _settle(game := _open_shift(version, f"--seed {seed} --speed normal"))
    while "Space Deal" not in game.text:
        _settle(game.press("\r"))
    return game


def _ordinary_hands(version, seed):
    """The bytes of each first daemon's hand that goes deal, hit, stand, and meets no quota."""
    game, sizes = _at_the_first_daemon(version, seed), []
    for _ in range(_HANDS):
        size, keys = _settle(game.press(" ")), ""
        while "h Hit" in game.text:
            keys += "s" if keys and "s Stand" in game.text else "h"
            size += _settle(game.press(keys[-1]))
        if "Space Deal" not in game.text:
            break
        sizes += [size] * (keys == "hs")
    game.close()
    return sizes


def _while_idle(game):
    before = status(game.process.pid, "ctxt_switches")
    sent = len(drain(game, 5))
    return sent, status(game.process.pid, "ctxt_switches") - before


def look():
    versions = [Version(), Version(LAST_RELEASE)]
    ours, ratio = in_turns(_start, versions, STARTS)
    found = f"{1000 * ours:.0f} ms, {ratio:.2f}x {LAST_RELEASE}"
    report("start to the shift's first frame", found, "1.1x", ratio <= 1.1)

    turns = [[_ordinary_hands(version, seed) for version in versions] for seed in range(NIGHTS)]
    ours, theirs = (list(chain(*each)) for each in zip(*turns, strict=True))
    ratio = mean(ours) / mean(theirs)
    found = f"{mean(ours):.0f}, {ratio:.2f}x {LAST_RELEASE}; {len(ours)} and {len(theirs)} hands"
    report("mean bytes for an animated hand", found, "1.5x", ratio <= 1.5)

    shelf, table = _open_shift(versions[0], "--seed 0"), _at_the_first_daemon(versions[0], 0)
    for place, game in (("repository", shelf), ("table", table.press(" "))):
        drain(game, 3)
        sent, woke = _while_idle(game)
        found = f"{sent} bytes, {woke} wake-ups"
        report(f"idle for 5 s at the {place}", found, "none", not (sent or woke))
        game.close()


def kills():
    moved = kill_and_check(Random(1), 500, "player")
    report("500 kills and hang-ups", f"nothing lost or repeated; {moved} came after a move")
