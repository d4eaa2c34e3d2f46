"""A screenful of cells. Screens draw on one, and know nothing of the terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack import cells


class Look(NamedTuple):
    """A colour is one of the 256, or None for the terminal's own."""

    ink: int | None = None
    paper: int | None = None
    bold: bool = False
    reverse: bool = False


class Size(NamedTuple):
    width: int
    height: int


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past it."""
        return self.y + self.height

    def covers(self, other: "Rect") -> bool:
        across = self.x <= other.x and other.right <= self.right
        return across and self.y <= other.y and other.bottom <= self.bottom

    def centred(self, width: int) -> int:
        """The column at which something this wide starts."""
        return self.x + (self.width - width) // 2


Cell = tuple[str, Look]  # the character may have marks on it
Sprite = Sequence[Sequence[Cell]]
PLAIN = Look()
BLANK: Cell = (" ", PLAIN)
TAIL = ""  # the second cell of a wide character


class Frame:
    """A grid of cells to draw on. Whatever falls outside it is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [[BLANK] * width for _ in range(height)]
        self.unsure_rows: set[int] = set()  # with characters that terminals may measure otherwise
        self.buttons: list[tuple[Rect, str]] = []  # and the key that a click on each is

    def button(self, area: Rect, key: str) -> None:
        self.buttons.append((area, key))

    def key_at(self, x: int, y: int) -> str | None:
        hits = [key for at, key in self.buttons if at.x <= x < at.right and at.y <= y < at.bottom]
        return hits[-1] if hits else None

    def put(self, x: int, y: int, text: str, look: Look = PLAIN) -> int:
        """Write what fits, and return the column after it."""
        if cells.is_narrow(text):
            new = [(char, look) for char in text]
        else:
            new = [(c, look) for char, size in cells.clusters(text) for c in (char, TAIL)[:size]]
            self.unsure_rows.add(y)
        self._set(x, y, new)
        return x + len(new)

    def centre(self, y: int, text: str, look: Look = PLAIN) -> None:
        self.put((self.width - cells.width(text)) // 2, y, text, look)

    def put_centred(self, area: Rect, y: int, text: str, look: Look = PLAIN) -> None:
        self.put(area.centred(cells.width(text)), y, text, look)

    def put_before(self, x: int, y: int, text: str, look: Look = PLAIN) -> int:
        """Write up to a column, and return the one at which the text starts."""
        start = x - cells.width(text)
        self.put(start, y, text, look)
        return start

    def paste(self, x: int, y: int, sprite: Sprite) -> None:
        for down, row in enumerate(sprite):
            self._set(x, y + down, row)

    def fill(self, area: Rect, look: Look) -> None:
        self.buttons = [each for each in self.buttons if not area.covers(each[0])]
        self.paste(area.x, area.y, [[(" ", look)] * area.width] * area.height)

    def _set(self, x: int, y: int, new: Sequence[Cell]) -> None:
        if not (0 <= y < self.height and x < self.width):
            return
        shown, start = new[max(0, -x) : self.width - x], max(0, x)
        self.rows[y][start : start + len(shown)] = shown
        if y in self.unsure_rows:
            _blank_halves(self.rows[y])


def _blank_halves(row: list[Cell]) -> None:
    """Clear what is left of any wide character that was cut in two."""
    for x, (char, look) in enumerate(row):
        if char == TAIL:
            whole = x > 0 and cells.width(row[x - 1][0]) == 2
        else:
            whole = cells.width(char) < 2 or (x + 1 < len(row) and row[x + 1][0] == TAIL)
        if not whole:
            row[x] = (" ", look)


def fitting(width: int, *choices: str) -> str:
    """The first wording that fits, or else the last."""
    return next((choice for choice in choices if cells.width(choice) <= width), choices[-1])
