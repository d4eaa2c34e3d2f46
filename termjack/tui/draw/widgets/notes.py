"""The table's notes, drawn in the rows that are reserved for them."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack import cells
from termjack.game.scene import Note
from termjack.text.layout import fold
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Look, Rect

Row = list[tuple[str, Look]]

_TAGS = ("marked", "neutral", "won", "lost")
_WIDEST = 76
_SPARE, _MAY, _MUST = range(3)  # how much a block needs to be shown


class _Block(NamedTuple):
    rows: list[Row]
    need: int
    note: Note
    shorter: Note | None = None


class Drawn(NamedTuple):
    notes: list[Note]  # that there was room for
    spills: bool


def draw_notes(frame: Frame, style: Style, area: Rect, notes: Sequence[Note]) -> Drawn:
    """Required notes that do not fit cover the rows below."""
    blocks = _fitted(style, area, notes)
    shown = [row for block in blocks for row in block.rows]
    first = first_row(area)
    grand = blocks and notes[0].grand and len(blocks[0].rows) == 1
    if grand and len(shown) + 2 <= area.height:
        taller = _taller(style, shown[0])
        first, shown = first - len(taller) // 2, [*taller, *shown[1:]]
    top = min(first, max(area.y, area.bottom - len(shown)))
    for y, row in enumerate(shown, top):
        x = area.centred(sum(cells.width(text) for text, _ in row))
        if y >= area.bottom:
            frame.fill(Rect(0, y, frame.width, 1), style.text)
        for text, look in row:
            x = frame.put(x, y, text, look)
    return Drawn([block.note for block in blocks if block.rows], len(shown) > area.height)


def _taller(style: Style, banner: Row) -> list[Row]:
    """With half a row more above and below it."""
    (text, look), felt = banner[0], style.text.paper
    if not style.pictures or felt is None:
        return [banner]
    edge = "▄" * cells.width(text)
    return [[(edge, Look(look.paper, felt))], banner, [(edge, Look(felt, look.paper))]]


def first_row(area: Rect) -> int:
    return area.y + (area.height - 1) // 2


def _blocks(style: Style, note: Note, width: int) -> list[_Block]:
    """Its rows, and then any for the asides that do not fit beside it."""
    look, pad = getattr(style, note.tone), " " if note.tone in _TAGS else ""
    lines = fold(note.text, width - 2 * len(pad))
    if not lines:
        return []
    widest = max(map(cells.width, lines))
    rows: list[Row] = [
        [(f" {cells.centre(line, widest)} " if pad else line, look)] for line in lines
    ]
    asides, room = list(note.asides), width - widest - 2 * len(pad)
    while asides and (room := room - cells.width(asides[0]) - 2) >= 0:
        rows[-1].append(("  " + asides.pop(0).replace("\xa0", " "), style.quiet))
    rest: list[Row] = [[(line, style.quiet)] for line in fold("  ".join(asides), width)]
    shorter = (
        note._replace(text=note.shorter[0], shorter=note.shorter[1:]) if note.shorter else None
    )
    return [
        _Block(rows, _MAY if note.optional else _MUST, note, shorter),
        _Block(rest, _SPARE, note),
    ]


def _fitted(style: Style, area: Rect, notes: Sequence[Note]) -> list[_Block]:
    """Until they fit, the least needed is reworded or else left out."""
    width = min(area.width, _WIDEST)
    blocks = [block for note in notes for block in _blocks(style, note, width)]
    while sum(len(block.rows) for block in blocks) > area.height:
        may_give = [at for at, block in enumerate(blocks) if block.need < _MUST or block.shorter]
        if not may_give:
            break
        at = min(reversed(may_give), key=lambda at: blocks[at].need)
        shorter = blocks[at].shorter
        blocks[at : at + 1] = _blocks(style, shorter, width)[:1] if shorter else []
    return blocks


def rows_needed(style: Style, area: Rect, notes: Sequence[Note]) -> int:
    return sum(len(block.rows) for block in _fitted(style, area, notes))
