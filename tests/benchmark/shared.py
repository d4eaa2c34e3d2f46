"""Five real games at the shared table."""

import os
import select
import signal
import time
from collections import Counter
from random import Random
from statistics import median, quantiles

from termjack.modes.shared import storage
from termjack.store.paths import home
from tests.benchmark.tools import SCRIPT, drain, first_frame, megabytes, report, seat, status
from tests.support.company import NAMES
from tests.support.drivers import PATIENCE, F, Pty, until
from tests.support.setups import audit, saved

PLAYERS = NAMES[:5]
TIMED_ROUNDS, IDLE_SECONDS, KILLS, ROUNDS = 60, 10, 1000, 10_000
_AGAIN = f"{F[9]} "  # the F9 keeps a second Space from passing for a held key
_KEYS = {"bet": _AGAIN, "insurance": F[9], "play": "s"}


def sit(name):
    return Pty(f"join --profile {name} --speed instant", command=[SCRIPT])


def sit_all():
    for name in PLAYERS:
        seat(name)
    return {name: first_frame(sit(name)) for name in PLAYERS}


def close(games):
    for game in games.values():
        game.close()


def due_keys(room, name):
    """What the table is waiting for from this player, if anything."""
    guest = room.find(name)
    if not guest or guest.bet:
        return ""
    phase = room.round_of(guest).phase
    return "" if phase == "bet" and room.table.is_open else _KEYS.get(phase, "")


def settle(games, quiet):
    """Read until every screen has been silent for this long. Returns the bytes read."""
    size = 0
    while ready := select.select([game.fd for game in games.values()], [], [], quiet)[0]:
        size += sum(len(os.read(fd, 65536)) for fd in ready)
    return size


def play_on(games):
    room = storage.look()
    for name, game in games.items():
        game.press(due_keys(room, name))
    settle(games, 0.004)
    return room


def play_in_step(games):
    """As `play_on`, but it waits for each key to be obeyed, so that none piles up."""
    room = storage.look()
    due = {name: keys for name in games if (keys := due_keys(room, name))}
    for name, keys in due.items():
        games[name].press(keys)

    def obeyed():
        settle(games, 0.002)
        now = storage.look()
        return all(now.find(n).bet or now.find(n).turn != room.find(n).turn for n in due)

    until(obeyed)
    return room


def delay_to_the_others(games, name, keys):
    """Milliseconds until the last of the other four screens begins its frame."""
    waiting = {game.fd for other, game in games.items() if other != name}
    began = time.perf_counter()
    games[name].press(keys)
    while waiting:
        ready = select.select(waiting, [], [], PATIENCE)[0]
        assert ready, "a screen did not show the move"
        waiting -= set(ready)
    return 1000 * (time.perf_counter() - began)


def run():
    games, delays = sit_all(), []
    while (room := storage.look()).round < TIMED_ROUNDS or room.table.is_open:
        name = next(name for name in PLAYERS if due_keys(room, name))
        delays.append(delay_to_the_others(games, name, due_keys(room, name)))
        settle(games, 0.06)
    middle, worst = median(delays), quantiles(delays, n=100)[-1]
    figure = f"median {middle:.0f} ms, 99% under {worst:.0f} ms"
    report("a move, to the other four screens", figure, "50; 200", middle <= 50 and worst < 200)
    report_idle(games)
    close(games)


def report_idle(games):
    def wakings():
        return sum(status(game.process.pid, "ctxt_switches") for game in games.values())

    settle(games, 2)
    before = wakings()
    size = settle(games, IDLE_SECONDS)
    woken = wakings() - before
    report("an idle table", f"{size} bytes, {woken} wake-ups", "none", not size and not woken)


def memory():
    games, sizes = sit_all(), []
    for rounds in (ROUNDS // 10, ROUNDS):
        files = []
        while play_in_step(games).round < rounds:
            files.append((home() / "shared" / "table.json").stat().st_size / 1024)
        sizes.append((max(megabytes(game.process.pid) for game in games.values()), max(files)))
    close(games)
    (early, early_file), (late, late_file) = sizes
    met = late <= 40 and late - early < 1
    report("memory at 1,000 and 10,000 rounds", f"{early:.1f} and {late:.1f} MB", "40, flat", met)
    figure = f"{early_file:.1f} and {late_file:.1f} KB"
    report("the table's file at its largest", figure, "flat", late_file < 1.25 * early_file)


def kills():
    random, games, dealt_in = Random("shared kills"), sit_all(), set()

    def play_for(least, most):
        for _ in range(random.randint(least, most)):
            room = play_on(games)
            dealt_in.update((g.profile, room.round) for g in room.guests if room.in_round(g))

    for _ in range(KILLS):
        play_for(2, 12)
        game = games[name := random.choice(PLAYERS)]
        game.press(due_keys(storage.look(), name))
        time.sleep(random.uniform(0, 0.01))
        if random.random() < 0.6:
            game.process.send_signal(random.choice([signal.SIGKILL, signal.SIGHUP, signal.SIGTERM]))
            while game.process.poll() is None:
                drain(game)
            game.close()
            games[name] = first_frame(sit(name))
            continue
        game.process.send_signal(signal.SIGSTOP)
        play_for(1, 12)
        if random.random() < 0.5:
            game.process.send_signal(signal.SIGCONT)
            continue
        games[name] = first_frame(sit(name))  # and the frozen game wakes to find itself displaced
        game.process.send_signal(signal.SIGCONT)
        while game.process.poll() is None:
            drain(game)
        game.close()
    settle(games, 0.5)
    while (room := storage.look()).table.is_open:
        play_on({name: games[name] for name in PLAYERS if due_keys(room, name) != _AGAIN})
    settle(games, 0.5)
    close(games)
    _check_the_money(dealt_in)


def _check_the_money(dealt_in):
    last, paid = storage.look().round, Counter()
    for name in PLAYERS:
        entries = audit(name)
        assert "edit" not in [entry.type for entry in entries]
        assert saved(name).worth == entries[-1].bankroll_cents
        paid.update((name, entry.shared_round) for entry in entries if entry.table == "shared")
    once = dealt_in <= set(paid) and set(paid.values()) == {1}
    report(
        f"{KILLS:,} kills, hang-ups and freezes",
        f"{last:,} rounds, {len(paid):,} results",
        "each paid once",
        once,
    )
