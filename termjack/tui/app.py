"""The one loop. Keys, resizes, timers and the coach's news are all events in it."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from termjack.errors import Idle
from termjack.game.exercises import Exercise
from termjack.game.sitting import Sitting
from termjack.game.solo import Solo
from termjack.game.updates import Update
from termjack.tui.screens import routes
from termjack.tui.screens.desk import Desk
from termjack.tui.screens.screen import Leave, Stack
from termjack.tui.term.capabilities import Capabilities
from termjack.tui.term.decoder import Decoder
from termjack.tui.term.frame import Frame
from termjack.tui.term.terminal import Terminal
from termjack.tui.term.writer import Writer

_SWITCH_SECONDS = 0.0002  # between threads, so that a key does not wait behind the coach


class FullScreen:
    def __init__(self, sitting: Sitting, unicode: bool | None, idle: float | None) -> None:
        """With no word on `unicode`, a terminal with 256 colours is taken to have it."""
        self._sitting, self._unicode, self._idle = sitting, unicode, idle

    def play(self, solo: Solo, opening: list[Update]) -> None:
        self._run(lambda stack: routes.table(stack, solo, opening))

    def drill(self, exercise: Exercise) -> None:
        self._run(lambda stack: routes.drill(stack, exercise))

    def _run(self, open_first: Callable[[Stack], None]) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        with Terminal() as terminal, suppress(Leave):
            self._sitting.on_news(terminal.wake)
            stack = Stack(self._sitting, terminal.size, time.monotonic())
            open_first(stack)
            self._loop(terminal, Desk(stack))

    def _style(self, caps: Capabilities) -> tuple[bool, int]:
        """Whether to use Unicode, and how many colours."""
        settings = self._sitting.settings
        unicode = caps.colours == 256 if self._unicode is None else self._unicode
        colours = {"256": 256, "8": 8, "none": 0}.get(settings.colours, caps.colours)
        if os.environ.get("NO_COLOR") or not caps.standard:
            colours = 0
        return unicode and caps.unicode and not settings.ascii, colours

    def _loop(self, terminal: Terminal, desk: Desk) -> None:
        style = self._style(terminal.caps)
        writer = Writer(terminal.caps, *style)
        decoder, last_key = Decoder(os.environ["TERM"]), time.monotonic()
        while desk.in_use:
            if style != self._style(terminal.caps):
                style = self._style(terminal.caps)
                writer = Writer(terminal.caps, *style)
            desk.resize(terminal.size)
            desk.draw(frame := Frame(*desk.size))
            terminal.write(writer.render(frame))

            give_up = last_key + self._idle if self._idle else None
            due = [when for when in (desk.deadline, give_up, decoder.deadline) if when is not None]
            typed, stale = terminal.wait(max(0, min(due) - time.monotonic()) if due else None)
            now = time.monotonic()
            desk.advance(now)
            if keys := decoder.feed(typed, now):
                last_key = now
                self._sitting.check_fence()
                for key in keys:
                    if desk.in_use:
                        desk.press(key)
            elif give_up and now >= give_up:
                raise Idle
            if "Ctrl-Z" in keys:
                terminal.suspend()
            if stale or "Ctrl-Z" in keys or "Ctrl-L" in keys:
                writer.forget()
