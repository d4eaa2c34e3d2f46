"""What a player on a slow link feels."""

from random import Random
from statistics import mean, median, quantiles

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

# A deck and a speed, with the most that a hit and a whole round may cost on average.
BYTES = [
    ("pictures", "instant", 450, 3000),
    ("pictures", "normal", None, 8000),
    ("ascii", "instant", 300, 1500),
]
PAUSE = {"instant": 0.005, "normal": 0.3}  # seconds of silence that end a key's output


def link_bytes(deck, speed, hit_target, round_target):
    """Over the rounds that go Again, hit, stand."""
    seat(name := f"{deck}-{speed}", deck=deck)
    game, _ = open_game(name, speed)
    rounds = [play_round(game, name, PAUSE[speed]) for _ in range(600 if hit_target else 80)]
    game.close()
    plain = [steps for steps in rounds if [step.key for step in steps] == [" ", "h", "s"]]
    hit = mean(steps[1].size for steps in plain)
    whole = mean(sum(step.size for step in steps) for steps in plain)
    if hit_target:
        report(f"bytes for a hit, {deck}", f"mean {hit:.0f}", hit_target, hit <= hit_target)
    measure = f"bytes for a round, {deck}, {speed}"
    report(measure, f"mean {whole:.0f}", round_target, whole <= round_target)
    delays = [1000 * step.seconds for steps in rounds for step in steps]
    figure = f"median {median(delays):.1f} ms, 95% under {quantiles(delays, n=20)[-1]:.1f}"
    report("key to frame, save included", figure, "15 ms", median(delays) <= 15)


def bytes_and_delay():
    for case in BYTES:
        link_bytes(*case)


def run():
    seat("player")
    game, _ = open_game("player", "normal")
    play_round(game, "player", PAUSE["normal"])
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
