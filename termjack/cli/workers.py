"""Sharing work among processes, none of which outlives the command."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import TypeVar

from termjack.errors import Failure

Task = TypeVar("Task")
Result = TypeVar("Result")

_STOPS = {signal.SIGINT, signal.SIGTERM}


def in_order(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Generator[Result, None, None]:
    jobs = min(jobs, len(tasks))
    if jobs == 1:
        yield from map(work, tasks)
        return
    callers_own = set(active_children())
    # Any other way to start a worker runs the caller's script again.
    pool = ProcessPoolExecutor(jobs, get_context("fork"), _become_worker)
    queued: deque[Future[Result]] = deque()  # `pool.map` would queue all the tasks at once
    try:
        for task in tasks:
            with _signals_held():
                queued.append(pool.submit(work, task))
            if len(queued) > jobs:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except BrokenProcessPool:
        raise Failure("a worker was killed, perhaps for memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)
        for worker in set(active_children()) - callers_own:
            worker.kill()  # the pool forgets them if it could not start them all


@contextmanager
def _signals_held() -> Iterator[None]:
    """Block signals during a fork, as a worker has its parent's handlers until it sets its own."""
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends the pool
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
