"""Screens to read: the help, statistics, history and scores."""

from collections.abc import Sequence

from termjack.game.game import Game
from termjack.tui.draw.bar import Slot, draw_keys
from termjack.tui.screens.screen import BACK, Screen
from termjack.tui.term.frame import Frame
from termjack.words import reports
from termjack.words.keys import key_help
from termjack.words.rulebook import edge_sentence, rulebook
from termjack.words.text import Heading, fold, meter

_LINE_KEYS = {"Up": -1, "k": -1, "Down": 1, "j": 1}
_PAGE_KEYS = {"PageUp": -1, "PageDown": 1, "Space": 1}
_TAB_KEYS = {"Left": -1, "Right": 1, "n": 1}


def draw_title(frame: Frame, title: str, note: str = "") -> None:
    frame.fill(0, 1, "rail")
    frame.put(1, 0, title, "rail-strong")
    frame.right(0, f" {note}", "rail")


def working(game: Game) -> str:
    return f"Working out the odds {meter(game.adviser.progress, 10)}"


class Page(Screen):
    """Lines under a title, which scroll if need be. A page may have several tabs."""

    title = ""
    tabs: Sequence[str] = ("",)
    tab = _top = _rows = _length = 0

    def lines(self, width: int) -> list[str]:
        raise NotImplementedError

    def draw(self, frame: Frame) -> None:
        width = min(frame.width - 2, 110)
        lines = self.lines(width)
        x = max(1, (frame.width - width) // 2)
        top = 2 if len(lines) < frame.height - 2 else 1
        for y, line in enumerate(lines[self.window(frame, len(lines))], top):
            frame.put(x, y, line, "heading" if isinstance(line, Heading) else "plain")

    def window(self, frame: Frame, length: int) -> slice:
        """Draw the title and keys around this many lines, and say which of them show."""
        self._rows, self._length = frame.height - 2, length
        self._top = max(0, min(self._top, length - self._rows))
        draw_title(frame, self.title, self.tabs[self.tab])
        keys = [Slot("", "Enter", "Back")]
        if length > self._rows:
            keys.append(Slot("", "Space", "More" if self._top + self._rows < length else "Top"))
        if len(self.tabs) > 1:
            keys.append(Slot("", "n", "Next"))
        if length > self._rows:
            keys.append(Slot("", "j k", "Scroll"))
        draw_keys(frame, frame.height - 1, keys)
        return slice(self._top, self._top + self._rows)

    def press(self, key: str) -> None:
        if key in (*BACK, "Enter", "?"):
            self.close()
        elif key in _TAB_KEYS:
            self.tab, self._top = (self.tab + _TAB_KEYS[key]) % len(self.tabs), 0
        elif key == "Space" and self._top + self._rows >= self._length:
            self._top = 0
        else:
            self._top += _LINE_KEYS.get(key, 0) + _PAGE_KEYS.get(key, 0) * self._rows


class Help(Page):
    title, is_help = "Keys and rules", True

    def lines(self, width: int) -> list[str]:
        rules = self.stack[-2].rules
        self.tabs, chart = (
            [rules.title[: width - len(self.title) - 1]],
            self.game.adviser.chart(rules),
        )
        edge = edge_sentence(chart.result().house_edge) if chart.done() else working(self.game)
        return [
            *key_help(rules, width),
            "",
            *map(Heading, fold(rules.about, width)),
            *rulebook(rules, width),
            *fold(edge, width),
        ]


class Statistics(Page):
    title = "Statistics"

    def lines(self, width: int) -> list[str]:
        self.tabs = ["all tables", *self.game.player.career.tables]
        table = self.tabs[self.tab] if self.tab else None
        return reports.statistics(reports.periods(self.game), table, width)


class History(Page):
    title = "History, newest first"

    def __init__(self, game: Game, stack: list[Screen]) -> None:
        super().__init__(game, stack)
        self._entries = list(game.recent())
        self._laid_out: dict[int, list[str]] = {}

    def lines(self, width: int) -> list[str]:
        if width not in self._laid_out:
            lines = [line for entry in self._entries for line in reports.entry_lines(entry, width)]
            self._laid_out = {width: lines or [reports.NO_ROUNDS]}
        return self._laid_out[width]


class Scores(Page):
    title = "Scores"

    def __init__(self, game: Game, stack: list[Screen]) -> None:
        super().__init__(game, stack)
        self._scores = game.scores()

    def lines(self, width: int) -> list[str]:
        return reports.scoreboard(self._scores, width, self.game.profile_name)
