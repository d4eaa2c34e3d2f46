"""Numbers side by side, with labels for their rows."""

from termjack import cells
from termjack.game.scene import Column, Gauge
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Look, Rect, fitting

_HEADINGS, _NARROWEST, _WIDEST = 6, 4, 14  # columns


def draw_gauge(frame: Frame, style: Style, area: Rect, gauge: Gauge) -> None:
    """Short of rows, it leaves out the first figures. Short of columns, like ones are joined."""
    rows = list(range(len(gauge.headings) - 2))
    rows = rows[max(0, len(rows) + 2 - area.height) :]
    is_narrow = area.width < _HEADINGS + (_NARROWEST + 2) * len(gauge.columns)
    columns = _joined(gauge) if is_narrow and rows else list(gauge.columns)
    step = min(max((area.width - _HEADINGS) // len(columns), _NARROWEST - (not rows)), _WIDEST)
    margin = min(_HEADINGS, area.width + 1 - step * len(columns))
    left = area.centred(margin + step * len(columns) - 1) + margin
    has_headings = margin >= _NARROWEST or not rows
    if has_headings:
        for y, row in enumerate([0, 1, *(2 + at for at in rows)], area.y):
            frame.put(left - margin, y, gauge.headings[row][:margin], style.quiet)
    else:  # they take the place of the counts
        legend = f"▲ {gauge.headings[0]}   ▼ {gauge.headings[2 + rows[0]]}"
        frame.put_centred(area, area.y + 1, legend, style.quiet)
    wordings = [_wordings(columns, row, step - 1) for row in rows]
    for at, column in enumerate(columns):
        place = Rect(left + at * step, area.y, step - 1, area.height)
        label, look = _looks(style, column)
        label_width = min(5 if step > 9 else 3, place.width)
        frame.put_centred(place, area.y, column.label.center(label_width), label)
        if has_headings:
            count = str(column.number or "-")
            frame.put_centred(place, area.y + 1, count, style.quiet if look == style.text else look)
        for y, texts in enumerate(wordings, area.y + 2):
            frame.put_centred(place, y, texts[at], look)


def _looks(style: Style, column: Column) -> tuple[Look, Look]:
    """Of its label, and of its figures."""
    if not column.number:
        return style.lettering, style.lettering
    if column.tone == "won":
        return style.won, style.gain._replace(bold=True)
    return style.black_card, getattr(style, column.tone)


def _joined(gauge: Gauge) -> list[Column]:
    """Without the empty ones. Neighbours with the same last figure become one."""
    joined: list[Column] = []
    for column in (each for each in gauge.columns if each.number):
        last = joined[-1] if joined else None
        if (
            last
            and last.figures
            and (last.figures[-1], last.tone) == (column.figures[-1], column.tone)
        ):
            label = f"{last.label.partition('-')[0]}-{column.label}"
            joined[-1] = Column(
                label, last.number + column.number, [[""], last.figures[-1]], last.tone
            )
        else:
            joined.append(column)
    if any(len(column.label) >= _NARROWEST for column in joined) and len(joined) > 6:
        joined[-1] = joined[-1]._replace(label=joined[-1].label.replace("-10", "+"))
    return joined or list(gauge.columns)


def _wordings(columns: list[Column], row: int, width: int) -> list[str]:
    """If one figure that matters needs its shortest form, all take theirs, and so read alike."""
    forms = [each.figures[row] if each.number and each.figures else [""] for each in columns]
    is_tight = any(
        column.tone != "quiet" and all(cells.width(text) > width for text in texts[:-1] or [""])
        for column, texts in zip(columns, forms, strict=True)
    )
    return [texts[-1] if is_tight else fitting(width, *texts) for texts in forms]
