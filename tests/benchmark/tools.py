"""Measuring a running game, and reporting."""

import compileall
import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from termjack.profile import writer
from termjack.store.paths import profile
from tests.release.source import extract
from tests.support.drivers import PATIENCE, ROOT, Pty
from tests.support.setups import play_rounds, resume, saved

MISSED = []
SCRIPT = Path(sys.executable).with_name("termjack")
COMMAND = [sys.executable, "-P", "-m", "termjack"]
FIRST_RELEASE, LAST_RELEASE = "06ac517", "557eea7"  # the commits that the targets are set against

os.environ["PYTHONPATH"] = str(ROOT)  # so that every game runs this tree, whatever is installed


class Version:
    """This tree or a past commit, run from outside."""

    def __init__(self, commit=None):
        self.name = commit or "today"
        folder = Path(os.environ["TERMJACK_HOME"], f"source-{self.name}")
        source = extract(commit, folder) if commit else ROOT
        compileall.compile_dir(source / "termjack", quiet=1)
        self.env = {"PYTHONPATH": str(source)}

    def run(self, args, typed=""):
        """The seconds that a command takes."""
        began = time.perf_counter()
        command, env = [*COMMAND, *args.split()], os.environ | self.env
        subprocess.run(command, input=typed, env=env, text=True, capture_output=True, check=True)
        return time.perf_counter() - began

    def seat(self, name):
        """Like `seat`, but in this version's own save format, and with the chart cached."""
        self.run(f"bank --profile {name} --set 1000000")
        self.run(f"--profile {name} --plain --table vegas", "10\nn\ns\n")
        self.run("edge --table vegas")


class Step(NamedTuple):
    key: str
    seconds: float
    size: int


def report(measure, figure, target="", met=True):
    print(f"  {measure:42}{figure:42}{target}{'' if met else '  MISSED'}", flush=True)
    if not met:
        MISSED.append(measure)


def seat(name, table="vegas", **settings):
    """Leave a profile with plenty of money and a $10 round behind it, ready for Again."""
    writer.set_bankroll(profile(name), 10**8)
    game = resume(name, table)
    play_rounds(game, 1, stake=1000)
    game.profile.change(**settings)


def drain(game, quiet=0.005):
    """Output up to a pause, without the cost of emulating a screen."""
    data = b""
    while select.select([game.fd], [], [], quiet)[0]:
        data += os.read(game.fd, 65536)
    return data


def first_frame(game):
    data = b""
    while b"Quit" not in data:
        assert select.select([game.fd], [], [], PATIENCE)[0], data
        data += os.read(game.fd, 65536)
    return game


def open_game(name, speed="instant", args="", **env):
    """A game at 80x24 in 256 colours, and the seconds that its first frame took."""
    began = time.perf_counter()
    game = first_frame(Pty(f"--profile {name} --speed {speed} {args}", command=COMMAND, **env))
    took = time.perf_counter() - began
    drain(game)
    return game, took


def key(game, keys, quiet=0.005):
    """The seconds until the frame for these keys, and its size."""
    began = time.perf_counter()
    game.press(keys)
    assert select.select([game.fd], [], [], PATIENCE)[0], f"no frame for {keys!r}"
    return time.perf_counter() - began, len(drain(game, quiet))


def play_round(game, name, quiet=0.005):
    """Again, one hit where it is allowed, and stand. Returns each key with its measures."""
    steps, pressed = [], " "
    while True:
        steps.append(Step(pressed, *key(game, pressed, quiet)))
        now = saved(name).seat.round
        if now.phase == "bet":
            if pressed == " ":
                key(game, "s")  # or the next Again would pass for a double tap
            return steps
        pressed = "n" if now.phase == "insurance" else "s" if "hit" in now.moves else "h"


def status(pid, field):
    """A figure from /proc, summed over a process's threads."""
    texts = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/status"))
    return sum(int(n) for text in texts for n in re.findall(rf"{field}:\s+(\d+)", text))


def megabytes(pid, field="VmRSS", file="status"):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text())[1]) / 1024


def memory_over_rounds(name, keys):
    """Megabytes after 1,000 and 10,000 rounds, and at the peak."""
    game, _ = open_game(name)
    pid, sizes = game.process.pid, []
    for thousand in range(1, 11):
        while saved(name).player.career.overall.rounds <= 1000 * thousand:
            for _ in range(20):
                game.press(keys)
                select.select([game.fd], [], [], 0.1)
                drain(game, 0)
            switches = None
            while switches != (switches := status(pid, "ctxt_switches")):  # let the coach finish
                drain(game, 0.03)
        sizes.append(megabytes(pid))
    peak = megabytes(pid, "VmHWM")
    game.close()
    return sizes[0], sizes[-1], peak
