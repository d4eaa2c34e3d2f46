"""Turns one frame into the next in few bytes, since every byte may cross a slow link.

A change of colour costs more than a jump, so the changed cells are painted in passes, one for each
look. Large backgrounds go first, and run straight through cells that a later pass will paint.
Nothing is erased with a code, because tmux and screen may not erase in the background colour.
"""

from collections import defaultdict
from functools import cache
from itertools import compress
from operator import ne
from unicodedata import normalize

from termjack import cells
from termjack.tui.term.capabilities import Capabilities
from termjack.tui.term.frame import BLANK, PLAIN, TAIL, Cell, Frame, Look

Place = tuple[int, int]  # a row and a column

_SHORT_GAP = 3  # cells that are cheaper to write over than to jump
_SHORT_DROP = 3  # rows that are cheaper to feed than to jump


class Writer:
    """Remembers what the screen shows, the cursor and the colours, to send only the changes."""

    def __init__(self, caps: Capabilities) -> None:
        self._caps = caps
        self._stand_ins: dict[int, int] | None = None
        self._shown: list[list[Cell]] = []
        self._unsure_rows: set[int] = set()
        self._pen = PLAIN
        self._cursor: Place | None = None
        self._change_pen = cache(self._codes)
        self._out: list[str] = []

    def forget(self) -> None:
        """Assume nothing about what the screen shows."""
        self._shown = []

    def render(self, frame: Frame, stand_ins: dict[int, int] | None = None) -> str:
        """The text that updates the screen. `stand_ins` maps signs to ASCII, and forces ASCII."""
        if stand_ins != self._stand_ins:
            self.forget()
        self._stand_ins, self._out = stand_ins, []
        if len(self._shown) != frame.height or len(self._shown[0]) != frame.width:
            self._out.append(self._caps.normal + self._caps.clear)
            self._shown = [[BLANK] * frame.width] * frame.height
            self._pen, self._cursor = PLAIN, None
        if not self._caps.fills_corner:
            frame.put(frame.width - 1, frame.height - 1, " ")
        changed: list[Place] = []
        for y, (old, new) in enumerate(zip(self._shown, frame.rows, strict=True)):
            if old == new:
                continue
            if y in self._unsure_rows or y in frame.unsure_rows:
                self._paint_row(frame, y)
            else:
                unequal = compress(range(frame.width), map(ne, old, new))
                changed += [(y, x) for x in unequal if not _look_alike(old[x], new[x])]
        unpainted = set(changed)
        for look, places in _passes(frame, changed):
            self._paint(frame, look, places, unpainted)
        self._shown, self._unsure_rows = frame.rows, frame.unsure_rows
        return "".join(self._out)

    def _paint(self, frame: Frame, look: Look, places: list[Place], unpainted: set[Place]) -> None:
        for place in places:
            y, x = place
            char = frame.rows[y][x][0]
            if self._cursor != place:
                self._out.append(self._way_to(place, frame.rows[y], unpainted))
            self._write(char, look)
            unpainted.discard(place)
            self._cursor = (y, x + 1) if x + 1 < frame.width else None

    def _paint_row(self, frame: Frame, y: int) -> None:
        """From left to right, so that a character of unexpected width cannot shift the rest."""
        spares_corner = y == frame.height - 1 and not self._caps.fills_corner
        lost = True
        for x, (char, look) in enumerate(frame.rows[y][: -1 if spares_corner else None]):
            if char == TAIL and not self._stand_ins:
                continue
            if lost:
                self._out.append(self._caps.jump(y, x))
            lost = not cells.is_narrow(char)
            if lost:  # clear its cells first, in case it takes fewer
                self._write(" " * cells.width(char), look)
                self._out.append(self._caps.jump(y, x))
            self._write(char or "?", look)
        self._cursor = None

    def _write(self, char: str, look: Look) -> None:
        if look != self._pen and (char != " " or _ground(look) != _ground(self._pen)):
            self._out.append(self._change_pen(self._pen, look))
            self._pen = look
        if self._stand_ins and not char.isascii():
            char = normalize("NFD", char.translate(self._stand_ins))[0]  # without any accent
            char = char if char.isascii() else "?"
        self._out.append(char)

    def _way_to(self, place: Place, row: list[Cell], unpainted: set[Place]) -> str:
        """The shortest sequence that moves the cursor there."""
        caps, (y, x) = self._caps, place
        if not self._cursor or not 0 <= y - self._cursor[0] <= _SHORT_DROP:
            return caps.jump(y, x)
        from_y, from_x = self._cursor
        ways = [caps.across(x - from_x) if x else caps.row_start]
        if 0 < x - from_x <= _SHORT_GAP:
            gap = [self._filler(row[at], (y, at) in unpainted) for at in range(from_x, x)]
            if all(gap):
                ways.append("".join(gap))
        way = caps.down * (y - from_y) + min(ways, key=len)
        if len(way) <= len(caps.jump(0, 0)):  # no jump is shorter, so spare blessed the work
            return way
        return min(caps.jump(y, x), way, key=len)

    def _filler(self, cell: Cell, unpainted: bool) -> str:
        """A character that steps over this cell without spoiling it, or "" if there is none."""
        char, look = cell
        if unpainted or (char == " " and _ground(look) == _ground(self._pen)):
            return " "
        return char if look == self._pen and char.isascii() else ""

    def _codes(self, old: Look, new: Look) -> str:
        caps, codes = self._caps, []
        loses_colour = (old.ink is not None and new.ink is None) or (
            old.paper is not None and new.paper is None
        )
        if loses_colour or (old.reverse and not new.reverse) or (old.bold and not new.bold):
            codes, old = [caps.normal], PLAIN
        if new.bold and not old.bold:
            codes.append(caps.bold)
        if new.reverse and not old.reverse:
            codes.append(caps.reverse)
        if new.ink is not None and new.ink != old.ink:
            codes.append(caps.ink(new.ink))
        if new.paper is not None and new.paper != old.paper:
            codes.append(caps.paper(new.paper))
        return "".join(codes).replace("m\x1b[", ";").replace("[;", "[0;")  # one sequence for all


def _ground(look: Look) -> tuple[int | None, bool]:
    """All that shows of a look on a blank cell."""
    return look.ink if look.reverse else look.paper, look.reverse


def _look_alike(old: Cell, new: Cell) -> bool:
    return old[0] == new[0] == " " and _ground(old[1]) == _ground(new[1])


def _passes(frame: Frame, changed: list[Place]) -> list[tuple[Look, list[Place]]]:
    """The changed cells by look, grouped by background. Blanks go with the commonest look."""
    ground: object
    marks: dict[object, dict[Look, list[Place]]] = defaultdict(lambda: defaultdict(list))
    blanks: dict[object, list[Place]] = defaultdict(list)
    last, rows = None, frame.rows
    for place in changed:
        char, look = rows[place[0]][place[1]]
        if look is not last:
            last, ground = look, _ground(look)
        (blanks[ground] if char == " " else marks[ground][look]).append(place)
    passes = []
    for ground in sorted(blanks | marks, key=lambda ground: -len(blanks[ground])):
        inked = sorted(marks[ground].items(), key=lambda item: -len(item[1]))
        if not inked:
            y, x = blanks[ground][0]
            inked = [(frame.rows[y][x][1], [])]
        commonest, places = inked[0]
        passes += [(commonest, sorted(places + blanks[ground])), *inked[1:]]
    return passes
