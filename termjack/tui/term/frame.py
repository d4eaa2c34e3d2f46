"""A screenful of cells. Screens draw on one, and know nothing of the terminal."""

import unicodedata
from typing import NamedTuple

Cell = tuple[str, str]  # a character and its role in the palette
TAIL = "\uffff"  # the second cell of a wide character
BLANK: Cell = (" ", "plain")


class Size(NamedTuple):
    width: int
    height: int


def _cells(text: str, role: str) -> list[Cell]:
    cells = []
    for char in text:
        if char < "\u0300" or "\u2500" <= char <= "\u25fc":
            cells.append((char, role))
        elif unicodedata.east_asian_width(char) in "WF":
            cells += [(char, role), (TAIL, role)]
        elif not unicodedata.category(char).startswith("M"):
            cells.append((char, role))
    return cells


class Frame:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.wide = width >= 76  # enough for the full wording
        self.rows = [[BLANK] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, role: str = "plain") -> int:
        """Write what fits, and return the column after it."""
        cells = _cells(text, role)
        if 0 <= y < self.height and x < self.width:
            shown = cells[max(0, -x) : self.width - x]
            self.rows[y][max(0, x) : max(0, x) + len(shown)] = shown
        return x + len(cells)

    def centre(self, y: int, text: str, role: str = "plain") -> None:
        self.put((self.width - len(text)) // 2, y, text, role)

    def right(self, y: int, text: str, role: str = "plain") -> None:
        self.put(self.width - 1 - len(text), y, text, role)

    def fill(self, top: int, bottom: int, role: str) -> None:
        for y in range(top, bottom):
            self.rows[y] = [(" ", role)] * self.width


def fitting(width: int, *choices: str) -> str:
    """The first wording that fits, or else the last."""
    return next((choice for choice in choices if len(choice) <= width), choices[-1])
