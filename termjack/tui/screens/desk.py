"""Over all the screens: the keys that always work, and whatever can hide the game."""

from termjack.engine.moves import Move
from termjack.errors import Failure
from termjack.tui.screens import routes
from termjack.tui.screens.keymap import action_for
from termjack.tui.screens.screen import Leave, Stack
from termjack.tui.term.frame import Frame, Size
from termjack.words.boss import build_log
from termjack.words.keys import Action
from termjack.words.text import fold

SMALLEST = Size(width=40, height=12)
_ANNOUNCEMENT_WIDTH = 60


class Desk:
    def __init__(self, stack: Stack) -> None:
        self._stack, self._sitting = stack, stack.sitting
        self._boss = False

    @property
    def in_use(self) -> bool:
        return bool(self._stack.screens)

    @property
    def size(self) -> Size:
        return self._stack.size

    @property
    def deadline(self) -> float | None:
        due = [screen.deadline for screen in self._stack.screens if screen.deadline is not None]
        return min(due, default=None)

    @property
    def _cramped(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    def resize(self, size: Size) -> None:
        if size != self.size:
            self._stack.size = size
            for screen in self._stack.screens:
                screen.lay_out()

    def advance(self, now: float) -> None:
        """Give every screen the time and its news, whether or not it shows."""
        self._stack.now = now
        for screen in list(self._stack.screens):
            while screen.deadline is not None and screen.deadline <= now:
                screen.tick()
            screen.poll()

    def press(self, keys: list[str]) -> None:
        """Obey the keys of one read. Those that meet an animation only skip it."""
        late = False
        for key in keys:
            if self.in_use:
                screen = self._stack.screens[-1]
                late = late or screen.busy
                screen.skip()
                self._press(key, late)

    def _press(self, key: str, late: bool) -> None:
        screen, action = self._stack.screens[-1], action_for(key, "insurance")
        trouble = self._sitting.trouble
        if action is Action.QUIT or key == "Ctrl-C":
            raise Failure(trouble) if trouble else Leave
        if action is Action.BOSS:
            self._boss = not self._boss
        elif self._boss or self._cramped or action is Action.REDRAW or key == "Ctrl-Z":
            return
        elif trouble and action is Move.DECLINE:
            raise Failure(trouble)
        elif trouble and action is Move.INSURE:
            self._sitting.play_unsaved()
        elif trouble or late:
            return
        elif action is Action.HELP and not screen.is_help:
            routes.help_page(self._stack, screen.rules)
        else:
            screen.press(key)

    def draw(self, frame: Frame) -> None:
        if self._boss:
            for y, line in enumerate(build_log(frame.height - 1)):
                frame.put(0, y, line)
        elif self._cramped:
            needs = f"It needs {SMALLEST.width}x{SMALLEST.height}; your hand is kept."
            _announce(frame, "Window too small.", needs)
        elif trouble := self._sitting.trouble:
            _announce(frame, f"The game {trouble}.", "", "y  Play on unsaved     n  Quit")
        else:
            self._stack.screens[-1].draw(frame)


def _announce(frame: Frame, *paragraphs: str) -> None:
    width = max(1, min(frame.width - 2, _ANNOUNCEMENT_WIDTH))
    lines = [line for text in paragraphs for line in fold(text, width) or [""]]
    for y, line in enumerate(lines, max(0, frame.height - len(lines)) // 2):
        frame.centre(y, line, "strong")
