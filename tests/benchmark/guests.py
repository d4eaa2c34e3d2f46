"""Thirty guests at once through a real sshd on loopback, with links that drop."""

import os
import shlex
import signal
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.benchmark.tools import drain, first_frame, key, megabytes, report, seat
from tests.support.drivers import TERMJACK
from tests.support.setups import audit, saved
from tests.support.sshd import Sshd, why_no_sshd

GUESTS, SECONDS = 30, 90


def visit(server, name, end):
    """Play at a person's pace until the end. Returns each key's delay, and the drops."""
    random, delays, drops = Random(name), [], 0
    time.sleep(random.uniform(0, 15))
    while time.monotonic() < end:
        client = first_frame(server.connect(name))
        pressed = ""
        while time.monotonic() < end and random.random() > 0.02:
            drain(client, random.uniform(0.2, 0.8))
            phase = saved(name).seat.round.phase
            if (pressed, phase) == (" ", "bet"):  # or it would pass for a double tap
                drain(client, 1)
            pressed = {"bet": " ", "insurance": "n"}.get(phase, random.choice("hs"))
            delays.append(key(client, pressed)[0])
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


def run():
    if reason := why_no_sshd():
        report("guests", f"not run: {reason}", met=False)
        return
    names, marker = [f"guest{n}" for n in range(GUESTS)], f"GUEST_OF={os.getpid()}"
    game = f"{marker} TERMJACK_HOME={os.environ['TERMJACK_HOME']} exec {shlex.join(TERMJACK)}"
    with (
        tempfile.TemporaryDirectory() as folder,
        Sshd(Path(folder), f"AuthorizedKeysFile {folder}/keys") as server,
        ThreadPoolExecutor(GUESTS) as pool,
    ):
        with open(f"{folder}/keys", "w") as keys:
            for name in names:
                seat(name)
                command = f"{game} --profile {name} --speed instant --idle-timeout 2m"
                print(f'restrict,pty,command="{command}" {server.new_key(name)}', file=keys)
        end = time.monotonic() + SECONDS
        visits = [pool.submit(visit, server, name, end) for name in names]
        time.sleep(SECONDS / 2)
        resident, own = memory(marker)
        results = [visit.result() for visit in visits]
    time.sleep(2)  # for the last games to hear the hang-up
    delays = [1000 * delay for delays, _ in results for delay in delays]
    figure = f"median {median(delays):.1f} ms, 99% under {quantiles(delays, n=100)[-1]:.0f} ms"
    report(f"key to frame, {GUESTS} guests", figure)
    report("memory for each guest", f"{resident:.1f} MB resident, {own:.1f} MB its share")
    types = [entry.type for name in names for entry in audit(name)]
    figure = f"{types.count('round'):,} rounds, {sum(drops for _, drops in results)} drops"
    report("every profile's money adds up", figure, met="edit" not in types)
