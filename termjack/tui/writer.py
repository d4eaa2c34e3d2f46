"""Turns one frame into the next in few bytes, since every byte may cross a slow link."""

from functools import cache
from typing import Any

from termjack.tui.frame import BLANK, Cell, Frame
from termjack.tui.palette import Look, palette
from termjack.words.text import ASCII

_PLAIN = Look(None, None, "")
_SQUARE = str.maketrans("╭╮╰╯", "┌┐└┘")  # the Linux console's font has no round corners
_SHORT_GAP = 4  # cells that are cheaper to write again than to jump


class Writer:
    def __init__(self, caps: Any, unicode: bool, colour: bool) -> None:
        self._caps, self._unicode = caps, unicode and not caps.kind.startswith("vt")
        self._looks = palette(caps.number_of_colors if colour else 0)
        self._shown: list[list[Cell]] = []
        self._look = _PLAIN
        self._cursor: tuple[int, int] | None = None
        self._change = cache(self._codes)

    def forget(self) -> None:
        """Assume nothing about what the screen shows."""
        self._shown = []

    def render(self, frame: Frame) -> str:
        out = []
        if len(self._shown) != frame.height or len(self._shown[0]) != frame.width:
            out.append(self._caps.normal + self._caps.clear)
            self._shown = [[BLANK] * frame.width] * frame.height
            self._look, self._cursor = _PLAIN, None
        frame.rows[-1][-1] = BLANK  # writing in the last cell scrolls some terminals
        for y, (old, new) in enumerate(zip(self._shown, frame.rows, strict=True)):
            if old != new:
                for x, (was, cell) in enumerate(zip(old, new, strict=True)):
                    if was != cell and not (self._is_blank(was, cell) or self._is_tail(cell)):
                        out += [self._move(x, y, new), self._paint(cell)]
                        after = x + 1 + (x + 1 < frame.width and self._is_tail(new[x + 1]))
                        self._cursor = (after, y) if after < frame.width else None
        self._shown = frame.rows
        return "".join(out)

    def _is_tail(self, cell: Cell) -> bool:
        return not cell[0] and self._unicode

    def _is_blank(self, was: Cell, cell: Cell) -> bool:
        return was[0] == cell[0] == " " and _same_paper(self._looks[was[1]], self._looks[cell[1]])

    def _fits(self, cell: Cell) -> bool:
        """Whether a cell can be written without a change of look."""
        look = self._looks[cell[1]]
        return look == self._look or (cell[0] == " " and _same_paper(look, self._look))

    def _paint(self, cell: Cell) -> str:
        codes, char = "", cell[0]
        if not self._fits(cell):
            codes, self._look = self._change(self._look, self._looks[cell[1]]), self._looks[cell[1]]
        if not self._unicode:
            char = char.translate(ASCII)
            return codes + (char if char and char.isascii() else "?")
        return codes + (char.translate(_SQUARE) if self._caps.kind.startswith("linux") else char)

    def _move(self, x: int, y: int, row: list[Cell]) -> str:
        caps = self._caps
        if self._cursor == (x, y):
            return ""
        ways = [str(caps.move_yx(y, x))]
        if self._cursor:
            from_x, from_y = self._cursor
            gap = row[from_x:x] if y == from_y and from_x < x else []
            if 0 < len(gap) <= _SHORT_GAP and all(
                " " <= c[0] <= "~" and self._fits(c) for c in gap
            ):
                return "".join(char for char, _ in gap)
            if 0 <= y - from_y <= 2:
                down, way = "\n" * (y - from_y), caps.move_right if x > from_x else caps.move_left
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
        if new.ink not in (None, old.ink):
            codes.append(caps.color(new.ink))
        if new.paper not in (None, old.paper):
            codes.append(caps.on_color(new.paper))
        return "".join(codes).replace("m\x1b[", ";").replace("[;", "[0;")  # one sequence for all


def _same_paper(one: Look, other: Look) -> bool:
    return one.paper == other.paper and (one.effect == "reverse") == (other.effect == "reverse")
