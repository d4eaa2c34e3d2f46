"""The strategy chart in colour, with the current hand marked."""

from termjack.coach.chart import CODES, SECTIONS, UPCARDS, Chart, Row, heading, row_in_play, sizes
from termjack.engine.view import View
from termjack.game.marks import Marks
from termjack.game.study import Study
from termjack.tui.screens.pages import Page, working
from termjack.tui.screens.screen import Stack
from termjack.tui.term.frame import Frame
from termjack.words import charts
from termjack.words.text import fold

_GAP = 5  # between two blocks


class ChartPage(Page):
    title = "Strategy"

    def __init__(self, stack: Stack, view: View) -> None:
        super().__init__(stack)
        rules = view.rules
        self._study = Study(self.sitting, rules)
        self._chart = self._study.so_far()
        self._marks: Marks | None = None  # once the chart is complete
        self._columns: list[list[Row | str]] = []
        self._legend: list[str] = []
        self._here: tuple[Row, str] | None = None
        if view.phase == "play":
            self._here = row_in_play(rules, view.hand.cards, view.legal), heading(view.dealer[0])
            self.tab = self._here[0].size - 2
        self.tabs = (
            [f"{size} cards" for size in sizes(rules)] if rules.charlie_pays else [rules.title]
        )

    def press(self, key: str) -> bool:
        return super().press("Enter" if key == "g" else key)

    def poll(self) -> None:
        self._chart = self._study.so_far()
        if self._chart.complete and not self._marks:
            self._marks = self._study.marks()
            self.lay_out()
            if self._here and len(self._columns) == 1 and self._here[0] in self._columns[0]:
                row, lines = self._here[0], self._columns[0]
                header = lines.index(charts.header(row.section))
                self.scroll_to(max(header, lines.index(row) - self.rows + 2))

    def lay_out(self) -> None:
        if not self._marks:
            return
        chart, size = self._chart, self.tab + 2
        hard, soft, pairs = (self._block(chart, section, size) for section in SECTIONS)
        self._legend = legend = fold(charts.legend(chart, size, self._marks), charts.BLOCK + 3)
        self._columns = [[*hard, "", *soft, "", *pairs, "", *legend]]
        if self.stack.size.width >= 2 * charts.BLOCK + _GAP + 2:
            self._columns = [[*hard, "", *legend], [*soft, "", *pairs]]
        self.length = max(map(len, self._columns))
        self.scroll_to(self.top)

    def draw(self, frame: Frame) -> None:
        self.draw_surround(frame)
        if not self._marks:
            frame.centre(frame.height // 2, working(self._chart))
            return
        chart, columns, legend, length = self._chart, self._columns, self._legend, self.length
        window = slice(self.top, self.top + self.rows)
        x = (frame.width - len(columns) * (charts.BLOCK + _GAP) + _GAP) // 2
        for column in columns:
            for y, line in enumerate(column[window], 1 + max(0, frame.height - 2 - length) // 2):
                if isinstance(line, Row):
                    self._draw_row(frame, x, y, chart, line)
                else:
                    frame.put(x, y, line, "plain" if line in legend else "heading")
            if isinstance(first := column[min(window.start, len(column) - 1)], Row):
                frame.put(x, 0, charts.header(first.section), "rail-strong")  # it has scrolled off
            x += charts.BLOCK + _GAP

    def _block(self, chart: Chart, section: str, size: int) -> list[Row | str]:
        rows = chart.rows(section, size)
        if self._here and self._here[0] not in rows and self._here[0][::2] == (section, size):
            rows.insert(0, self._here[0])  # a total too low to be printed as a rule
        return [charts.header(section), *rows] if rows else []

    def _draw_row(self, frame: Frame, x: int, y: int, chart: Chart, row: Row) -> None:
        here = self._here[1] if self._here and self._here[0] == row else None
        frame.put(x - 1, y, "►" if here else " ", "strong")
        x = frame.put(x, y, charts.row_label(row), "chosen" if here else "plain")
        for index, up in enumerate(UPCARDS):
            role = "here" if up == here else CODES[chart.code(row, up)][0]
            text = charts.cell(chart, row, up, self._marks)
            frame.put(x + charts.CELL * index, y, "►" + text[1:] if up == here else text, role)
