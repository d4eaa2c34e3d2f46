"""Five real games in matches among friends."""

import signal
import time
from collections import Counter
from random import Random
from statistics import median, quantiles

from termjack.modes.friends import storage
from termjack.profile.friends import record_of
from termjack.store.paths import profile
from tests.benchmark.shared import (
    PLAYERS,
    close,
    delay_to_the_others,
    report_idle,
    settle,
    sit,
    sit_all,
)
from tests.benchmark.tools import drain, first_frame, report
from tests.support.company import due_in_the_match
from tests.support.drivers import F, until
from tests.support.setups import saved

TIMED_MATCHES, MATCHES, KILLS = 4, 100, 1000
_KILLS_A_STEP = 0.14
_BACK_TO_THE_TABLE = "\r".join([F[9]] * 3)  # an F9 keeps the next key from passing for a held one


def wait_for(games, condition):
    def look():
        settle(games, 0.002)
        return (friends_match := storage.look()) and condition(friends_match) and friends_match

    return until(look, lambda: repr(storage.look()))


def call(games):
    for name, game in games.items():
        game.press(f"{_BACK_TO_THE_TABLE}w")
        wait_for(
            games,
            lambda friends_match, name=name: (
                friends_match.is_live and friends_match.seat_of(name) is not None
            ),
        )
    return storage.look()


def due_keys(friends_match, random):
    """What the match is waiting for, by player."""
    name, phase = due_in_the_match(friends_match)
    if not name:
        waiting = [m for m in friends_match.members if m.ready_for <= friends_match.match.hand]
        return {member.profile: f"{F[9]} " for member in waiting}
    if phase != "bet":
        return {name: random.choice("hss") if phase == "play" else F[9]}
    most = friends_match.match.view(friends_match.match.turn).view.most_stake // 100
    return {name: f"{random.randint(10, min(most, 300))}\r"}


def moved_on(games, was):
    return wait_for(games, lambda friends_match: friends_match.entries != was.entries)


def run():
    games, random, delays = sit_all(), Random("friends"), []
    for _ in range(TIMED_MATCHES):
        friends_match = call(games)
        while friends_match.is_live:
            settle(games, 0.05)
            for name, keys in due_keys(friends_match, random).items():
                if friends_match.match.hand_is_over:
                    games[name].press(keys)
                else:
                    delays.append(delay_to_the_others(games, name, keys))
            friends_match = moved_on(games, friends_match)
    middle, worst = median(delays), quantiles(delays, n=100)[-1]
    figure = f"median {middle:.0f} ms, 99% under {worst:.0f} ms"
    report("a move, to the other four screens", figure, "50; 200", middle <= 50 and worst < 200)
    for game in games.values():
        game.press(_BACK_TO_THE_TABLE)
    report_idle(games)
    close(games)


def _upset(games, random, name):
    """Kill, hang up or freeze a game. A frozen one wakes, perhaps to find itself displaced."""
    game = games[name]
    time.sleep(random.uniform(0, 0.015))
    endings = [signal.SIGKILL, signal.SIGHUP, signal.SIGTERM, signal.SIGSTOP, signal.SIGSTOP]
    game.process.send_signal(ending := random.choice(endings))
    if ending == signal.SIGSTOP and random.random() < 0.5:
        time.sleep(random.uniform(0.05, 0.5))
        game.process.send_signal(signal.SIGCONT)
        return False
    games[name] = first_frame(sit(name))
    game.process.send_signal(signal.SIGCONT)
    while game.process.poll() is None:
        drain(game)
    game.close()
    return True


def _adds_up(match):
    """The engine's own bankrolls, against the sum of each hand's results."""
    nets = Counter()
    for result in (result for hand in match.log for result in hand.seats):
        nets[result.seat] += result.net_cents
    return all(seat.bankroll == 1000_00 + nets[at] for at, seat in match.table.seats.items())


def kills():
    games, random = sit_all(), Random("friends kills")
    worths = [saved(name).worth for name in PLAYERS]
    played, upsets, wins, sound = 0, 0, Counter(), True
    while played < MATCHES or upsets < KILLS:
        friends_match = call(games)
        while friends_match.is_live:
            for name, keys in (due := due_keys(friends_match, random)).items():
                games[name].press(keys)
            if random.random() < _KILLS_A_STEP:
                upsets += 1
                if _upset(games, random, random.choice([*PLAYERS, *list(due) * 5])):
                    settle(games, 0.05)
                    friends_match = storage.look()  # the keys may have died with the game
                    continue
            friends_match = moved_on(games, friends_match)
        friends_match = wait_for(games, lambda friends_match: friends_match.is_recorded)
        played += 1
        wins.update(name for name, place in friends_match.places().items() if place == 1)
        records = {name: record_of(profile(name)) for name in PLAYERS}
        sound &= all((r.played, r.won) == (played, wins[name]) for name, r in records.items())
        sound &= _adds_up(friends_match.match)
    close(games)
    sound &= worths == [saved(name).worth for name in PLAYERS]
    figure = f"{played} matches, {upsets:,} upsets, {wins.total()} wins"
    report("kills, hang-ups and freezes", figure, "each ends once, and adds up", sound)
