"""The strategy chart in colour, with the hand in play marked."""

from collections.abc import Mapping

from termjack.coach.chart import CODES, SECTIONS, UPCARDS, Row
from termjack.coach.indices import Index
from termjack.game.coaching import charts
from termjack.game.scene import MarkedChart
from termjack.text.layout import Heading, fold, working
from termjack.tui.draw.pages.sheet import Sheet
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect, Size

Line = Row | str
_GAP = 5  # between two blocks
_TEXT_WIDTH = charts.BLOCK + 3


def chart_sheet(style: Style, room: Size, marked: MarkedChart) -> Sheet:
    hard, soft, pairs = (_block(marked, section) for section in SECTIONS)
    legend = _legend(marked)
    columns: list[list[Line]] = [[*hard, "", *soft, "", *pairs, "", *legend]]
    if room.width >= 2 * charts.BLOCK + _GAP + 2:
        columns = [[*hard, "", *legend], [*soft, "", *pairs]]
    if marked.indices:
        columns[0] += ["", *charts.index_list(marked.indices, _TEXT_WIDTH)]
    indices = charts.index_cells(marked.indices) if marked.indices else {}
    length = max(map(len, columns))

    def draw(frame: Frame, area: Rect, first: int) -> None:
        x = area.centred(len(columns) * (charts.BLOCK + _GAP) - _GAP)
        for column in columns:
            shown = column[first : first + area.height]
            for y, line in enumerate(shown, area.y + max(0, area.height - length) // 2):
                if isinstance(line, Row):
                    _draw_row(frame, style, x, y, line, marked, indices)
                else:
                    frame.put(
                        x, y, line, style.accent if isinstance(line, Heading) else style.quiet
                    )
            if shown and isinstance(shown[0], Row):  # its heading has scrolled off
                header = f" {charts.header(shown[0].section)}"
                frame.put(x - 1, 0, header.ljust(frame.width), style.top_title)
            x += charts.BLOCK + _GAP

    return Sheet(length, draw, _focus(columns, marked.row, room.height))


def _block(marked: MarkedChart, section: str) -> list[Line]:
    rows, here = marked.chart.rows(section, marked.size), marked.row
    if here and here not in rows and (here.section, here.size) == (section, marked.size):
        rows.insert(0, here)  # a total too low to be printed as a rule
    return [Heading(charts.header(section)), *rows] if rows else []


def _legend(marked: MarkedChart) -> list[str]:
    if marked.indices:
        return fold(charts.INDEX_LEGEND, _TEXT_WIDTH)
    if marked.index_progress is not None:
        return [working(marked.index_progress)]
    if not marked.chart.complete:
        return [working(marked.chart.progress)]
    return fold(charts.legend(marked.chart, marked.size, marked.marks), _TEXT_WIDTH)


def _focus(columns: list[list[Line]], row: Row | None, rows: int) -> int:
    """The hand with its section's heading, if both fit, and a line to spare below it."""
    for lines in columns:
        if row and row in lines:
            header, lowest = lines.index(charts.header(row.section)), lines.index(row) - rows + 2
            return max(header, lowest) if len(columns) == 1 else lowest
    return 0


def _draw_row(
    frame: Frame,
    style: Style,
    x: int,
    y: int,
    row: Row,
    marked: MarkedChart,
    indices: Mapping[tuple[str, str], Index],
) -> None:
    chart, here = marked.chart, row == marked.row
    frame.put(x - 1, y, "►" if here else " ", style.accent)
    x = frame.put(x, y, charts.row_label(row), style.accent if here else style.text)
    for up in UPCARDS:
        text = charts.cell(chart, row, up, marked.marks)
        if up not in chart.columns:
            x = frame.put(x, y, text, style.quiet)
        elif index := indices.get((str(row), up)):
            # Indices leave no gap between cells, so neighbours differ in colour.
            look = style.neutral if UPCARDS.index(up) % 2 else style.accent
            x = frame.put(x, y, charts.index_cell(index), look)
        elif here and up == marked.upcard:
            x = frame.put(x, y, "►" + text[1:], style.neutral)
        elif indices:
            x = frame.put(x, y, text, style.quiet)
        else:
            x = frame.put(x, y, text, style.of_move(CODES[chart.code(row, up)][0]))
