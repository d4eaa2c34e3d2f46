"""A home with guests, the tour, dailies and matches among friends, and visits to it.

All of these depend on the time, so every game here runs on a stopped clock.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from base64 import b64encode
from contextlib import closing
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from tests.support import drivers
from tests.support.drivers import PATIENCE, ROOT, Pty

COMMAND = [sys.executable, "-P", "-m", "termjack"]
NOON = datetime(2026, 12, 20, 12, tzinfo=UTC).timestamp()
MINUTE, DAY = 60, 86_400
STAND = "no\nstand\n"
TO_THE_END = f"500\n100\n10\n{STAND}" * 15  # the highest of these bets that the stack allows
# What line mode tells that no JSON has. The sentences around these may change.
FACTS = re.compile(
    r"""  \w+\ of\ (?:spades|hearts|diamonds|clubs)
        | \b(?:You|ann|bob)\ \$[\d,.]*\d  # a stack or a score
        | \b(?:ann|bob)(?:\ \(you\))?(?:\ \d+(?:-\d+)?\b)+  # a record among friends
        | Done:\ \d+  # feats
        | Hello,\ \w+
    """,
    re.VERBOSE,
)


def key_of(machine):
    return "SHA256:" + b64encode(sha256(machine.encode()).digest()).decode().rstrip("=")


def facts_in(said):
    return sorted(set(FACTS.findall(re.sub(" +", " ", said))))


class Club:
    def __init__(self, source, home):
        self._source, self._home = source, home

    def _env(self, at):
        return {
            "PYTHONPATH": f"{Path(__file__).with_name('clock')}:{self._source}",
            "TERMJACK_HOME": str(self._home),
            "STOPPED_CLOCK": str(NOON + at),
            "TZ": "UTC",
        }

    def run(self, args, typed="", at=0):
        """`at` is in seconds after noon."""
        command, env = [*COMMAND, *shlex.split(args)], os.environ | self._env(at)
        if drivers.fork_server and self._source == ROOT:
            return drivers.fork_server.run(shlex.split(args), typed, 5 * PATIENCE, env)
        return subprocess.run(
            command, input=typed, env=env, capture_output=True, text=True, timeout=5 * PATIENCE
        )

    def play(self, machine, typed, at=0):
        done = self.run(**visit(machine, typed, at))
        done.check_returncode()
        return done.stdout

    def join(self, machine, at):
        args = f"join --plain --key {key_of(machine)}"
        return closing(Pty(args, size=(200, 100), command=COMMAND, **self._env(at)))

    def outcome(self, step):
        """What a step must give again in every later version."""
        done = self.run(step["args"], step.get("typed", ""), step.get("at", 0))
        assert "damaged" not in done.stdout and "a bug" not in done.stderr, done
        if "--json" not in step["args"]:
            return {"status": done.returncode, "facts": facts_in(done.stdout)}
        return {"status": done.returncode, "json": list(map(json.loads, done.stdout.splitlines()))}


def visit(machine, typed="", at=0):
    return {"args": f"--plain --key {key_of(machine)}", "typed": typed, "at": at}


def ask(*commands):
    return [{"args": f"{command} --json"} for command in commands]


def live_in(club):
    """Leaves something open in every way to play. Returns a code that has yet to be used."""
    club.play("ann", f"ann\ndaily\n{STAND * 20}", at=-DAY)
    club.play("ann-laptop", code_for(club, "ann"))
    club.play("ann", f"daily\n{STAND * 20}")
    club.play("ann", f"twist\nhit\n{STAND * 3}")
    club.play("bob", f"bob\ntwist\n{STAND * 10}")
    club.play("bob", f"daily\n{STAND * 4}")
    club.play("eve", f"eve\n5\n{STAND}daily\n" + f"no\nhit\n{STAND}" * 20)
    club.run("guests --ban eve")
    while json.loads(club.run("stats --profile ann --json").stdout)["net_cents"] >= 0:
        club.play("ann", "10\nno\n" + "hit\n" * 10)
    while not tour_of(club, "ann")["stops"][0]["won"]:
        club.play("ann", f"match\n{TO_THE_END}")
    club.play("ann", f"match\n50\n{STAND}75\nno\n")

    call_a_match(club, at=-10 * MINUTE)
    club.play("ann", "join\n")  # by when it has played itself out
    call_a_match(club, at=0)
    for name in ("ann", "bob") * 2:
        club.play(name, f"40\n{STAND}")
    return code_for(club, "bob")


def code_for(club, name):
    return re.search(r"\d{4} \d{4}", club.play(name, "key\n"))[0] + "\n"


def tour_of(club, name):
    return json.loads(club.run(f"match --profile {name} --json").stdout)


def call_a_match(club, at):
    with club.join("ann", at) as ann, club.join("bob", at) as bob:
        ann.wait_until(lambda: "bob" in ann.text).press("match\n")
        bob.see("ann calls a match").press("match\n").see("Hand 1 of")
        ann.see("Hand 1 of").press("quit\n").ended()
        bob.press("quit\n").ended()


def steps(code):
    """Read everything, play all that is open to its end, and read the results."""
    dailies = ["daily --profile bob", "daily --twist --profile ann"]
    later = 10 * MINUTE
    return [
        *ask("guests", "scores", "match --profile ann", "status --profile ann", *dailies),
        *ask("daily --profile ann", "daily --twist --profile bob"),
        visit("eve"),
        visit("bob-laptop", code),
        *(visit(machine, f"60\n{STAND}" * 2) for machine in ("ann-laptop", "bob-laptop") * 3),
        visit("ann", "join\n", later),  # by when their match has played itself out
        visit("bob", "scores\n", later),
        visit("bob", f"daily\n{STAND * 16}", later),
        visit("ann", f"twist\n{STAND * 10}", later),
        visit("ann", f"match\n{STAND}{TO_THE_END}", later),  # in one visit, or a new one may begin
        visit("ann", "feats\nscores\n", later),
        *ask("match --profile ann", "history --all --profile ann", *dailies),
        {"args": "guests --unban eve"},
        visit("eve", "", later),
        *ask("guests", "scores"),
    ]
