"""A file that several processes take turns to change.

The lock only forms a queue, and the write guard gives the safety. So one that is frozen with the
lock is simply passed over, and finds on waking that it can write nothing.
"""

import errno
import fcntl
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from termjack.store.files import make_folder, needing, private
from termjack.store.write_guard import WriteGuard

_PATIENCE, _GLANCE = 0.25, 0.001  # seconds


@contextmanager
def locked(targets: Sequence[Path]) -> Iterator[WriteGuard]:
    """The guard's `replace` raises Displaced if the turn was lost; take another and start again."""
    make_folder(targets[0].parent)
    path = targets[0].with_name("lock")
    lock = private(str(path), os.O_RDWR | os.O_CREAT)
    try:
        with needing("locks", errno.ENOLCK):
            got_it = _wait_for(lock)
        if not got_it:
            path.unlink(missing_ok=True)  # the next comer makes a new one, and need not wait
        guard = WriteGuard(targets)
        try:
            yield guard
        finally:
            guard.leave()
    finally:
        os.close(lock)


def _wait_for(lock: int) -> bool:
    for _ in range(round(_PATIENCE / _GLANCE)):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            time.sleep(_GLANCE)
    return False
