"""The table's messages, drawn in the rows that are reserved for them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from termjack import cells
from termjack.text.layout import fold
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Look, Rect

Tone = Literal["text", "quiet", "accent", "marked", "neutral", "won", "lost"]  # as in Style
Row = list[tuple[str, Look]]

_TAGS = ("marked", "neutral", "won", "lost")
_WIDEST = 76
_SPARE, _MAY, _MUST = range(3)  # how much a block needs to be shown


class Message(NamedTuple):
    text: str
    tone: Tone = "text"
    asides: Sequence[str] = ()  # shown after the text, in the quiet colour
    optional: bool = False  # left out where the rows are too few
    grand: bool = False  # a taller banner, where it has the rows to itself


class _Block(NamedTuple):
    rows: list[Row]
    need: int


def tone_of(net: int) -> Tone:
    if net == 0:
        return "neutral"
    return "won" if net > 0 else "lost"


def draw_messages(frame: Frame, style: Style, area: Rect, messages: Sequence[Message]) -> int:
    """Required messages that do not fit cover the rows below. Returns how many they cover."""
    blocks = _fitted(style, area, messages)
    shown = [row for block in blocks for row in block.rows]
    first = first_row(area)
    grand = messages and messages[0].grand and len(blocks[0].rows) == 1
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
    return max(0, len(shown) - area.height)


def _taller(style: Style, banner: Row) -> list[Row]:
    """With half a row more above and below it."""
    (text, look), felt = banner[0], style.text.paper
    if not style.pictures or felt is None:
        return [banner]
    edge = "▄" * cells.width(text)
    return [[(edge, Look(look.paper, felt))], banner, [(edge, Look(felt, look.paper))]]


def first_row(area: Rect) -> int:
    return area.y + (area.height - 1) // 2


def _blocks(style: Style, part: Message, width: int) -> list[_Block]:
    """Its rows, and then any for the asides that do not fit beside it."""
    look, pad = getattr(style, part.tone), " " if part.tone in _TAGS else ""
    lines = fold(part.text, width - 2 * len(pad))
    if not lines:
        return []
    widest = max(map(cells.width, lines))
    rows: list[Row] = [
        [(f" {cells.centre(line, widest)} " if pad else line, look)] for line in lines
    ]
    asides, room = list(part.asides), width - widest - 2 * len(pad)
    while asides and (room := room - cells.width(asides[0]) - 2) >= 0:
        rows[-1].append(("  " + asides.pop(0).replace("\xa0", " "), style.quiet))
    rest: list[Row] = [[(line, style.quiet)] for line in fold("  ".join(asides), width)]
    return [_Block(rows, _MAY if part.optional else _MUST), _Block(rest, _SPARE)]


def _fitted(style: Style, area: Rect, messages: Sequence[Message]) -> list[_Block]:
    width = min(area.width, _WIDEST)
    blocks = [block for part in messages for block in _blocks(style, part, width)]
    while sum(len(block.rows) for block in blocks) > area.height:
        least = min(reversed(blocks), key=lambda block: block.need)
        if least.need == _MUST:
            break
        blocks.remove(least)
    return blocks


def rows_needed(style: Style, area: Rect, messages: Sequence[Message]) -> int:
    return sum(len(block.rows) for block in _fitted(style, area, messages))
