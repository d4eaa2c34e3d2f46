"""The strategy chart in colour, with the current hand marked."""

from termjack.coach.chart import CODES, SECTIONS, UPCARDS, Row, heading, row_in_play, sizes
from termjack.coach.indices import Index, Indices
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.coaching.progress import ChartProgress
from termjack.game.coaching.worker import Job
from termjack.text import charts
from termjack.text.layout import Heading, faces, fold
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.screens.pages import Page, working
from termjack.tui.screens.screen import Stack
from termjack.tui.term.frame import Frame

Line = Row | str

_GAP = 5  # between two blocks
_SMALLEST_HAND = 2


class ChartPage(Page):
    """A table's chart, which fills in as its columns are worked out."""

    title = "Strategy"

    def __init__(self, stack: Stack, view: View) -> None:
        super().__init__(stack)
        rules = view.rules
        self._marks: ChartProgress | None = None  # once the chart is complete
        self._columns: list[list[Line]] = []
        self._row: Row | None = None  # of the hand in play
        self._upcard = ""
        if view.on_the_chart:
            self._row = row_in_play(rules, view.hand.cards, view.legal)
            self._upcard = heading(view.dealer[0])
            self.tab = self._row.size - _SMALLEST_HAND
            self.title = f"{faces(view.hand.cards)} against {faces(view.dealer[:1])}"
        self._job = self.game.worker.chart(rules, first=self._upcard)
        self._chart = self._job.so_far
        self._indices: Job[Indices] | None = None  # while they are wanted
        self._index_progress = 0.0
        self._cells: dict[tuple[str, str], Index] = {}
        self._moved = False  # by the player, after which the page no longer follows the hand
        self.tabs = [f"{n} cards" for n in sizes(rules)] if rules.charlie_pays else [rules.title]

    @property
    def rules(self) -> Rules:
        return self._chart.rules

    def own_keys(self) -> list[Key]:
        return [Key("i", "No indices" if self._indices else "Indices")]

    def press(self, key: str) -> bool:
        if key == "i":
            self._indices = None if self._indices else self.game.worker.indices(self.rules)
            self.lay_out()
            return True
        self._moved = True
        return super().press("Enter" if key == "g" else key)

    def poll(self) -> None:
        chart = self._job.so_far
        news = chart.progress != self._chart.progress or (chart.complete and not self._marks)
        self._chart = chart
        if self._indices and self._indices.progress != self._index_progress:
            self.lay_out()
        if news:
            self._marks = ChartProgress(self.profile, chart) if chart.complete else None
            self.lay_out()

    def _show_hand(self) -> None:
        """With its section's heading, if both fit, and a line to spare below it."""
        for lines in self._columns:
            if self._row and self._row in lines:
                header = lines.index(charts.header(self._row.section))
                lowest = lines.index(self._row) - self.rows + 2
                self.scroll_to(max(header, lowest) if len(self._columns) == 1 else lowest)

    def lay_out(self) -> None:
        size = self.tab + _SMALLEST_HAND
        hard, soft, pairs = (self._block(section, size) for section in SECTIONS)
        legend = fold(charts.legend(self._chart, size, self._marks), charts.BLOCK + 3)
        if not self._chart.complete:
            legend = [working(self._chart.progress)]
        listed, self._cells = self._listed_indices(), {}
        if self._indices and self._index_progress < 1:
            legend = [working(self._index_progress)]
        elif self._indices:
            legend = fold(charts.INDEX_LEGEND, charts.BLOCK + 3)
            self._cells = charts.index_cells(self._indices.so_far)
        self._columns = [[*hard, "", *soft, "", *pairs, "", *legend]]
        if self.stack.size.width >= 2 * charts.BLOCK + _GAP + 2:
            self._columns = [[*hard, "", *legend], [*soft, "", *pairs]]
        self._columns[0] += listed
        self.length = max(map(len, self._columns))
        self.scroll_to(self.top)
        if not self._moved:
            self._show_hand()

    def _listed_indices(self) -> list[str]:
        self._index_progress = self._indices.progress if self._indices else 0
        if not self._indices or self._index_progress < 1:
            return []
        return ["", *charts.index_list(self._indices.so_far, charts.BLOCK + 3)]

    def _block(self, section: str, size: int) -> list[Line]:
        rows, here = self._chart.rows(section, size), self._row
        if here and here not in rows and (here.section, here.size) == (section, size):
            rows.insert(0, here)  # a total too low to be printed as a rule
        return [Heading(charts.header(section)), *rows] if rows else []

    def draw(self, frame: Frame) -> None:
        style, area = self.style, self.draw_surround(frame)
        x = area.centred(len(self._columns) * (charts.BLOCK + _GAP) - _GAP)
        top = area.y + max(0, area.height - self.length) // 2
        for column in self._columns:
            shown = column[self.top : self.top + self.rows]
            for y, line in enumerate(shown, top):
                if isinstance(line, Row):
                    self._draw_row(frame, x, y, line)
                else:
                    look = style.accent if isinstance(line, Heading) else style.quiet
                    frame.put(x, y, line, look)
            if shown and isinstance(shown[0], Row):  # its heading has scrolled off
                header = f" {charts.header(shown[0].section)}"
                frame.put(x - 1, 0, header.ljust(frame.width), style.top_title)
            x += charts.BLOCK + _GAP

    def _draw_row(self, frame: Frame, x: int, y: int, row: Row) -> None:
        style, here = self.style, row == self._row
        frame.put(x - 1, y, "►" if here else " ", style.accent)
        x = frame.put(x, y, charts.row_label(row), style.accent if here else style.text)
        for up in UPCARDS:
            text = charts.cell(self._chart, row, up, self._marks)
            if up not in self._chart.columns:
                x = frame.put(x, y, text, style.quiet)
            elif index := self._cells.get((str(row), up)):
                # Indices leave no gap between cells, so neighbours differ in colour.
                look = style.neutral if UPCARDS.index(up) % 2 else style.accent
                x = frame.put(x, y, charts.index_cell(index), look)
            elif here and up == self._upcard:
                x = frame.put(x, y, "►" + text[1:], style.neutral)
            elif self._cells:
                x = frame.put(x, y, text, style.quiet)
            else:
                x = frame.put(x, y, text, style.of_move(CODES[self._chart.code(row, up)][0]))
