"""Killing the game at random moments, for the tests and the benchmark."""

import signal
import time
from copy import deepcopy
from functools import partial

from termjack.engine.money import dollars
from termjack.engine.moves import Bet, Move
from termjack.profile import recovery, writer
from termjack.store.paths import profile
from termjack.text.layout import faces
from tests.support.drivers import PATIENCE, Pty
from tests.support.setups import audit, play_rounds, resume, saved

KEYS = {
    " ": Bet(500),
    "h": Move.HIT,
    "s": Move.STAND,
    "d": Move.DOUBLE,
    "p": Move.SPLIT,
    "y": Move.INSURE,
}


def kill_and_check(random, kills, name):
    """Each start must hold the state that some of the keys sent lead to. Returns how
    many of the games had moved when they were killed.
    """
    writer.set_bankroll(profile(name), 10**7)
    play_rounds(resume(name, "vegas"), 1, stake=500)
    moves = 0
    for _ in range(kills):
        table = saved(name).table
        args = f"--profile {name} --display text"
        states = interrupt(random, args, partial(press_some_keys, table, random)) or [table]
        after = recovery.read(profile(name))
        assert not after.damaged
        assert after.save.table in states
        assert [entry.type for entry in audit(name) if entry.type != "round"] == ["set"]
        moves += after.save.table != table
    return moves


def interrupt(random, args, press):
    """Start a game, `press` its keys, and kill it or hang up.

    Returns what `press` did, or None if the game was ended while it was starting.
    """
    game, pressed = Pty(f"{args} --speed {random.choice(['instant', 'normal'])}"), None
    try:
        if random.random() < 0.15:
            time.sleep(random.uniform(0, 0.4))
        else:
            pressed = press(game.see("Quit"))
        if how := random.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, 0]):
            game.process.send_signal(how)
        else:
            game.hang_up()
        game.process.wait(PATIENCE)
    finally:
        game.close()
    return pressed


def check_screen(game, view):
    game.see(
        dollars(view.bankroll), faces(view.dealer), *(faces(hand.cards) for hand in view.hands)
    )


def press_some_keys(table, random, game):
    """Returns every state that the keys can lead to, given that some only skip or are held."""
    check_screen(game, table.view())
    states = [table]
    for _ in range(random.randint(1, 4)):
        key = random.choice([key for key, move in KEYS.items() if not states[-1].why_not(move)])
        for state in [deepcopy(state) for state in states if not state.why_not(KEYS[key])]:
            state.play(KEYS[key])
            states.append(state)
        game.press(key)
        time.sleep(random.uniform(0, random.choice([0.003, 0.003, 0.01, 0.1])))
    return states
