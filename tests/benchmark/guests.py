"""Fifty guests at once on loopback, by sshd and by termjack host; `status`; and an arrival."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from functools import partial
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import median, quantiles

from termjack.engine.moves import Move
from termjack.profile import guest_list
from termjack.profile.guest_list import Guest
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.store.paths import named_exactly, profile
from tests.benchmark.release import in_turns
from tests.benchmark.tools import (
    LAST_RELEASE,
    Version,
    drain,
    first_frame,
    key,
    megabytes,
    open_game,
    report,
    seat,
)
from tests.support.company import join
from tests.support.drivers import ROOT, TERMJACK, run_json
from tests.support.guests import key_of
from tests.support.setups import audit
from tests.support.shifts import a_run
from tests.support.sshd import Host, Sshd, why_no_sshd

GUESTS, PROFILES = 50, 1000
ARRIVING, SECONDS, SPELL = 30, 150, 15
_DROPS_A_KEY = 0.004  # which makes a new login every few seconds


def phase_of(name):
    """Cheaply, since fifty threads share this process, and each one's work delays the others."""
    return json.loads(named_exactly(name).save.read_bytes())["seats"][0]["round"]["phase"]


def next_key(client, name, pressed, random):
    """After a person's pause."""
    drain(client, random.uniform(0.2, 0.8))
    phase = phase_of(name)
    if (pressed, phase) == (" ", "bet"):  # or it would pass for a double tap
        drain(client, 1)
    return {"bet": " ", "insurance": "n"}.get(phase, random.choice("hs"))


def visit(server, name, end):
    """Play at a person's pace until the end. Returns each key's time and delay, and the drops."""
    random, delays, drops = Random(name), [], 0
    time.sleep(random.uniform(0, ARRIVING))
    while time.monotonic() < end:
        client = first_frame(server.connect(name))
        pressed = ""
        while time.monotonic() < end and random.random() > _DROPS_A_KEY:
            pressed = next_key(client, name, pressed, random)
            delays.append((time.monotonic(), key(client, pressed)[0]))
        client.press("s")  # in flight as the link goes
        client.process.send_signal(random.choice([signal.SIGKILL, signal.SIGSTOP]))
        drops += 1
    return delays, drops


def memory(marker):
    """The games' own shares of memory, in megabytes."""
    sizes = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, TypeError):  # it has just ended
            if marker.encode() in (folder / "environ").read_bytes():
                sizes.append(
                    (megabytes(folder.name), megabytes(folder.name, "Pss", "smaps_rollup"))
                )
    return [median(column) for column in zip(*sizes, strict=True)]


def finish_daily(name, twist=False):
    """On each day of the month so far, so that the file is as long as a regular's."""
    results, today = Results(profile(name), TWIST if twist else DAILY), date.today()
    for day in range(1, today.day + 1):
        played = DailyTry(True, [[Move.HIT, Move.STAND]] * 20, cost_cents=0, costs=[0] * 20)
        path, data = results.record(today.replace(day=day), played)
    path.parent.mkdir()
    path.write_bytes(data)


def crowd(keys, with_results=False):
    """A home of 1,000 guests, the first of whom have these fingerprints. Returns their names."""
    names = [f"guest{n}" for n in range(PROFILES)]
    seat(names[0], speed="instant")
    if with_results:
        finish_daily(names[0])
    for name in names[1:]:
        shutil.copytree(profile(names[0]).folder, named_exactly(name).folder)
    members = [Guest(name, [key or key_of(name)], 0) for name, key in zip_longest(names, keys)]
    guest_list.transact(lambda guests: guests.members.extend(members))
    return names


def status():
    """Every save is fresh, and fifty guests have finished today's daily, twist and shift."""
    names = crowd([])
    for name in names[:GUESTS]:
        finish_daily(name)
        finish_daily(name, twist=True)
        a_run(name, tonight=True).give_up()
    seated = [join(name) for name in names[:5]]
    said = run_json("status")
    assert len(said["at_table"]) == len(seated)
    assert [len(leaders) for leaders in said["leaders"].values()] == [GUESTS] * 3

    def beyond_python(version):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "pass"], check=True)
        bare = time.perf_counter() - began
        return version.run("status --profile guest0") - bare

    last = Version(LAST_RELEASE)
    ours, ratio = in_turns(beyond_python, [Version(), last], 31)
    figure = f"{1000 * ours:.0f} ms, {ratio:.2f}x {last.name}"
    report("status, beyond Python's own start", figure, "100 ms", ours < 0.1)


def fingerprint(public_key):
    digest = sha256(b64decode(public_key.split()[1])).digest()
    return "SHA256:" + b64encode(digest).decode().rstrip("=")


def any_key_config(marker, speed="--speed instant"):
    home = f"TERMJACK_HOME={os.environ['TERMJACK_HOME']} PYTHONPATH={ROOT}"
    game = f"{marker} {home} exec {shlex.join(TERMJACK)} --key %f {speed} --idle-timeout 2m"
    any_key = f"""AuthorizedKeysCommand /bin/echo 'restrict,pty,command="{game}"' %t %k"""
    return f"AuthorizedKeysFile none\n{any_key}\nAuthorizedKeysCommandUser nobody"


def beside_sshd():
    """Each server has all fifty for a spell, twice in turn."""
    if reason := why_no_sshd():
        report("host", f"not run: {reason}", met=False)
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        Sshd(Path(folder), any_key_config("", speed="")) as sshd,
        Host(Path(folder)) as host,
        ThreadPoolExecutor(GUESTS) as pool,
    ):
        names = crowd([fingerprint(sshd.new_key(f"guest{n}")) for n in range(GUESTS)])[:GUESTS]
        delays = {sshd: [], host: []}
        for server in (sshd, host) * 2:
            users = names if server is host else ["root"] * GUESTS
            clients = [
                first_frame(server.connect(*each)) for each in zip(names, users, strict=True)
            ]
            end = time.monotonic() + SPELL
            for keys in pool.map(partial(press_until, end), names, clients):
                delays[server] += keys
            for client in clients:
                client.process.kill()
        peak = megabytes(host.process.pid, "VmHWM")
    ours, theirs = (1000 * median(delays[server]) for server in (host, sshd))
    figure = f"median {ours:.1f} ms, {ours / theirs:.2f}x sshd's {theirs:.1f}"
    report(f"key to frame, with {GUESTS} guests", figure, "1.5x", ours <= 1.5 * theirs)
    report("the server's memory", f"{peak:.1f} MB", "80 MB", peak < 80)


def press_until(end, name, client):
    random, delays, pressed = Random(name), [], ""
    while time.monotonic() < end:
        pressed = next_key(client, name, pressed, random)
        delays.append(key(client, pressed)[0])
    return delays


def arrival():
    """The first frame among 1,000 profiles that have all just played, and in a home of two."""
    crowded, small = os.environ["TERMJACK_HOME"], tempfile.mkdtemp(dir=os.environ["TERMJACK_HOME"])
    crowd([], with_results=True)
    shutil.copytree(profile("guest0").folder, Path(small, "profiles/player"))
    shutil.copytree(profile("guest0").folder, Path(small, "profiles/other"))
    shutil.copytree(profile("guest0").folder, named_exactly("player").folder)
    (Path(crowded) / "guests").rename(Path(crowded) / "no-guests")  # which a local login also reads
    times = {crowded: [], small: []}
    for home in [*times] * 101:
        game, took = open_game("player", TERMJACK_HOME=home)
        game.close()
        times[home].append(took)
    ratio = median(many / few for many, few in zip(*times.values(), strict=True))
    report("first frame, 1,000 profiles", f"{ratio:.2f}x a home of two", "1.05x", ratio <= 1.05)


def run():
    if reason := why_no_sshd():
        report("guests", f"not run: {reason}", met=False)
        return
    marker = f"GUEST_OF={os.getpid()}"
    config = any_key_config(marker)
    with (
        tempfile.TemporaryDirectory() as folder,
        Sshd(Path(folder), config) as server,
        ThreadPoolExecutor(GUESTS) as pool,
    ):
        names = crowd([fingerprint(server.new_key(f"guest{n}")) for n in range(GUESTS)])[:GUESTS]
        end = time.monotonic() + SECONDS
        visits = [pool.submit(visit, server, name, end) for name in names]
        time.sleep(SECONDS / 2)
        resident, own = memory(marker)
        results = [visit.result() for visit in visits]
    time.sleep(2)  # for the last games to hear the hang-up
    all_in = end - SECONDS + ARRIVING + 2
    for measure, is_full in (("while they log in", False), (f"with all {GUESTS} there", True)):
        delays = [1000 * s for keys, _ in results for at, s in keys if (at > all_in) == is_full]
        worst = quantiles(delays, n=100)[-1]
        figure = f"median {median(delays):.1f} ms, 99% under {worst:.0f} ms"
        report(f"key to frame, {measure}", figure, "150 ms" * is_full, worst < 150 or not is_full)
    figure = f"{resident:.1f} MB resident, {own:.1f} MB its share"
    report("memory for each guest", figure, "45 MB", resident <= 45)
    types = [entry.type for name in names for entry in audit(name)]
    figure = f"{types.count('round'):,} rounds, {sum(drops for _, drops in results)} drops"
    report("every profile's money adds up", figure, met="edit" not in types)
