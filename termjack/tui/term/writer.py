"""Turns one frame into the next in few bytes, since every byte may cross a slow link."""

from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from termjack.tui.term.frame import BLANK, TAIL, Cell, Frame
from termjack.tui.term.palette import Look, palette
from termjack.words.text import ASCII

Run = tuple[int, int, int]  # a row, and the columns from and to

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
        self._change, self._repaint = cache(self._codes), lru_cache(4096)(self._look_if_changed)
        self._jump, self._left, self._right = caps.move_yx, caps.move_left, caps.move_right
        if (self._jump(1, 2), self._left(3), self._right(4)) == ("\x1b[2;3H", "\x1b[3D", "\x1b[4C"):
            # blessed takes a while over each move, and nearly every terminal has the standard ones.
            self._jump = lambda y, x: f"\x1b[{y + 1};{x + 1}H"
            self._left, self._right = "\x1b[{}D".format, "\x1b[{}C".format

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
        changes = self._changes(frame)
        # A change of colour costs more than a jump, so each look is painted in one pass.
        for look in sorted(changes, key=lambda look: look != self._look):
            for y, start, end in changes[look]:
                row = frame.rows[y]
                out += [self._move(start, y, row), self._paint(row[start:end], look)]
                sure = end < frame.width and TAIL not in (row[start][0], row[end][0])
                self._cursor = (end, y) if sure else None
        self._shown = frame.rows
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

    def _paint(self, cells: list[Cell], look: Look) -> str:
        codes, text = "", "".join([cell[0] for cell in cells])
        if text.strip() or not _same_paper(look, self._look):
            codes, self._look = self._change(self._look, look), look
        if not self._unicode:
            text = text.translate(ASCII).encode("ascii", "replace").decode()
        text = text.translate(_SQUARE) if self._caps.kind.startswith("linux") else text
        return codes + text.replace(TAIL, "")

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
        if new.ink not in (None, old.ink):
            codes.append(caps.color(new.ink))
        if new.paper not in (None, old.paper):
            codes.append(caps.on_color(new.paper))
        return "".join(codes).replace("m\x1b[", ";").replace("[;", "[0;")  # one sequence for all


def _same_paper(one: Look, other: Look) -> bool:
    return one.paper == other.paper and (one.effect == "reverse") == (other.effect == "reverse")
