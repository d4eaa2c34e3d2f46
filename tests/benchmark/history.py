"""The history of a player who errs at most moves."""

import subprocess
import time
from random import Random

from termjack.engine.moves import Bet
from termjack.game.coaching.chart_cache import full_chart
from termjack.profile.open_profile import OpenProfile
from termjack.profile.writer import ProfileWriter, set_bankroll
from termjack.store.codec import encode
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table
from tests.benchmark.tools import report
from tests.support.drivers import TERMJACK
from tests.support.setups import AtTable

ROUNDS = 2858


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


def seconds(*options):
    began = time.perf_counter()
    subprocess.run([*TERMJACK, "history", *options], capture_output=True, check=True)
    return time.perf_counter() - began


def run():
    careless_career()
    full_chart(load_table("vegas"))
    report(f"history of {ROUNDS:,} careless rounds", f"{seconds():.2f} s")
    again, export = (min(seconds(*options) for _ in range(3)) for options in ([], ["--json"]))
    report("the same again", f"{again:.2f} s; --json {export:.2f} s", "2x", again < 2 * export)
