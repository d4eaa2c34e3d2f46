"""python -m tests.benchmark.fit_match [MATCHES]

Prints WEIGHTS[HANDS] for coach/match/field.py: those that best foretell the winners of simulated
matches, over all the stops, in which the player follows the coach. The rivals and the coach go by
the weights in force, so run it again until they settle.
"""

import os
import sys
from math import exp, log
from multiprocessing import Pool

from termjack.engine.match import HANDS
from termjack.modes.match.rivals import stops
from tests.support.matches import by_estimates, play_match


def positions(number):
    """After each hand of one match: each remaining player's figures, and which of them won."""
    stop = stops()[number % len(stops())]
    match = play_match(stop, f"fit/{number}", by_estimates, to_the_end=True)
    found, remaining = {}, list(range(match.players))
    for hand, played in enumerate(match.log[: HANDS - 1], 1):
        remaining = [seat for seat in remaining if seat not in played.out]
        stacks, places = match.stacks(hand), match.places()
        winners = [at for at, seat in enumerate(remaining) if places[seat] == 1]
        if len(remaining) > 1 and winners:
            found[hand] = (
                [(log(stacks[s] / 1e5), stop.readings[s].skill) for s in remaining],
                winners[0],
            )
    return found


def fit(cases):
    """The likeliest two numbers, by Newton's method, one number at a time."""
    numbers = [1.0, 0.0]
    for turn in range(24):
        which, slope, curve = turn % 2, 0.0, 0.0
        for players, winner in cases:
            weights = [exp(numbers[0] * stack + numbers[1] * skill) for stack, skill in players]
            shares = [(w / sum(weights), p[which]) for w, p in zip(weights, players, strict=True)]
            mean = sum(share * figure for share, figure in shares)
            slope += players[winner][which] - mean
            curve += sum(share * (figure - mean) ** 2 for share, figure in shares)
        numbers[which] += slope / curve
    return tuple(round(number, 2) for number in numbers)


if __name__ == "__main__":
    with Pool(os.cpu_count()) as pool:
        matches = pool.map(positions, range(int(sys.argv[1]) if sys.argv[1:] else 5000), 50)
    for hand in range(1, HANDS):
        print(f"    {fit([match[hand] for match in matches if hand in match])},")
