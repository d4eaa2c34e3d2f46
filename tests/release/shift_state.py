"""An open shift in full, with the growth and the deck, which no command prints.

The recorder runs this file on the source of 557eea7, with the names of profiles as arguments.
"""

import json
import sys

from termjack.bot import state
from termjack.modes.shift.run import open_shift
from termjack.profile import recovery
from termjack.store.paths import profile


def shift_state(name):
    found = open_shift(recovery.read(profile(name)).save.player.shifts)
    return state_of(*found) if found else None


def state_of(stored, night):
    table = state(night.view(), [])
    return {
        "level": night.plan.level.name,
        "deck_name": night.plan.deck_name,
        "date": stored.date,
        "is_ranked": stored.is_ranked,
        "hour": night.hour,
        "hand": night.hand,
        "phase": night.phase,
        "choosing": night.choosing,
        "money_cents": night.money,
        "nets_cents": night.nets,
        "deck": sorted(night.build.deck),
        "pipeline": [{"name": s.filter.name, "grown": s.grown} for s in night.build.pipeline],
        "table": {key: table[key] for key in ("dealer", "hands", "active", "legal")},
        "offers": [{"name": piece.name, "text": piece.text} for piece in night.pieces()],
    }


if __name__ == "__main__":
    print(json.dumps({name: shift_state(name) for name in sys.argv[1:]}))
