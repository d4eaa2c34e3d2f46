"""Screens to read: the help, statistics, history and scores."""

from collections.abc import Sequence

from termjack import cells
from termjack.coach.chart import Chart
from termjack.engine.rules import Rules
from termjack.game.study import Study
from termjack.tui.draw.bar import Key
from termjack.tui.draw.page import BACK, QUIT, draw_page
from termjack.tui.draw.rail import Rail
from termjack.tui.screens import keymap
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.term.frame import Frame, Rect
from termjack.words import reports
from termjack.words.keys import key_help
from termjack.words.rulebook import edge_sentence, rulebook
from termjack.words.text import Heading, fold, meter

_PAGE_KEYS = {"PageUp": -1, "PageDown": 1, "Space": 1}
_TAB_KEYS = {"Left": -1, "Right": 1, "n": 1}
_WIDEST, _MOST_MARGIN = 100, 6


def working(chart: Chart) -> str:
    return f"Working out the odds {meter(chart.progress, 10)}"


class Page(Screen):
    """Something under a title, which scrolls if need be. A page may have several tabs."""

    title = ""
    tabs: Sequence[str] = ("",)
    tab = 0
    length = 0  # in lines
    top = 0  # the first line that shows

    @property
    def rows(self) -> int:
        return self.stack.size.height - 2

    def scroll_to(self, line: int) -> None:
        self.top = max(0, min(line, self.length - self.rows))

    def draw_surround(self, frame: Frame) -> Rect:
        keys = [BACK]
        if self.length > self.rows:
            keys.append(Key("Space", "More" if self.top + self.rows < self.length else "Top"))
        if len(self.tabs) > 1:
            keys.append(Key("n", "Next"))
        if self.length > self.rows:
            keys.append(Key("j k", "Scroll"))
        note = cells.clip(self.tabs[self.tab], frame.width - len(self.title) - 4)
        return draw_page(frame, self.style, Rail(self.title, figure=note), [*keys, QUIT])

    def press(self, key: str) -> bool:
        if key in (*keymap.BACK, "Enter", "?"):
            self.close()
        elif key in _TAB_KEYS and len(self.tabs) > 1:
            self.tab, self.top = (self.tab + _TAB_KEYS[key]) % len(self.tabs), 0
            self.lay_out()
        elif key == "Space" and self.top + self.rows >= self.length:
            self.scroll_to(0)
        elif key in _PAGE_KEYS:
            self.scroll_to(self.top + _PAGE_KEYS[key] * self.rows)
        elif key in keymap.STEPS:
            self.scroll_to(self.top + keymap.STEPS[key])
        else:
            return False
        return True


class TextPage(Page):
    _lines: Sequence[str] = ()
    _widest = 0

    def lines(self, width: int) -> list[str]:
        raise NotImplementedError

    @property
    def _width(self) -> int:
        return max(20, min(self.stack.size.width - 2, _WIDEST))

    def lay_out(self) -> None:
        self._lines = self.lines(self._width)
        self.length = len(self._lines)
        self._widest = max(map(cells.width, self._lines), default=0)
        self.scroll_to(self.top)

    def draw(self, frame: Frame) -> None:
        style, area = self.style, self.draw_surround(frame)
        x = area.centred(self._widest)
        top = area.y + min(max(0, area.height - self.length + 1) // 2, _MOST_MARGIN)
        for y, line in enumerate(self._lines[self.top : self.top + self.rows], top):
            frame.put(x, y, line, style.accent if isinstance(line, Heading) else style.text)


class Help(TextPage):
    title, is_help = "Keys and rules", True

    def __init__(self, stack: Stack, rules: Rules) -> None:
        super().__init__(stack)
        self._study = Study(self.sitting, rules)
        self._chart = self._study.so_far()

    @property
    def rules(self) -> Rules:
        return self._chart.rules

    def poll(self) -> None:
        if (chart := self._study.so_far()).progress != self._chart.progress:
            self._chart = chart
            self.lay_out()

    def lines(self, width: int) -> list[str]:
        chart, rules = self._chart, self._chart.rules
        self.tabs = [rules.title]
        edge = edge_sentence(chart.house_edge) if chart.complete else working(chart)
        return [
            *key_help(rules, width),
            "",
            *map(Heading, fold(rules.about, width)),
            *rulebook(rules, width),
            *fold(edge, width),
        ]


class Statistics(TextPage):
    title = "Statistics"

    def poll(self) -> None:
        self.tabs = ["all tables", *self.sitting.player.career.tables]
        self.lay_out()  # the coach's figures may come in late

    def lines(self, width: int) -> list[str]:
        table = self.tabs[self.tab] if self.tab else None
        return reports.statistics(reports.periods(self.sitting), table, width)


class History(TextPage):
    title = "History, newest first"

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._entries = list(self.sitting.recent())

    def lines(self, width: int) -> list[str]:
        lines = [line for entry in self._entries for line in reports.entry_lines(entry, width)]
        return lines or [reports.NO_ROUNDS]


class Scores(TextPage):
    title = "Scores"

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._scores = self.sitting.scores()

    def lines(self, width: int) -> list[str]:
        return reports.scoreboard(self._scores, width, self.sitting.profile_name)
