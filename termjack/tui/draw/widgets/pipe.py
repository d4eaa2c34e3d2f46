"""A row of tags as a pipe: in boxes with their texts, or else as names alone."""

from itertools import pairwise
from typing import NamedTuple

from termjack.game.scene import Tag, TagRow
from termjack.text.layout import fold
from termjack.tui.draw.style import WHITE, Basic, Style
from termjack.tui.term.frame import Frame, Look, Rect, fitting

TEXT_ROWS = 3
_NARROWEST, _WIDEST, _ENDS = 14, 28, 6  # columns: of a box, and for the pipe's two ends
_SIGNS = {"adds": "+", "multiplies": "x", "links": "<>", "rule": "!"}
_STARS = {"uncommon": "*", "rare": "**"}


class _Colours(NamedTuple):
    live: int  # behind the name
    idle: int
    text: int
    basic: int


_COLOURS = {
    "adds": _Colours(26, 24, 117, Basic.BLUE),
    "multiplies": _Colours(160, 88, 217, Basic.RED),
    "links": _Colours(92, 54, 183, Basic.MAGENTA),
    "rule": _Colours(28, 22, 151, Basic.GREEN),
}
_BOX, _LIVE_BOX, _OFF = 235, 237, 239


def head_look(style: Style, tag: Tag) -> Look:
    colours = _COLOURS[tag.kind]
    if tag.state == "lit":
        return style.marked._replace(bold=style.colours != 8)  # where bold black is grey
    if style.colours == 256:
        paper = {"live": colours.live, "idle": colours.idle}.get(tag.state, _OFF)
        return Look(WHITE if tag.state == "live" else 252, paper, bold=tag.state == "live")
    if style.colours == 8 and tag.state != "off":
        ink = Basic.BLACK if colours.basic == Basic.GREEN else Basic.WHITE
        return Look(ink, colours.basic, bold=tag.state == "live")
    return style.neutral if tag.state == "live" else style.strong


def body_look(style: Style, tag: Tag) -> Look:
    if style.colours != 256:
        return style.text
    if tag.state in ("live", "lit"):
        return Look(WHITE if tag.state == "lit" else _COLOURS[tag.kind].text, _LIVE_BOX)
    return Look(244 if tag.state == "off" else 250, _BOX)


def name_of(tag: Tag) -> str:
    return tag.name + ("", "²", "³")[tag.version - 1]


def head_of(tag: Tag, width: int) -> str:
    """Its name, and what it does now or else its kind's sign."""
    name, right = name_of(tag), tag.figure or _SIGNS[tag.kind]
    names = (f" {name}{_STARS.get(tag.rarity, '')}", f" {name}", name)
    room = width - len(right) - 1  # an amount that was cut short would be a wrong one
    left = fitting(room, *names)[:room]
    return f"{left} {right}" if len(left) == room else f"{left.ljust(room - 1)} {right} "


def boxes_fit(row: TagRow, width: int) -> bool:
    return row.places * (_NARROWEST + 1) - 1 + _ENDS <= width


def _boxes(row: TagRow, area: Rect) -> list[Rect]:
    gap = 1 if area.width < 110 else 3
    room = area.width - (_ENDS if gap == 1 else 3 * _ENDS)
    width = min((room + gap) // row.places - gap, _WIDEST)
    left = area.centred(row.places * (width + gap) - gap) + (gap == 1)
    return [Rect(left + at * (width + gap), area.y, width, area.height) for at in range(row.places)]


def draw_boxes(frame: Frame, style: Style, area: Rect, row: TagRow) -> None:
    """The totals go in the rows below the area."""
    boxes, is_flowing = _boxes(row, area), any(map(any, row.totals)) or row.result
    pipe = style.accent if is_flowing else style.lettering
    start = frame.put(area.x + (boxes[0].x > area.x + 6), area.y, row.start, style.accent)
    frame.put(start, area.y, "═" * (area.right - start - 2) + "►", pipe)
    for box in boxes[len(row.tags) :]:
        frame.put_centred(box, box.y, " empty ", style.lettering)
    for box, tag in zip(boxes, row.tags, strict=False):
        head = head_look(style, tag)
        has_ground = head.paper != style.text.paper or head.reverse
        text = head_of(tag, box.width)
        frame.put(box.x, box.y, text if has_ground else f"[{head_of(tag, box.width - 2)}]", head)
        lines = fold(tag.text, box.width if box.width < 18 else box.width - 2)
        body, look = box._replace(y=box.y + 1, height=box.height - 1), body_look(style, tag)
        frame.fill(body, look)
        top = body.y + max(body.height - len(lines), 0) // 2
        for y, line in enumerate(lines[: body.height], top):
            frame.put_centred(body, y, line, look)
    if style.colours != 256:  # with no ground of their own, close texts would read as one
        for left, right in pairwise(boxes[: len(row.tags)]):
            for y in range(area.y + 1, area.bottom) if right.x == left.right + 1 else ():
                frame.put(left.right, y, "│", style.lettering)
    for y, totals in enumerate(row.totals, area.bottom):
        for box, total in zip(boxes, totals, strict=False):
            frame.put_before(box.right, y, total, style.accent)
    if row.result:
        frame.put_before(
            boxes[-1].right, area.bottom + len(row.totals), f" {row.result} ", style.won
        )


def draw_names(frame: Frame, style: Style, area: Rect, row: TagRow) -> None:
    """In one row, with any figures under them if there is a second."""
    names = [name_of(tag) + "!" * (tag.state == "off") for tag in row.tags]
    widths = [
        max(len(n), len(tag.figure) * (area.height > 1))
        for n, tag in zip(names, row.tags, strict=True)
    ]
    pad = 2 if sum(widths) + 3 * len(names) <= area.width else 0
    while sum(widths) + len(widths) - 1 > area.width:  # only five of the longest come to this
        widths[widths.index(max(widths))] -= 1
    x = area.centred(sum(widths) + (pad + 1) * len(widths) - 1)
    frame.put(area.x, area.y, "═" * area.width, style.lettering)
    for tag, name, width in zip(row.tags, names, widths, strict=True):
        frame.put(x, area.y, name[:width].center(width + pad), head_look(style, tag))
        if area.height > 1:
            figure = fitting(width, tag.figure, "")
            frame.put(x, area.y + 1, figure.center(width + pad), style.accent)
        x += width + pad + 1


def draw_totals(frame: Frame, style: Style, area: Rect, row: TagRow) -> None:
    """Where there are no boxes to put them under, a line has each way through."""
    for y, totals in enumerate(row.totals, area.y):
        steps = [row.start, *filter(None, totals)]
        lengths = (" ► ".join(steps[first:]) for first in range(len(steps)))
        frame.put_centred(area, y, fitting(area.width, *lengths), style.accent)
    if row.result:
        frame.put_centred(area, area.y + len(row.totals), f" {row.result} ", style.won)
