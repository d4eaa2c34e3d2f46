"""How hard the tour is, how good its coach is, and how long a match and its thinking take."""

import os
import time
from itertools import pairwise
from multiprocessing import Pool
from statistics import mean, median

from termjack.coach.match.advice import advise_bets, advise_move
from termjack.engine.match import HANDS
from termjack.engine.moves import Bet
from termjack.modes.match.rivals import decide, stops
from tests.benchmark.tools import COMMAND, drain, first_frame, key, report
from tests.support.drivers import Pty
from tests.support.match_screen import at_match, key_for, play_until, session_of
from tests.support.matches import RULES_OF_THUMB, YOU, by_coach, by_rule, play_match

MATCHES, COACHED = 2000, 600
FLAT, GOOD = "flat $50", "take the lead"


def _wins(case):
    stop, rule, number = case
    match = play_match(stops()[stop - 1], f"bench/{number}", by_rule(RULES_OF_THUMB[rule]))
    return match.places()[YOU] == 1


def _coached(case):
    """Whether the coach won, each chance that it gave on the way, and which bets mattered."""
    stop, number = case
    chances, mattered = [], []

    def choose(seen, readings):
        if seen.view.phase == "bet":
            best, *_ = bets = advise_bets(seen, readings)
            mattered.append(best.chance - min(bet.chance for bet in bets) > 0.03)
            chances.append(best.chance)
            return Bet(best.cents)
        found = advise_move(seen, readings)
        chances.append(found.chances[found.best])
        return found.best

    match = play_match(stops()[stop - 1], f"bench/{number}", choose)
    return match.places()[YOU] == 1, chances, mattered


def _listed(rates):
    return ", ".join(f"{rate:.1%}" for rate in rates)


def rates():
    numbers = [stop.number for stop in stops()]
    with Pool(os.cpu_count()) as pool:

        def rate(stop, rule):
            return mean(pool.map(_wins, [(stop, rule, n) for n in range(MATCHES)], 50))

        flat = [rate(stop, FLAT) for stop in numbers]
        report(f"{FLAT}, stop by stop", _listed(flat), "a third at the first", flat[0] >= 1 / 3)
        good = [rate(stop, GOOD) for stop in numbers]
        falls = all(a > b for a, b in pairwise(good))
        report(f"{GOOD}, stop by stop", _listed(good), "less at each", falls)
        for rule in RULES_OF_THUMB:
            won = {FLAT: flat[-1], GOOD: good[-1]}.get(rule) or rate(numbers[-1], rule)
            report(f"last stop: {rule}", f"{won:.1%}", "25%", won <= 0.25)
        played = [pool.map(_coached, [(stop, n) for n in range(COACHED)], 20) for stop in numbers]
    coach = [mean(won for won, *_ in matches) for matches in played]
    better = all(a > b for a, b in zip(coach, flat, strict=True)) and coach[-1] >= 1.5 * flat[-1]
    report("the coach, stop by stop", _listed(coach), "over flat; 1.5x at the last", better)
    matter = [mean(bet for *_, bets in matches for bet in bets) for matches in played]
    report("bets that matter, stop by stop", _listed(matter))
    cases = [(c, won) for matches in played for won, chances, _ in matches for c in chances]
    for band in range(5):
        inside = [case for case in cases if min(int(case[0] * 5), 4) == band]
        said, won = (mean(figures) for figures in zip(*inside, strict=True))
        figure = f"says {said:.1%}, wins {won:.1%} ({len(inside):,})"
        report(f"estimates from {20 * band}%", figure, "5 points", abs(said - won) <= 0.05)


def _timed(function, seconds):
    def call(*args):
        began = time.perf_counter()
        result = function(*args)
        seconds.append(time.perf_counter() - began)
        return result

    return call


def _thinking(case):
    """In a new process, so that nothing is cached. The rivals' decisions, and the hints."""
    stop, number = case
    rivals, hints = [], []
    play_match(
        stops()[stop - 1],
        f"time/{number}",
        by_rule(RULES_OF_THUMB[GOOD]),
        _timed(decide, rivals),
        True,
    )
    play_match(stops()[stop - 1], f"time/{number}", _timed(by_coach, hints))
    return rivals, hints


def timing():
    cases = [(stop.number, number) for stop in stops() for number in range(20)]
    with Pool(1, maxtasksperchild=1) as pool:
        rivals, hints = zip(*pool.map(_thinking, cases, 1), strict=True)
    for measure, seconds, most in (
        ("all the rivals' thinking in a match", list(map(sum, rivals)), 0.4),
        ("a rival's decision", [each for match in rivals for each in match], 0.15),
        ("a hint", [each for match in hints for each in match], 1),
    ):
        figure = f"median {median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.0f} ms"
        report(measure, figure, f"{most} s", max(seconds) <= most)
    _keys()
    for stop in stops():
        minutes = []
        for number in range(12):
            player = play_until(at_match(stop.number, str(number), speed="normal"), seconds=3)
            if session_of(player).playing.match.hand >= HANDS:
                minutes.append(player.stack.now / 60)
        figure = f"median {median(minutes):.1f} min, {min(minutes):.1f} to {max(minutes):.1f}"
        report(f"a whole match at stop {stop.number}", figure)


def _keys():
    """The real game at the last stop: each key of a match, and one just behind a hint."""
    moves, behind_hints = [], []
    for seed in range(5):
        game = first_frame(Pty(f"match --stop 5 --seed {seed} --speed instant", command=COMMAND))
        drain(game)
        hand = 1

        def choose(seen, readings, game=game):
            nonlocal hand
            for _ in range(seen.hand - hand):
                moves.append(key(game, "0\x7f")[0])  # a digit brings the next hand
            hand, move = seen.hand, by_coach(seen, readings)
            key(game, "i", quiet=0)
            behind_hints.append(key(game, "b", quiet=0.02)[0])
            key(game, "b", quiet=0.02)
            moves.append(key(game, key_for(move), quiet=0.02)[0])
            return move

        play_match(stops()[-1], f"{seed}/match/0", choose)
        game.close()
    for measure, seconds in (("a key in a match", moves), ("a key behind a hint", behind_hints)):
        report(
            measure, f"median {median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.0f} ms"
        )
