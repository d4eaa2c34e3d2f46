"""A home with a shift open at every kind of moment, and a home that termjack host has served."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.release.club import COMMAND, Club
from tests.support.drivers import Pty
from tests.support.sshd import Host

# A night that is won, by a player who knows the cards. Its first two filters grow.
SEED = "8/shift/0"
_NIGHT = """
    take uptime at 1, take history at 2, deal, hit, deal, stand, deal, stand, deal, stand, deal,
        split, stand, hit, stand, deal, split, stand, deal,
    take less at 3, take cp 5, deal, hit, stand, deal, double, deal, stand, deal, hit, stand,
        deal, double, deal, hit, stand, deal,
    take split at 4, take sed 5, deal, hit, stand, deal, hit, hit, hit, deal, stand, deal, split,
        stand, double, deal, double, deal, stand, deal,
    take nice at 5, take rm 6, deal, stand, deal, split, stand, stand, deal, hit, hit, stand,
        deal, stand, deal, hit, stand, deal, hit, deal,
    skip, take cp 3, deal, double, deal, hit, deal, hit, stand, deal, hit, stand, deal, stand,
        deal, split, stand, double, deal,
    skip, take sed 4, deal, hit, stand, deal, split, stand, double, deal, double, deal, stand,
        deal, split, stand, stand, deal, hit, hit, hit, stand, deal,
    skip, take rm 5, deal, double, deal, double, deal, double, deal, hit, stand, deal, split,
        stand, stand, deal, double, deal,
    skip, take cp 3, deal, split, double, double, deal, split, stand, stand, deal, split, stand,
        stand, deal, hit, hit, stand, deal, split, hit, stand, double, deal, double
"""
LINES = [line.strip() for line in _NIGHT.split(",")]
# For each profile, how many of those lines it plays, and what it types then.
STOPS = {
    "first-pick": (1, ""),
    "filter-pick": (96, "move nice to 3\n"),
    "edit-pick": (97, ""),
    "mid-hand": (116, ""),
    "mid-split": (142, ""),
    "between-hands": (106, ""),
    "quota-due": (94, ""),
    "veteran": (len(LINES), ""),
}
PROFILES = [*STOPS, "swapped", "ranked-open", "ranked-done"]


def stored(home, name):
    return json.loads((home / "profiles" / name / "save.json").read_text())


class Nights(Club):
    def shift(self, name, typed="", options=""):
        done = self.run(f"shift --plain --profile {name} {options}", typed)
        done.check_returncode()
        return done.stdout

    def json(self, name):
        return json.loads(self.run(f"shift --json --profile {name}").stdout)

    def play_the_night(self, name, length, typed=""):
        self.run(f"--plain --profile {name}")
        save = json.loads((path := self._home / "profiles" / name / "save.json").read_text())
        save["shifts"]["next_seed"] = SEED
        path.write_text(json.dumps(save))
        self.shift(name, "\n".join([*LINES[:length], typed]))

    def double_and_leave(self, name):
        """On the full screen, since line mode would deal the next hand."""
        with closing(Pty(f"shift --profile {name}", command=COMMAND, **self._env(0))) as game:
            game.see("Double").press("d").see("Space").press("q").ended()

    def take_an_offer(self, name, at=0):
        self.shift(name, self.json(name)["shift"]["offers"][at]["line"] + "\n")

    def live_in(self):
        for name, stop in STOPS.items():
            self.play_the_night(name, *stop)
        for name in ("between-hands", "quota-due"):
            self.double_and_leave(name)
        self.shift("veteran", "1\nskip\ndeal\n", "--level 2 --deck legacy")
        self.play_the_night("swapped", 96)
        self.take_an_offer("swapped", at=2)  # in place of the third filter
        self.shift("swapped", "skip\ndeal\n")
        self.shift("ranked-open", "1\nskip\ndeal\nstand\ndeal\n", "--tonight")
        self.shift("ranked-done", "1\n" + "skip\nskip\ndeal\nstand\n" * 40, "--tonight")

    def shown(self):
        """What the release makes of each profile."""
        probe = [sys.executable, "-P", Path(__file__).with_name("shift_state.py"), *PROFILES]
        states = json.loads(subprocess.check_output(probe, env=self._env(0)))
        return [
            {
                "profile": name,
                "state": states[name],
                "record": {
                    k: v for k, v in stored(self._home, name)["shifts"].items() if k != "open"
                },
                "json": self.json(name),
                "said": self.shift(name) if states[name] else "",
                "feats": stored(self._home, name)["story"]["feats"],
            }
            for name in PROFILES
        ]


def serve(source, home, keys):
    """Host a guest, whose throwaway key is left in `keys`. Returns what the host was told."""
    env = [f"PYTHONPATH={source}", f"TERMJACK_HOME={home}"]
    with Host(home.parent, command=["env", *env, *COMMAND]) as host:
        host.new_key("guest-key")
        guest = host.connect("guest-key", host.invitation).see("name").press("ann\r")
        guest.see("night shift").press("q").ended()
    shutil.copy(home.parent / "guest-key", keys)
    guests = json.loads(Club(source, home).run("guests --json").stdout)
    return {"invitation": host.invitation, "fingerprint": host.fingerprint, "guests": guests}
