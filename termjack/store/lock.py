"""The lock on a shared file.

The lock only makes writers queue; the write guard is what keeps the file safe. So a process that
freezes while it holds the lock is passed over, and its writes fail when it wakes.
"""

import errno
import fcntl
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import uniform

from termjack.store.files import make_folder, needing, private
from termjack.store.write_guard import WriteGuard

_TIMEOUT, _POLL = 0.25, 0.001  # seconds


def back_off() -> None:
    time.sleep(uniform(0, 0.01))


@contextmanager
def locked(targets: Sequence[Path]) -> Iterator[WriteGuard]:
    make_folder(targets[0].parent)
    path = targets[0].with_name("lock")
    with open(private(str(path), os.O_RDWR | os.O_CREAT), "rb") as lock:
        with needing("locks", errno.ENOLCK):
            got_it = _wait_for(lock.fileno())
        if not got_it:
            path.unlink(missing_ok=True)  # the next writer makes a new one, and need not wait
        guard = WriteGuard(targets)
        try:
            yield guard
        finally:
            guard.leave()


def _wait_for(lock: int) -> bool:
    deadline = time.monotonic() + _TIMEOUT  # where the clock ticks slowly, a short sleep is long
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            if time.monotonic() >= deadline:
                return False
            time.sleep(_POLL)
