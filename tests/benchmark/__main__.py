"""python -m tests.benchmark [PART ...]"""

import compileall
import os
import sys
import tempfile

from tests.benchmark import (
    coach,
    friends,
    guests,
    history,
    link,
    match,
    nights,
    release,
    scale,
    shared,
    shift,
    shift_rates,
    twist,
)
from tests.benchmark.tools import MISSED
from tests.support.drivers import ROOT

PARTS = {
    "release": release.run,
    "bytes": link.bytes_and_delay,
    "link": link.run,
    "kills": link.kills,
    "coach": coach.run,
    "agreement": coach.agreement,
    "counting": coach.counting,
    "shift": shift_rates.rates,
    "shift-5": shift_rates.last_level,
    "shift-coach": shift.coach,
    "shift-time": shift.timing,
    "shift-look": shift.look,
    "shift-kills": shift.kills,
    "match": match.rates,
    "match-time": match.timing,
    "twist": twist.year,
    "twist-start": twist.start,
    "scale": scale.run,
    "nights": nights.career,
    "nights-crowd": nights.crowded,
    "nights-memory": nights.memory,
    "history": history.run,
    "guests": guests.run,
    "host": guests.beside_sshd,
    "arrival": guests.arrival,
    "status": guests.status,
    "shared": shared.run,
    "shared-kills": shared.kills,
    "shared-memory": shared.memory,
    "friends": friends.run,
    "friends-kills": friends.kills,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"no part {unknown.pop()}; choose from {', '.join(PARTS)}")
compileall.compile_dir(ROOT / "termjack", quiet=1)  # as installing does
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TERMJACK_HOME=home, LANG="C.UTF-8")
        PARTS[name]()
sys.exit(f"\nmissed: {'; '.join(MISSED)}" if MISSED else 0)
