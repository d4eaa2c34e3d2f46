"""The one loop. Keys, resizes, timers and the coach's news are all events in it."""

import os
import sys
import time
from contextlib import suppress

from termjack.errors import Idle
from termjack.game.game import Game
from termjack.text.layout import ASCII
from termjack.tui.screens.screen import Leave, TerminalSupport
from termjack.tui.screens.window import Window
from termjack.tui.term.capabilities import Capabilities
from termjack.tui.term.decoder import Decoder
from termjack.tui.term.frame import Frame
from termjack.tui.term.paste import PasteFilter
from termjack.tui.term.terminal import Terminal
from termjack.tui.term.writer import Writer

_SWITCH_SECONDS = 0.0002  # between threads, so that a key does not wait behind the coach


def run(game: Game, unicode: bool | None, idle: float | None) -> None:
    """With no word on `unicode`, a terminal with 256 colours is taken to have it."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    with Terminal() as terminal, suppress(Leave, KeyboardInterrupt):
        game.worker.wake = terminal.wake
        window = Window(game, _support(terminal.caps, unicode), terminal.size, time.monotonic())
        _Loop(terminal, window, idle).run()


def _support(caps: Capabilities, unicode: bool | None) -> TerminalSupport:
    wanted = caps.colours == 256 if unicode is None else unicode
    may_colour = caps.standard and not os.environ.get("NO_COLOR")
    return TerminalSupport(wanted and caps.unicode, caps.colours, may_colour)


class _Loop:
    """Draws, waits for a key or a deadline, and hands either to the window."""

    def __init__(self, terminal: Terminal, window: Window, idle: float | None) -> None:
        self._terminal, self._stack, self._idle = terminal, window.stack, idle
        self._window, self._decoder = window, Decoder(os.environ["TERM"])
        self._writer, self._pastes = Writer(terminal.caps), PasteFilter()
        self._last_key = time.monotonic()

    def run(self) -> None:
        while self._window.in_use:
            self._window.resize(self._terminal.size)
            self._decoder.mouse = self._stack.profile.settings.mouse
            self._terminal.use_mouse(self._decoder.mouse)
            has_early_keys = self._window.asks and self._terminal.has_keys
            if not (self._terminal.backed_up or has_early_keys):  # frames are missed, never keys
                self._draw()
            self._stack.game.worker.release_pages()
            pipe = self._stack.profile.pipe
            typed, stale = self._terminal.wait(self._timeout(), [pipe.fileno()] if pipe else [])
            self._stack.profile.drain_pipe()
            if stale:
                self._writer.forget()
            now = time.monotonic()
            keys = self._pastes.filtered(self._decoder.feed(typed, now), now)
            self._window.advance(now, has_keys=bool(keys))
            if keys:
                self._last_key = now
                self._press(keys)
            elif self._idle and now >= self._last_key + self._idle:
                raise Idle

    def _draw(self) -> None:
        self._window.draw(frame := Frame(*self._window.size))
        self._window.shown = frame
        stand_ins = ASCII if self._stack.deck == "ascii" else None
        bell = "\a" if self._stack.bell_is_due else ""
        self._terminal.write(self._writer.render(frame, stand_ins) + bell)
        self._stack.bell_is_due = False

    def _timeout(self) -> float | None:
        give_up = self._last_key + self._idle if self._idle else None
        deadlines = (self._window.deadline, self._decoder.deadline, give_up)
        due = [deadline for deadline in deadlines if deadline is not None]
        return max(0, min(due) - time.monotonic()) if due else None

    def _press(self, keys: list[str]) -> None:
        for key in keys:
            if key == "Ctrl-Z":
                self._terminal.suspend()
            if key in ("Ctrl-Z", "Ctrl-L"):
                self._writer.forget()
            if self._window.in_use:
                self._window.press(key)
