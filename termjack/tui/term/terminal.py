"""The terminal itself: its modes, its signals, and waiting for whatever happens next."""

import os
import select
import signal
import termios
import tty
from collections.abc import Sequence
from contextlib import suppress

from termjack.errors import Hangup
from termjack.signals import interruptible
from termjack.tui.term.capabilities import capabilities
from termjack.tui.term.frame import Size

_REDRAW_SIGNALS = (signal.SIGWINCH, signal.SIGCONT, signal.SIGTSTP)


class Terminal:
    """Holds the terminal in raw mode, as a context manager. Every way out restores it."""

    def __init__(self) -> None:
        self.caps = capabilities(os.environ["TERM"])
        self._modes = termios.tcgetattr(0)
        self._unsent, self._mouse = b"", False
        self._wake_in, self._wake_out = os.pipe()
        os.set_blocking(self._wake_out, False)

    def __enter__(self) -> "Terminal":
        signal.set_wakeup_fd(self._wake_out, warn_on_full_buffer=False)
        for number in _REDRAW_SIGNALS:
            signal.signal(number, lambda *_: None)  # `wait` reads its number from the pipe
        try:
            self._take()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._restore()
        for number in _REDRAW_SIGNALS:
            signal.signal(number, signal.SIG_DFL)

    @property
    def size(self) -> Size:
        try:
            width, height = os.get_terminal_size(1)
        except OSError:
            raise Hangup from None
        return Size(width or 80, height or 24)  # ssh -tt from a pipe says 0x0

    def _take(self) -> None:
        try:
            tty.setraw(0, termios.TCSANOW)  # at once, so that keys typed ahead are kept
        except termios.error:
            raise Hangup from None
        self.write(self.caps.enter + (self.caps.mouse_on if self._mouse else ""))

    def use_mouse(self, wanted: bool) -> None:
        if wanted != self._mouse:
            self._mouse = wanted
            self.write(self.caps.mouse_on if wanted else self.caps.mouse_off)

    def _restore(self) -> None:
        with suppress(OSError):
            if os.tcgetpgrp(0) != os.getpgrp():  # suspended, and the shell has the terminal
                return
        with suppress(Hangup):
            self.write((self.caps.mouse_off if self._mouse else "") + self.caps.leave)
            while self._unsent and select.select([], [1], [], 1)[1]:  # but not for a frozen link
                self.write("")
        self._unsent = b""
        with suppress(termios.error):
            termios.tcflush(0, termios.TCIFLUSH)  # keys meant for the game stay out of the shell
            termios.tcsetattr(0, termios.TCSANOW, self._modes)

    def suspend(self) -> None:
        """Ctrl-Z. With no shell to return to, as for a hosted guest, the system ignores it."""
        self._restore()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        with interruptible():
            os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._take()

    @property
    def backed_up(self) -> bool:
        """Whether the link has yet to take all that was written."""
        return bool(self._unsent)

    @property
    def has_keys(self) -> bool:
        """That have come, and are still to be read."""
        return bool(select.select([0], [], [], 0)[0])

    def write(self, text: str) -> None:
        """This never blocks. `wait` sends whatever is left over."""
        self._unsent += text.encode(errors="replace")
        if not self._unsent:
            return
        try:
            os.set_blocking(1, False)  # only for a moment, since the shell shares the setting
            try:
                self._unsent = self._unsent[os.write(1, self._unsent) :]
            finally:
                os.set_blocking(1, True)
        except BlockingIOError:
            pass
        except OSError:
            raise Hangup from None

    def wake(self) -> None:
        """End a wait, from any thread."""
        with suppress(BlockingIOError):
            os.write(self._wake_out, b"\0")

    def wait(self, timeout: float | None, others: Sequence[int] = ()) -> tuple[bytes, bool]:
        """Wait for a key, a signal or one of `others`. Returns any bytes, and whether to redraw."""
        with interruptible():
            ready, room, _ = select.select(
                [0, self._wake_in, *others], [1] if self._unsent else [], [], timeout
            )
        if room:
            self.write("")
        signals = set(os.read(self._wake_in, 4096)) if self._wake_in in ready else set()
        if signal.SIGTSTP in signals:
            self.suspend()
            return b"", True
        if signal.SIGCONT in signals:
            self._take()
        typed = b""
        if 0 in ready:
            with suppress(OSError):
                typed = os.read(0, 4096)
            if not typed:
                raise Hangup
        return typed, not signals.isdisjoint(_REDRAW_SIGNALS)
