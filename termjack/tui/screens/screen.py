"""What every screen has in common, and the stack that they lie in."""

from termjack.engine.rules import Rules
from termjack.game.sitting import Sitting
from termjack.tui.term.frame import Frame, Size


class Leave(Exception):
    """The player is leaving the game."""


class Stack:
    """The top screen has the keys and the display. All of them have the time and the news."""

    def __init__(self, sitting: Sitting, size: Size, now: float) -> None:
        self.sitting, self.size, self.now = sitting, size, now
        self.screens: list[Screen] = []
        self.remark = ""  # on the last key, if it did nothing
        self.latched = False

    def latch(self) -> None:
        """Have the key that is being obeyed do nothing more until it has been let go."""
        self.latched = True

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)
        screen.poll()
        screen.lay_out()


class Screen:
    """`draw` changes nothing. Every other method may change the screen's own state."""

    deadline: float | None = None  # when `tick` is due, by the stack's clock
    is_help = False
    shows_remark = False  # has its own place for the stack's remark

    def __init__(self, stack: Stack) -> None:
        self.stack, self.sitting = stack, stack.sitting

    @property
    def rules(self) -> Rules:
        """Those that the help should explain."""
        return self.sitting.save.table.rules

    @property
    def busy(self) -> bool:
        """Whether there is an animation to skip."""
        return False

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Whether the key means anything here. Raises Refusal to say why it cannot act."""
        raise NotImplementedError

    def type(self, char: str) -> bool:
        """Whether a character, in the case that it was typed in, is taken as text."""
        return False

    def only_skips(self, key: str) -> bool:
        """Whether this key must do no more than end the animation."""
        return False

    def poll(self) -> None:
        """Take in any news from a session."""

    def lay_out(self) -> None:
        """The window has a new size."""

    def tick(self) -> None:
        """The deadline has come."""

    def skip(self) -> None:
        """End any animation."""

    def close(self) -> None:
        self.stack.screens.remove(self)
