"""A screenful of cells. Screens draw on one, and know nothing of the terminal."""

from typing import NamedTuple

from termjack import cells

Cell = tuple[str, str]  # a character, with any marks on it, and its role in the palette
TAIL = ""  # the second cell of a wide character
BLANK: Cell = (" ", "plain")


class Size(NamedTuple):
    width: int
    height: int


class Frame:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.wide = width >= 76  # enough for the full wording
        self.rows = [[BLANK] * width for _ in range(height)]
        self.unsure_rows: set[int] = set()  # with characters that terminals may measure otherwise

    def put(self, x: int, y: int, text: str, role: str = "plain") -> int:
        """Write what fits, and return the column after it."""
        if cells.is_narrow(text):
            new = [(char, role) for char in text]
        else:
            new = [(c, role) for char, size in cells.clusters(text) for c in (char, TAIL)[:size]]
            self.unsure_rows.add(y)
        if 0 <= y < self.height and x < self.width:
            shown = new[max(0, -x) : self.width - x]
            self.rows[y][max(0, x) : max(0, x) + len(shown)] = shown
            if y in self.unsure_rows:
                self._blank_halves(self.rows[y])
        return x + len(new)

    @staticmethod
    def _blank_halves(row: list[Cell]) -> None:
        """Clear what is left of any wide character that was cut in two."""
        for x, (char, role) in enumerate(row):
            follows_wide = x > 0 and cells.width(row[x - 1][0]) == 2
            has_tail = x + 1 < len(row) and row[x + 1][0] == TAIL
            if (char == TAIL and not follows_wide) or (cells.width(char) == 2 and not has_tail):
                row[x] = (" ", role)

    def centre(self, y: int, text: str, role: str = "plain") -> None:
        self.put((self.width - cells.width(text)) // 2, y, text, role)

    def right(self, y: int, text: str, role: str = "plain") -> None:
        self.put(self.width - 1 - cells.width(text), y, text, role)

    def fill(self, top: int, bottom: int, role: str) -> None:
        for y in range(top, bottom):
            self.rows[y] = [(" ", role)] * self.width


def fitting(width: int, *choices: str) -> str:
    """The first wording that fits, or else the last."""
    return next((choice for choice in choices if cells.width(choice) <= width), choices[-1])
