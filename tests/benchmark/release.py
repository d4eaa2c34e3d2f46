"""Today's source in turns with the last release, both run from outside."""

import compileall
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmark.tools import first_frame, report
from tests.release.source import LAST_RELEASE, extract
from tests.support.drivers import ROOT, Pty

STARTS, SIMULATIONS, ROUNDS = 41, 31, 100_000


class Version:
    def __init__(self, source, home):
        compileall.compile_dir(source / "termjack", quiet=1)
        self.command = [sys.executable, "-P", "-m", "termjack"]
        self.env = {"PYTHONPATH": str(source), "TERMJACK_HOME": str(home)}
        self.run("--plain --table vegas", "10\nn\ns\n")
        self.run("edge --table vegas")  # so that the chart is cached

    def run(self, args, typed=""):
        began = time.perf_counter()
        command, env = [*self.command, *args.split()], os.environ | self.env
        subprocess.run(command, input=typed, env=env, text=True, capture_output=True, check=True)
        return time.perf_counter() - began

    def start(self):
        began = time.perf_counter()
        game = first_frame(Pty(command=self.command, **self.env))
        took = time.perf_counter() - began
        game.press("q").ended()
        game.close()
        return took

    def simulate(self):
        return self.run(f"simulate --table vegas --seed 1 --rounds {ROUNDS}")


def in_turns(measure, versions, times):
    """Our median, and the median ratio within a turn, which a machine's drift hardly touches."""
    turns = [[measure(version) for version in versions] for _ in range(times)]
    return median(ours for ours, _ in turns), median(ours / theirs for ours, theirs in turns)


def run():
    folder = Path(os.environ["TERMJACK_HOME"])
    released = extract(LAST_RELEASE, folder / "source")
    versions = [Version(ROOT, folder / "today"), Version(released, folder / "released")]

    ours, ratio = in_turns(Version.start, versions, STARTS)
    figure = f"{1000 * ours:.0f} ms, {ratio:.2f}x the release"
    report("start to first frame", figure, "1.1x", ratio <= 1.1)

    ours, ratio = in_turns(Version.simulate, versions, SIMULATIONS)
    figure = f"{ours:.2f} s, {ratio:.2f}x the release"
    report(f"simulating {ROUNDS:,} rounds", figure, "1.2x", ratio <= 1.2)
