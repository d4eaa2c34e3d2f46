"""Signals that end the game. They take effect only while it waits, so no change is cut in half."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

from termjack.errors import Hangup, Idle

_ENDINGS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)


class _Held:
    number: int | None = None  # of a signal that has yet to take effect
    may_interrupt = False


def _hold(number: int, _: object) -> None:
    _Held.number = number
    if _Held.may_interrupt:
        _interrupt()


def _interrupt() -> None:
    number, _Held.number, _Held.may_interrupt = _Held.number, None, False
    raise KeyboardInterrupt if number == signal.SIGINT else Hangup


@contextmanager
def held() -> Iterator[None]:
    """In this block an ending signal waits for the next `interruptible`, or for the block's end."""
    if current_thread() is not main_thread():  # only that one gets signals
        yield
        return
    heeded = [number for number in _ENDINGS if signal.getsignal(number) != signal.SIG_IGN]
    usual = {number: signal.signal(number, _hold) for number in heeded}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        waiting, _Held.number = _Held.number, None
        if waiting:
            signal.raise_signal(waiting)


@contextmanager
def interruptible() -> Iterator[None]:
    """For a wait in which nothing changes. Ctrl-C raises KeyboardInterrupt, and the rest Hangup."""
    _Held.may_interrupt = True
    try:
        if _Held.number:
            _interrupt()
        yield
    finally:
        _Held.may_interrupt = False


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Raise Idle out of a write that takes this long, as one to a frozen link would."""
    if not seconds or current_thread() is not main_thread():
        yield
        return

    def give_up(*_: object) -> None:
        raise Idle

    usual = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, max(seconds, 1))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
