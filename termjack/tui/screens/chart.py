"""The strategy chart in colour, with the current hand marked."""

from termjack.coach.chart import CODES, SECTIONS, UPCARDS, Chart, Row, heading, row_in_play, sizes
from termjack.game.drills import Marks
from termjack.game.game import Game
from termjack.tui.screens.pages import Page, working
from termjack.tui.screens.screen import Screen
from termjack.tui.term.frame import Frame
from termjack.words import charts
from termjack.words.text import fold

_GAP = 5  # between two blocks


class ChartPage(Page):
    title = "Strategy"

    def __init__(self, game: Game, stack: list[Screen]) -> None:
        super().__init__(game, stack)
        view, rules = game.view(), game.rules
        self._job = game.adviser.chart(rules)
        self._marks: Marks | None = None
        self._here: tuple[Row, str] | None = None
        if view.phase == "play":
            self._here = row_in_play(rules, view.hand.cards, view.legal), heading(view.dealer[0])
            self.tab = self._here[0].size - 2
        self.tabs = (
            [f"{size} cards" for size in sizes(rules)] if rules.charlie_pays else [rules.title]
        )

    def press(self, key: str) -> None:
        super().press("Enter" if key == "g" else key)

    def draw(self, frame: Frame) -> None:
        if not self._job.done():
            self.window(frame, 0)
            frame.centre(frame.height // 2, working(self.game))
            return
        chart, size = self._job.result(), self.tab + 2
        arriving, self._marks = self._marks is None, self._marks or Marks(self.game, chart)
        hard, soft, pairs = (self._block(chart, section, size) for section in SECTIONS)
        legend = fold(charts.legend(chart, size, self._marks), charts.BLOCK + 3)
        columns = [[*hard, "", *soft, "", *pairs, "", *legend]]
        if frame.width >= 2 * charts.BLOCK + _GAP + 2:
            columns = [[*hard, "", *legend], [*soft, "", *pairs]]
        if arriving and self._here and len(columns) == 1 and self._here[0] in columns[0]:
            row, top = self._here[0], columns[0].index(charts.header(self._here[0].section))
            self._top = max(top, columns[0].index(row) - frame.height + 4)
        window = self.window(frame, length := max(map(len, columns)))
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
