"""What a player on a slow link feels."""

from random import Random
from statistics import mean, median

from tests.benchmark.tools import (
    drain,
    memory_over_rounds,
    open_game,
    play_round,
    report,
    seat,
    status,
)
from tests.support.kills import kill_and_check


def run():
    seat("player")
    game, _ = open_game("player")
    rounds = [play_round(game, "player") for _ in range(400)]
    plain = [steps for steps in rounds if [step[0] for step in steps] == [" ", "h", "s"]]
    hits, whole = [steps[1][2] for steps in plain], [sum(s[2] for s in steps) for steps in plain]
    report("bytes for a hit", f"mean {mean(hits):.0f}, most {max(hits)}", "300", max(hits) <= 300)
    figure = f"mean {mean(whole):.0f}, most {max(whole)}"
    report("bytes for Again, hit, stand", figure, "1,500; aim 1,100", max(whole) <= 1500)
    delay = 1000 * median(step[1] for steps in rounds for step in steps)
    report("key to frame, save included", f"median {delay:.1f} ms", "15 ms", delay <= 15)

    before = status(game.process.pid, "ctxt_switches")
    sent, woke = len(drain(game, 10)), status(game.process.pid, "ctxt_switches") - before
    report("idle for 10 s", f"{sent} bytes, {woke} wake-ups", "none", not (sent or woke))
    game.close()

    seat("long")
    early, late, peak = memory_over_rounds("long", " ns")
    figure = f"{early:.1f} MB, then {late:.1f}; peak {peak:.1f}"
    report(
        "memory at 1,000 and 10,000 rounds", figure, "35 MB, flat", peak <= 35 and late < early + 1
    )


def kills():
    moved = kill_and_check(Random(1), 1000, "player")
    report("1,000 kills at random moments", f"nothing lost; {moved} came after a move")
