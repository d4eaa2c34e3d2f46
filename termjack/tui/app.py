"""The one loop. Keys, resizes, timers and the coach's news are all events in it."""

import os
import sys
import time
from contextlib import suppress

from termjack.errors import Failure
from termjack.game.choices import Lesson
from termjack.game.game import Game
from termjack.tui.screens.lobby import Title
from termjack.tui.screens.screen import Leave, Screen
from termjack.tui.screens.table import TableScreen
from termjack.tui.term.decoder import Decoder
from termjack.tui.term.frame import Frame
from termjack.tui.term.terminal import Hangup, Terminal
from termjack.tui.term.writer import Writer
from termjack.words.boss import build_log
from termjack.words.keys import action_for
from termjack.words.text import fold
from termjack.words.typed import Idle

SMALLEST = (40, 12)


class App:
    def __init__(self, game: Game, terminal: Terminal, unicode: bool, idle: float | None) -> None:
        self._game, self._terminal, self._idle = game, terminal, idle
        self._writer = Writer(terminal.caps, unicode, colour=not os.environ.get("NO_COLOR"))
        self._decoder = Decoder()
        self._boss = self._cramped = False
        self.stack: list[Screen] = []

    def run(self) -> None:
        last_key = time.monotonic()
        while self.stack:
            self._draw()
            give_up = last_key + self._idle if self._idle else None
            due = None if self._boss or self._cramped else self.stack[-1].deadline
            soonest = min(filter(None, [due, give_up, self._decoder.deadline]), default=None)
            typed, stale = self._terminal.wait(soonest and max(0, soonest - time.monotonic()))
            now = time.monotonic()
            if stale:
                self._writer.forget()
            if keys := self._decoder.feed(typed, now):
                last_key = now
                self._game.check_fence()
                self._press(keys)
            elif give_up and now >= give_up:
                raise Idle
            elif due and now >= due:
                self.stack[-1].tick()
            self._game.collect()

    def _press(self, keys: list[str]) -> None:
        """Obey the keys of one read. Those that meet an animation only skip it."""
        game, late = self._game, False
        for key in keys:
            if not self.stack:
                return
            screen, action = self.stack[-1], action_for(key, "insurance")
            late = late or screen.busy
            screen.skip()
            if action == "quit" or key == "Ctrl-C":
                raise Failure(game.trouble) if game.trouble else Leave
            if key == "Ctrl-Z":
                self._terminal.suspend()
            if key == "Ctrl-Z" or action == "redraw":
                self._writer.forget()
            elif action == "boss":
                self._boss = not self._boss
            elif self._boss or self._cramped:
                continue
            elif game.trouble:
                if action == "decline":
                    raise Failure(game.trouble)
                if action == "insure":
                    game.trouble = ""
            elif late:
                continue
            elif action == "help" and not screen.is_help:
                from termjack.tui.screens.pages import Help

                Help(game, self.stack).open()
            else:
                screen.press(key)

    def _draw(self) -> None:
        frame = Frame(*self._terminal.size)
        self._cramped = frame.width < SMALLEST[0] or frame.height < SMALLEST[1]
        if self._boss:
            for y, line in enumerate(build_log(frame.height - 1)):
                frame.put(0, y, line)
        elif self._cramped:
            _announce(
                frame, "Window too small.", "It needs {}x{}; your hand is kept.".format(*SMALLEST)
            )
        elif self._game.trouble:
            _announce(
                frame, f"The game {self._game.trouble}.", "", "y  Play on unsaved     n  Quit"
            )
        else:
            self.stack[-1].draw(frame)
        self._terminal.write(self._writer.render(frame))


def _announce(frame: Frame, *paragraphs: str) -> None:
    width = max(1, min(frame.width - 2, 60))
    lines = [line for text in paragraphs for line in fold(text, width) or [""]]
    for y, line in enumerate(lines, max(0, frame.height - len(lines)) // 2):
        frame.centre(y, line, "strong")


def run(game: Game, lesson: Lesson | None, unicode: bool, idle: float | None) -> bool:
    """Play, or drill, full-screen. Returns whether the player left by choice."""
    sys.setswitchinterval(0.0002)  # a key must not wait its turn behind the coach's thread
    try:
        with Terminal() as terminal, suppress(Leave):
            game.wake = terminal.wake
            app = App(game, terminal, unicode, idle)
            if lesson:
                from termjack.tui.screens.drills import drill_screen

                drill_screen(game, app.stack, lesson).open()
            else:
                TableScreen(game, app.stack).open()
                if game.player.presence == "new":
                    Title(game, app.stack).open()
            app.run()
    except Hangup:
        return False
    return True
