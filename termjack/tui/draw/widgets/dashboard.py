"""A row of tags and a gauge, each in full or in brief."""

from termjack import cells
from termjack.game.scene import Gauge, Tag, TagRow
from termjack.text.layout import fold
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Look, Rect, Size, fitting

BOX = Size(15, 6)
_HEADINGS, _WIDEST_COLUMN = 8, 7  # columns


def _look(style: Style, tag: Tag) -> Look:
    return {"live": style.accent, "lit": style.marked}.get(tag.state, style.quiet)


def boxes_fit(row: TagRow, width: int) -> bool:
    return row.places * (BOX.width + 1) - 1 <= width


def draw_boxes(frame: Frame, style: Style, y: int, row: TagRow) -> None:
    """Each tag with its text, joined from left to right."""
    left, inside = (frame.width - row.places * (BOX.width + 1) + 1) // 2, BOX.width - 2
    for at in range(row.places):
        box = Rect(left + at * (BOX.width + 1), y, *BOX)
        if at >= len(row.tags):
            draw_edge(frame, box, style.lettering)
            continue
        tag = row.tags[at]
        look = _look(style, tag)
        edge = style.accent if tag.state == "lit" else look
        draw_edge(frame, box, edge)
        if at:
            frame.put(box.x - 1, y + BOX.height // 2 - 1, "►", edge)
        frame.put_centred(box, y, f" {tag.name} ", style.strong if tag.state == "idle" else look)
        text = {"lit": style.marked, "live": style.text}.get(tag.state, style.quiet)
        for down, line in enumerate([*fold(tag.text, inside), *[""] * 3][: BOX.height - 2], 1):
            frame.put(box.x + 1, y + down, cells.centre(line, inside), text)
        if tag.figure:
            figure = {"off": style.lost, "idle": style.neutral}.get(tag.state, style.marked)
            frame.put_centred(box, box.bottom - 1, f" {cells.clip(tag.figure, inside)} ", figure)


def draw_edge(frame: Frame, box: Rect, look: Look) -> None:
    frame.put(box.x, box.y, f"┌{'─' * (box.width - 2)}┐", look)
    for y in range(box.y + 1, box.bottom - 1):
        frame.put(box.x, y, "│", look)
        frame.put(box.right - 1, y, "│", look)
    frame.put(box.x, box.bottom - 1, f"└{'─' * (box.width - 2)}┘", look)


def draw_names(frame: Frame, style: Style, area: Rect, row: TagRow) -> None:
    """In one row, with the figures under them if there is a second."""
    step = min((area.width + 1) // row.places, BOX.width)
    left = area.centred(step * row.places - 1)
    for at in range(row.places):
        x, tag = left + at * step, row.tags[at] if at < len(row.tags) else Tag(".", "")
        frame.put(x - 1, area.y, "|" if at else "", style.quiet)
        for y, text in enumerate([tag.name, tag.figure][: area.height], area.y):
            shown = cells.centre(cells.clip(text, step - 1), step - 1)
            frame.put(x, y, shown, _look(style, tag))


def draw_gauge(frame: Frame, style: Style, area: Rect, gauge: Gauge) -> None:
    """Short of rows, it leaves out the first figures. Short of columns, it has no headings."""
    count = len(gauge.columns)
    headings = _HEADINGS if area.width >= _HEADINGS + 6 * count else 0
    step = min((area.width - headings) // count, _WIDEST_COLUMN)
    left = area.centred(headings + step * count) + headings
    figures = list(range(len(gauge.headings) - 2))
    figures = figures[max(0, len(figures) + 2 - area.height) :]
    for y, row in enumerate([0, 1, *(2 + at for at in figures)] if headings else [], area.y):
        frame.put(left - headings, y, gauge.headings[row], style.quiet)
    wordings = [_wordings(gauge, row, step - 1) for row in figures]
    for at, column in enumerate(gauge.columns):
        place = Rect(left + at * step, area.y, step - 1, area.height)
        tones = {"won": style.accent, "lost": style.loss, "quiet": style.quiet}
        look = tones.get(column.tone, style.text) if column.number else style.lettering
        label = style.black_card if column.number else style.lettering
        frame.put_centred(place, area.y, column.label.center(3), label)
        frame.put_centred(place, area.y + 1, str(column.number or "-").center(3), look)
        for y, texts in enumerate(wordings, area.y + 2):
            frame.put_centred(place, y, texts[at], look)


def _wordings(gauge: Gauge, row: int, width: int) -> list[str]:
    """If one figure that matters needs its shortest form, all take theirs, and so read alike."""
    forms = [each.figures[row] if each.number and each.figures else [""] for each in gauge.columns]
    is_tight = any(
        column.tone != "quiet" and all(cells.width(text) > width for text in texts[:-1] or [""])
        for column, texts in zip(gauge.columns, forms, strict=True)
    )
    return [texts[-1] if is_tight else fitting(width, *texts) for texts in forms]
