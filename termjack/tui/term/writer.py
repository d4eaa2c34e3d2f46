"""Turns one frame into the next in few bytes, since every byte may cross a slow link."""

from functools import cache, lru_cache
from itertools import groupby
from unicodedata import normalize

from termjack import cells
from termjack.tui.term.capabilities import Capabilities
from termjack.tui.term.frame import BLANK, TAIL, Cell, Frame
from termjack.tui.term.palette import Look, palette
from termjack.words.text import ASCII

Run = tuple[int, int, int]  # a row, and the columns from and to

_PLAIN = Look(None, None, "")
_SHORT_GAP = 4  # cells that are cheaper to write again than to jump


class Writer:
    def __init__(self, caps: Capabilities, unicode: bool, colours: int) -> None:
        self._caps, self._unicode = caps, unicode
        self._looks = palette(colours)
        self._shown: list[list[Cell]] = []
        self._unsure_rows: set[int] = set()
        self._look = _PLAIN
        self._cursor: tuple[int, int] | None = None
        self._change, self._repaint = cache(self._codes), lru_cache(4096)(self._look_if_changed)
        self._jump, self._left, self._right = caps.jump, caps.left, caps.right

    def forget(self) -> None:
        """Assume nothing about what the screen shows."""
        self._shown = []

    def render(self, frame: Frame) -> str:
        out = []
        if len(self._shown) != frame.height or len(self._shown[0]) != frame.width:
            out.append(self._caps.normal + self._caps.clear)
            self._shown = [[BLANK] * frame.width] * frame.height
            self._look, self._cursor = _PLAIN, None
        if not self._caps.fills_corner:
            frame.put(frame.width - 1, frame.height - 1, " ")
        for y in sorted(self._unsure_rows | frame.unsure_rows):
            if 0 <= y < frame.height and self._shown[y] != frame.rows[y]:
                out.append(self._whole_row(y, frame.rows[y]))
                self._shown[y] = frame.rows[y]
        self._unsure_rows = frame.unsure_rows
        changes = self._changes(frame)
        # A change of colour costs more than a jump, so each look is painted in one pass.
        for look in sorted(changes, key=lambda look: look != self._look):
            for y, start, end in changes[look]:
                row = frame.rows[y]
                out += [self._move(start, y, row), self._paint(row[start:end], look)]
                self._cursor = (end, y) if end < frame.width else None
        self._shown = frame.rows
        return "".join(out)

    def _whole_row(self, y: int, row: list[Cell]) -> str:
        """From left to right, so that a character of unexpected width cannot shift the rest."""
        out = []
        self._cursor = None
        spares_corner = y == len(self._shown) - 1 and not self._caps.fills_corner
        for x, (char, role) in enumerate(row[:-1] if spares_corner else row):
            if char == TAIL and self._unicode:
                continue
            if self._cursor is None:
                out.append(self._jump(y, x))
            look = self._looks[role]
            if not cells.is_narrow(char):  # clear its cells first, in case it takes fewer
                out += [self._paint([(" " * cells.width(char), role)], look), self._jump(y, x)]
            out.append(self._paint([(char or "?", role)], look))
            self._cursor = (x + 1, y) if cells.is_narrow(char) else None
        self._cursor = None
        return "".join(out)

    def _changes(self, frame: Frame) -> dict[Look, list[Run]]:
        changes: dict[Look, list[Run]] = {}
        for y, (old, new) in enumerate(zip(self._shown, frame.rows, strict=True)):
            start = 0
            for look, run in groupby(map(self._repaint, old, new) if old != new else ()):
                end = start + len(list(run))
                if look:
                    changes.setdefault(look, []).append((y, start, end))
                start = end
        return changes

    def _look_if_changed(self, was: Cell, cell: Cell) -> Look | None:
        look = self._looks[cell[1]]
        blank = was[0] == cell[0] == " " and _same_paper(self._looks[was[1]], look)
        return None if blank or was == cell else look

    def _fits(self, cell: Cell) -> bool:
        """Whether a cell can be written without a change of look."""
        look = self._looks[cell[1]]
        return look == self._look or (cell[0] == " " and _same_paper(look, self._look))

    def _paint(self, painted: list[Cell], look: Look) -> str:
        codes, text = "", "".join([cell[0] for cell in painted])
        if text.strip() or not _same_paper(look, self._look):
            codes, self._look = self._change(self._look, look), look
        if not self._unicode:
            text = "".join(_in_ascii(cell[0]) for cell in painted)
        return codes + text

    def _move(self, x: int, y: int, row: list[Cell]) -> str:
        if self._cursor == (x, y):
            return ""
        ways = [str(self._jump(y, x))]
        if self._cursor:
            from_x, from_y = self._cursor
            gap = row[from_x:x] if y == from_y and from_x < x else []
            if 0 < len(gap) <= _SHORT_GAP and all(
                " " <= c[0] <= "~" and self._fits(c) for c in gap
            ):
                return "".join(char for char, _ in gap)
            if 0 <= y - from_y <= 2:
                down, way = "\n" * (y - from_y), self._right if x > from_x else self._left
                if x in (0, from_x):
                    ways.append(down + "\r" * (x != from_x))
                elif slide := way(abs(x - from_x)):
                    ways.append(down + slide)
        return min(ways, key=len)

    def _codes(self, old: Look, new: Look) -> str:
        caps, codes = self._caps, []
        dropped = (new.ink is None and old.ink is not None) or (
            new.paper is None and old.paper is not None
        )
        if dropped or old.effect not in ("", new.effect):
            codes, old = [caps.normal], _PLAIN
        if new.effect != old.effect:
            codes.append(getattr(caps, new.effect))
        if new.ink is not None and new.ink != old.ink:
            codes.append(f"\x1b[3{new.ink}m" if new.ink < 8 else f"\x1b[38;5;{new.ink}m")
        if new.paper is not None and new.paper != old.paper:
            codes.append(f"\x1b[4{new.paper}m" if new.paper < 8 else f"\x1b[48;5;{new.paper}m")
        return "".join(codes).replace("m\x1b[", ";").replace("[;", "[0;")  # one sequence for all


def _same_paper(one: Look, other: Look) -> bool:
    return one.paper == other.paper and (one.effect == "reverse") == (other.effect == "reverse")


def _in_ascii(char: str) -> str:
    """A sign's stand-in, a letter without its accent, or else a question mark."""
    if char.isascii():
        return char
    plain = normalize("NFKD", char.translate(ASCII))[0]
    return plain if plain.isascii() else "?"
