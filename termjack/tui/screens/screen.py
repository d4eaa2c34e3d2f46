"""What every screen has in common."""

from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.tui.term.frame import Frame

BACK = ("Esc", "Backspace", "Tab")


def pick(key: str, at: int, count: int) -> int | None:
    """Where a key moves the choice in a numbered list, or None if it is no such key."""
    moves = {"Up": at - 1, "k": at - 1, "Down": at + 1, "j": at + 1}
    moves |= {str(index + 1): index for index in range(count)}
    return moves[key] % count if key in moves else None


class Leave(Exception):
    """The player is leaving the game."""


class Screen:
    """One of a stack, of which the top one has the keys and the display."""

    deadline: float | None = None  # when tick is due, by time.monotonic
    is_help = False
    busy = False  # animating: a key skips to the end, and does nothing else

    def __init__(self, game: Game, stack: list["Screen"]) -> None:
        self.game, self.stack = game, stack

    @property
    def rules(self) -> Rules:
        """Those that the help should explain."""
        return self.game.rules

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        pass

    def skip(self) -> None:
        pass

    def open(self) -> None:
        self.stack.append(self)

    def close(self) -> None:
        self.stack.remove(self)
