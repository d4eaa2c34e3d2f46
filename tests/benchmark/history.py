"""The history of a player who errs at most moves."""

import time
from random import Random

from termjack.engine.money import dollars
from termjack.engine.moves import Bet
from termjack.profile.open_profile import OpenProfile
from termjack.profile.writer import ProfileWriter, set_bankroll
from termjack.store.codec import encode
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table
from tests.benchmark.tools import COMMAND, drain, report
from tests.support.drivers import Pty
from tests.support.setups import AtTable, saved

ROUNDS = 20_000


def careless_career():
    """Play at random through the real game, but write the files in one go."""
    set_bankroll(profile(), 10**8)
    writer, random = ProfileWriter(profile()), Random(1)
    game, recent = AtTable(OpenProfile(writer.save)), writer.save.player.recent
    game.sit_alone(load_table("vegas"))
    with profile().history.open("a") as history:
        for _ in range(ROUNDS):
            recent.clear()
            game.do(Bet(1000))
            while (view := game.view()).deciding:
                game.do(random.choice(list(view.legal)))
            history.writelines(encode(entry) + "\n" for entry in recent)
    writer.write()


def run():
    """With nothing in the cache."""
    careless_career()
    began, shown = time.perf_counter(), b""
    last = f"bankroll {dollars(saved().seat.bankroll)}".encode()
    game = Pty("history", command=COMMAND)
    while last not in shown:
        shown += drain(game)
    took = time.perf_counter() - began
    game.ended()
    game.close()
    report(f"the latest of {ROUNDS:,} careless rounds", f"{took:.2f} s", "1 s", took < 1)
