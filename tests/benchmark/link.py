"""What a player on a slow link feels."""

from random import Random
from statistics import mean, median

from tests.benchmark.tools import (
    LAST_RELEASE,
    Version,
    drain,
    memory_over_rounds,
    open_game,
    play_round,
    report,
    seat,
    status,
)
from tests.support.drivers import F
from tests.support.kills import kill_and_check

# A deck, a speed and how many rounds to play.
CASES = [("pictures", "instant", 600), ("pictures", "normal", 80), ("ascii", "instant", 600)]
PAUSE = {"instant": 0.005, "normal": 0.3}  # seconds of silence that end a key's output


def rounds_in_turns(versions, deck, speed, count):
    """Each version's rounds. Saved games get random cards, so it takes many rounds to compare."""
    args, games = "--ascii" if deck == "ascii" else "", {}
    for version in versions:
        version.seat(name := f"{deck}-{speed[0]}-{version.name}")
        games[name], _ = open_game(name, speed, args, **version.env)
    turns = [[play_round(games[name], name, PAUSE[speed]) for name in games] for _ in range(count)]
    for game in games.values():
        game.close()
    return zip(*turns, strict=True)


def figures(rounds):
    """Bytes are over the rounds that go Again, hit, stand."""
    plain = [steps for steps in rounds if [step.key for step in steps] == [" ", "h", "s"]]
    delays = [1000 * step.seconds for steps in rounds for step in steps]
    return {
        "mean bytes for a hit": mean(steps[1].size for steps in plain),
        "mean bytes for a round": mean(sum(step.size for step in steps) for steps in plain),
        "median ms for a key": median(delays),  # to its frame, with the save
    }


def bytes_and_delay():
    versions = [Version(), Version(LAST_RELEASE)]
    for deck, speed, count in CASES:
        ours, theirs = map(figures, rounds_in_turns(versions, deck, speed, count))
        for measure, figure in ours.items():
            ratio = figure / theirs[measure]
            found = f"{figure:.1f}, {ratio:.2f}x {LAST_RELEASE}"
            report(f"{measure}, {deck}, {speed}", found, "1.1x", ratio <= 1.1)


def run():
    seat("player")
    game, _ = open_game("player", "normal")
    play_round(game, "player", PAUSE["normal"])
    before = status(game.process.pid, "ctxt_switches")
    sent, woke = len(drain(game, 10)), status(game.process.pid, "ctxt_switches") - before
    report("idle for 10 s", f"{sent} bytes, {woke} wake-ups", "none", not (sent or woke))
    game.close()

    seat("long")
    early, late, peak = memory_over_rounds("long", f" {F[9]}s")
    figure = f"{early:.1f} MB, then {late:.1f}; peak {peak:.1f}"
    report(
        "memory at 1,000 and 10,000 rounds", figure, "45 MB, flat", peak <= 45 and late < early + 1
    )


def kills():
    moved = kill_and_check(Random(1), 1000, "player")
    report("1,000 kills at random moments", f"nothing lost; {moved} came after a move")
