"""Start-up and simulation, in turns with the releases."""

from statistics import median

from tests.benchmark.tools import FIRST_RELEASE, LAST_RELEASE, Version, open_game, report

STARTS, SIMULATIONS, ROUNDS = 41, 31, 100_000


def start(version):
    game, took = open_game(version.name, "normal", **version.env)
    game.press("q").ended()
    game.close()
    return took


def simulate(version):
    return version.run(f"simulate --table vegas --seed 1 --rounds {ROUNDS}")


def in_turns(measure, versions, times):
    """Our median, and the median ratio within a turn, which a machine's drift hardly touches."""
    turns = [[measure(version) for version in versions] for _ in range(times)]
    return median(ours for ours, _ in turns), median(ours / theirs for ours, theirs in turns)


def run():
    today, first, second = Version(), Version(FIRST_RELEASE), Version(LAST_RELEASE)
    for version in (today, first, second):
        version.seat(version.name)

    ours, ratio = in_turns(start, [today, first], STARTS)
    figure = f"{1000 * ours:.0f} ms, {ratio:.2f}x {first.name}"
    report("start to first frame", figure, "1.6x", ratio <= 1.6)

    ours, ratio = in_turns(simulate, [today, second], SIMULATIONS)
    figure = f"{ours:.2f} s, {ratio:.2f}x {second.name}"
    report(f"simulating {ROUNDS:,} rounds", figure, "1.1x", ratio <= 1.1)
