"""A table's strategy chart, which fills in as its columns are worked out."""

from collections.abc import Iterator

from termjack.coach.chart import Row, heading, row_in_play, sizes
from termjack.engine.rules import Rules
from termjack.game.browsing import Tabbed, step_offer
from termjack.game.chart_progress import ChartProgress
from termjack.game.coaching.charts import chart_lines, index_lines
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Header, MarkedChart, Page
from termjack.game.table import TableSession
from termjack.text.advice import by_the_chart
from termjack.text.layout import faces

_SMALLEST_HAND = 2


class ChartPage(Tabbed):
    """For the hand on the nearest table. `part` may ask for all of it, or for its indices."""

    def __init__(self, game: Game, part: str) -> None:
        super().__init__(game)
        tables = [each for each in game.sessions if isinstance(each, TableSession)]
        self._view = view = (tables[-1] if tables else game.table).view()
        self._part, self._title, self._upcard = part, "Strategy", ""
        self._row: Row | None = None  # of the hand in play
        if view.on_the_chart:
            self._row = row_in_play(view.rules, view.hand.cards, view.legal)
            self._upcard, self.tab = heading(view.dealer[0]), self._row.size - _SMALLEST_HAND
            self._title = f"{faces(view.hand.cards)} against {faces(view.dealer[:1])}"
        self._job = game.worker.chart(view.rules, first=self._upcard)
        self._marks: ChartProgress | None = None  # once the chart is complete
        self._shows_indices = False
        by_size = [f"{size} cards" for size in sizes(view.rules)]
        self.tabs = by_size if view.rules.charlie_pays else [view.rules.title]

    @property
    def rules(self) -> Rules:
        return self._view.rules

    def offers(self) -> list[Offer]:
        label = "No indices" if self._shows_indices else "Indices"
        indices = step_offer([], self._switch_indices)._replace(key="i", label=label)
        closes = step_offer(["g"], lambda: self.game.close(self))
        return [indices._replace(rank=Rank.MAIN), closes, *super().offers()]

    def _switch_indices(self) -> None:
        self._shows_indices = not self._shows_indices

    def scene(self) -> Page:
        chart = self._job.so_far
        if chart.complete and not self._marks:
            self._marks = ChartProgress(self.profile, chart)
        body = MarkedChart(chart, self.tab + _SMALLEST_HAND, self._marks, self._row, self._upcard)
        if self._shows_indices:
            job = self.game.worker.indices(self.rules)
            found = job.so_far if job.progress == 1 else None
            body = body._replace(indices=found, index_progress=job.progress)
        header = Header(self._title, figure=self.tabs[self.tab])
        return Page(header, body, self.tab, spoken=self._spoken)

    def _spoken(self, width: int) -> Iterator[str]:
        if self._part == "indices":
            yield from (job := self.game.worker.indices(self.rules)).awaited()
            yield from index_lines(job.so_far, width)
            return
        yield from self._job.awaited()
        chart = self._job.so_far
        if self._part or not self._row:
            marks = self._marks or ChartProgress(self.profile, chart)
            for size in sizes(self.rules):
                yield from chart_lines(chart, size, width, marks)
        if self._row:
            yield by_the_chart(chart, self._view)
