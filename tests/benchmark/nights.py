"""Kept nights: a crowded home with a year of them, a long career, and memory."""

import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from statistics import median

from termjack.modes.shift.night import Night
from termjack.profile.nights import KeptNight, Nights
from termjack.profile.results import Results
from termjack.profile.tries import SHIFT, ShiftTry
from termjack.store.paths import named_exactly, profile
from tests.benchmark.scale import a_year_of_dailies
from tests.benchmark.tools import (
    COMMAND,
    Version,
    drain,
    first_frame,
    key,
    megabytes,
    open_game,
    report,
    seat,
)
from tests.support import night_players as by
from tests.support.drivers import Pty
from tests.support.setups import saved
from tests.support.shifts import a_run, at_work, played_out, seen

PROFILES, NIGHTS, STARTS = 1000, 2000, 15
TABS = {"daily": "Given", "shift": "In bed", "week": "Points", "winnings": "Rebuys"}


def write(files):
    for path, data in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)


def keep_nights(name, count, ranked=False):
    """Copies of one that is played, of which the last is today's."""
    shift = seen(played_out(a_run(name, tonight=ranked)))
    shift.profile.close(got_up=False)
    nights, results = Nights(profile(name).folder), Results(profile(name), SHIFT)
    first, months = nights.night(1), {}
    for n in range(1, count + 1):
        day = date.today() - timedelta(days=count - n)
        write(nights.files(replace(first, n=n, date=str(day) * ranked), shift.night.log))
        played = ShiftTry(True, shift.ending, True, list(range(0, 400, 50)), n)
        months |= dict([results.record(day, played)]) if ranked else {}
    write(months)


def crowd():
    """Every file is fresh, as if all had played everything today."""
    seat("model")
    keep_nights("model", 365, ranked=True)
    a_year_of_dailies("model")
    for number in range(PROFILES - 1):
        shutil.copytree(
            profile("model").folder, named_exactly(f"p{number}").folder, copy_function=os.link
        )


def until_shown(game, keys, text):
    began, shown = time.perf_counter(), b""
    game.press(keys)
    while text.encode() not in shown:
        shown += drain(game)
    return time.perf_counter() - began


def start_and_keys(home, args, pressed):
    """The seconds to the first frame, and for each key of a player who takes a moment over it."""
    began = time.perf_counter()
    game = first_frame(
        Pty(f"{args} --profile me --speed instant", command=COMMAND, TERMJACK_HOME=home)
    )
    took, keys = time.perf_counter() - began, []
    drain(game, 1.5)
    for _ in range(8):
        keys.append(key(game, pressed, 0.03)[0])
    game.close()
    return took, median(keys)


def crowded():
    homes = [os.environ["TERMJACK_HOME"], tempfile.mkdtemp(dir=os.environ["TERMJACK_HOME"])]
    crowd()
    for home in homes[::-1]:
        os.environ["TERMJACK_HOME"] = home
        seat("me")
        at_work(a_run("me", tonight=True)).profile.close(got_up=False)
    for place, *how in (("a table", "--table vegas", "+"), ("tonight's shift", "shift", "v")):
        turns = [[start_and_keys(home, *how) for home in homes] for _ in range(STARTS)]
        for at, measure in enumerate(("first frame", "a key")):
            ratio = median(many[at] / few[at] for many, few in turns)
            report(f"{measure} at {place}", f"{ratio:.2f}x a new home's", "1.1x", ratio <= 1.1)

    game, _ = open_game("model")
    key(game, "\tr", 3)
    for pressed, (board, heading) in zip("onnn", TABS.items(), strict=True):
        took = until_shown(game, pressed, heading)
        drain(game, 1)
        report(f"opening the {board} board", f"{took:.2f} s", "1 s", took < 1)
    game.close()
    for board in ("shift", "daily", "twist", "week", "friends"):
        took = median(Version().run(f"scores --board {board}") for _ in range(3))
        report(f"scores --board {board}", f"{took:.2f} s", "1 s", took < 1)


def career():
    seat("veteran")
    keep_nights("veteran", NIGHTS)
    game, _ = open_game("veteran")
    key(game, "\tr", 0.5)
    took = until_shown(game, "i", "Ended")
    report(f"opening the list of {NIGHTS:,} nights", f"{1000 * took:.0f} ms", "200 ms", took < 0.2)
    replay = until_shown(game, "1r", "Replay: ")
    steps = [key(game, "l", 0.02)[0] for _ in range(40)]
    game.close()
    figure = f"{1000 * replay:.0f} ms; median {1000 * median(steps):.0f} ms"
    report("opening a replay, and a step of it", figure)
    version = Version()
    for args in ("nights", "nights 1000"):
        took = median(version.run(f"{args} --profile veteran") for _ in range(5))
        report(f"termjack {args}, start included", f"{1000 * took:.0f} ms")

    longest = max(
        (
            by.play(Night.begin(str(n), 1, "stable"), by.one_card_ahead, by.carefully)
            for n in range(8)
        ),
        key=lambda night: len(night.log),
    )
    kept = KeptNight(1, saved("veteran").player.shifts.last, "stable", longest.seed)
    size = sum(map(len, Nights("").files(kept, longest.log).values()))
    report("the longest of eight nights, on disk", f"{size / 1024:.1f} KB", "20 KB", size < 20_000)


def memory():
    """In line mode, of a player who takes the first offers, plays a few hands and gives up."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    sizes, night = [], "1\n1\n1\nskip\n" + "hit\nstand\n" * 3 + "give up\nyes\nagain\n"
    with subprocess.Popen([*COMMAND, "shift", "--plain"], text=True, **pipes) as game:
        for played in (NIGHTS // 10, NIGHTS):
            while saved().player.shifts.played < played:
                print(night * 10, file=game.stdin, flush=True)
            sizes.append(megabytes(game.pid))
        game.kill()
    figure = f"{sizes[0]:.1f} to {sizes[1]:.1f} MB"
    report(
        f"memory from night {NIGHTS // 10} to {NIGHTS:,}",
        figure,
        "growth under 2 MB",
        sizes[1] - sizes[0] < 2,
    )
