"""A long career beside a new one."""

import subprocess
import time
from datetime import date, timedelta
from statistics import median

from termjack.engine.moves import Move
from termjack.profile.open_profile import OpenProfile
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.profile.writer import ProfileWriter
from termjack.store.codec import encode
from termjack.store.paths import profile
from termjack.store.tables.loading import BUILT_IN, load_table
from tests.benchmark.tools import key, megabytes, open_game, play_round, report, seat
from tests.support.drivers import TERMJACK
from tests.support.setups import AtTable, audit, play_rounds


def long_career(name, rounds):
    """Play through the real game, but write the files in one go."""
    writer = ProfileWriter(profile(name))
    game = AtTable(OpenProfile(writer.save))
    with profile(name).history.open("a") as history:
        for table in BUILT_IN:
            game.sit_alone(load_table(table))
            for _ in range(rounds // len(BUILT_IN)):
                writer.save.player.recent.clear()
                play_rounds(game, 1)
                history.writelines(encode(entry) + "\n" for entry in writer.save.player.recent)
    writer.write()


def run():
    long_career("old", 100_000)
    names = ("old", "new")
    starts, moves = ({name: [] for name in names} for _ in range(2))
    for name in names:
        seat(name)
    for _ in range(31):
        for name in names:
            game, took = open_game(name)
            starts[name].append(took)
            moves[name] += [step.seconds for _ in range(4) for step in play_round(game, name)]
            game.close()
    for measure, times in (("start-up", starts), ("a move", moves)):
        old, new = (1000 * median(times[name]) for name in names)
        figure = f"{old:.1f} ms, {old / new:.2f}x a new profile"
        report(f"{measure} after 100,000 rounds", figure, "1.10x", old <= 1.1 * new)

    game, _ = open_game("old")
    key(game, "\t")
    took = 1000 * key(game, "r")[0]
    game.close()
    report("opening the statistics", f"{took:.1f} ms", "100 ms", took < 100)
    size = profile("old").save.stat().st_size / 1024
    report("the save", f"{size:.1f} KB", "64 KB", size < 64)

    began, sizes = time.perf_counter(), []
    command = [*TERMJACK, "history", "--csv", "--profile", "old"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as export:
        for number, _ in enumerate(export.stdout):
            if number in (1000, 95_000):
                sizes.append(megabytes(export.pid))
    figure = f"{sizes[0]:.1f} MB, then {sizes[1]:.1f}; {time.perf_counter() - began:.1f} s"
    report("exporting it as CSV", figure, "flat", sizes[1] < sizes[0] + 1)
    audit("old")


def a_year_of_dailies(name):
    for kind in (DAILY, TWIST):
        results, moves = Results(profile(name), kind), [[Move.HIT, Move.STAND]] * 20
        days = (date.today() - timedelta(days=n) for n in range(365))
        tries = ((day, DailyTry(True, moves, day.day * 100, 0, [0] * 20)) for day in days)
        (profile(name).folder / kind.name).mkdir()
        for path, data in dict(results.record(*each) for each in tries).items():
            path.write_bytes(data)
