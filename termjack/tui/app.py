"""The one loop. Keys, resizes, timers and the coach's news are all events in it."""

import os
import sys
import time
from contextlib import suppress
from datetime import date

from termjack.errors import Idle
from termjack.game.old_game import Game
from termjack.modes.drills.exercises import Exercise
from termjack.text.layout import ASCII
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.old_window import Window
from termjack.tui.screens.places import Go, Place, ToDaily, ToDrill, ToMatch
from termjack.tui.screens.routes import first_places, screen_for
from termjack.tui.screens.screen import Leave, TerminalSupport
from termjack.tui.term.capabilities import Capabilities
from termjack.tui.term.decoder import Decoder
from termjack.tui.term.frame import Frame
from termjack.tui.term.terminal import Terminal
from termjack.tui.term.writer import Writer

_SWITCH_SECONDS = 0.0002  # between threads, so that a key does not wait behind the coach


class FullScreen:
    """The front end that draws the table."""

    def __init__(self, game: Game, unicode: bool | None, idle: float | None) -> None:
        """With no word on `unicode`, a terminal with 256 colours is taken to have it."""
        self._game, self._unicode, self._idle = game, unicode, idle

    def play(self) -> None:
        self._run(*first_places(self._game))

    def drill(self, exercise: Exercise) -> None:
        self._run(ToDrill(exercise))

    def daily(self, day: date | None, twist: bool) -> None:
        self._run(ToDaily(day, twist))

    def match(self, stop: int | None) -> None:
        self._run(Go.TOUR, ToMatch(stop))

    def _run(self, *places: Place) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        with Terminal() as terminal, suppress(Leave, KeyboardInterrupt):
            self._game.worker.wake = terminal.wake
            support = self._support(terminal.caps)
            stack = Stack(self._game, support, terminal.size, time.monotonic(), screen_for)
            for place in places:
                stack.go(place)
            _Loop(terminal, stack, self._idle).run()

    def _support(self, caps: Capabilities) -> TerminalSupport:
        unicode = caps.colours == 256 if self._unicode is None else self._unicode
        may_colour = caps.standard and not os.environ.get("NO_COLOR")
        return TerminalSupport(
            unicode=unicode and caps.unicode, colours=caps.colours, may_colour=may_colour
        )


class _Loop:
    """Draws, waits for a key or a deadline, and hands either to the window."""

    def __init__(self, terminal: Terminal, stack: Stack, idle: float | None) -> None:
        self._terminal, self._stack, self._idle = terminal, stack, idle
        self._window, self._decoder = Window(stack), Decoder(os.environ["TERM"])
        self._writer = Writer(terminal.caps)
        self._last_key = time.monotonic()

    def run(self) -> None:
        while self._window.in_use:
            self._window.resize(self._terminal.size)
            self._decoder.mouse = self._stack.profile.settings.mouse
            self._terminal.use_mouse(self._decoder.mouse)
            if not self._terminal.backed_up:  # a slow link misses frames, and never keys
                self._draw()
            pipe = self._stack.profile.pipe
            typed, stale = self._terminal.wait(self._patience(), [pipe.fileno()] if pipe else [])
            self._stack.profile.drain_pipe()
            if stale:
                self._writer.forget()
            now = time.monotonic()
            self._window.advance(now)
            if keys := self._decoder.feed(typed, now):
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

    def _patience(self) -> float | None:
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
