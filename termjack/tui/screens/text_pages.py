"""The help, statistics, history, scores and feats. Whatever is slow fills in as it comes."""

from collections.abc import Callable
from concurrent.futures import Future
from copy import deepcopy
from functools import partial
from itertools import zip_longest

from termjack.engine.rules import SHARED, Rules
from termjack.game.boards import Rankings
from termjack.game.coaching.review import Mark, Review
from termjack.text import boards, news, reports
from termjack.text.help import how_to_play, key_help, match_help
from termjack.text.layout import Heading, fold
from termjack.text.rulebook import about, edge_sentence, rulebook, title_of
from termjack.text.shared import ETIQUETTE
from termjack.tui.screens.pages import TextPage, working
from termjack.tui.screens.screen import Stack

_Board = Callable[[int, str], list[str]]  # its lines, for a width and a reader

_READING = ["Reading the scores..."]
_JUDGED_AT_ONCE = 25  # rounds


class Help(TextPage):
    title, is_help = "Help", True

    def __init__(self, stack: Stack, rules: Rules, of_match: bool, own_shoe: str) -> None:
        super().__init__(stack)
        self._rules, self._of_match, self.own_shoe = rules, of_match, own_shoe
        self._job = None if own_shoe else self.game.worker.chart(rules)  # for the house edge
        self.tabs, self._edge = [rules.title], ""

    @property
    def rules(self) -> Rules:
        return self._rules

    def poll(self) -> None:
        if not self._job:
            return
        chart, was = self._job.so_far, self._edge
        self._edge = edge_sentence(chart.house_edge) if chart.complete else working(chart.progress)
        if self._edge != was:
            self.lay_out()

    def lines(self, width: int) -> list[str]:
        rules = self._rules
        game = [Heading("How to play"), *how_to_play(rules, width), "", *key_help(rules, width)]
        table = [
            Heading("This table"),
            *fold(about(rules), width),
            *(fold(ETIQUETTE, width) if rules.name == SHARED else []),
            *rulebook(rules, width, self.own_shoe),
            *fold(self._edge, width),
        ]
        if self._of_match:
            return [Heading("A match"), *match_help(width), "", *game, "", *table]
        return [*table, "", *game] if self.own_shoe else [*game, "", *table]


class Statistics(TextPage):
    title = "Statistics"

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        coached = deepcopy(self.profile.player.coached)
        self._better = self.game.worker.for_page(lambda: Review(self.rules).better_moves(coached))
        latest = self.profile.recent()
        self._accuracy = self.game.worker.for_page(
            partial(Review(self.rules).accuracy, list(latest), self.profile.name)
        )

    def poll(self) -> None:
        self._tables = list(self.profile.player.career.tables)
        self.tabs = ["all tables", *map(title_of, self._tables)]
        self.lay_out()  # the coach's figures may come in late

    def lines(self, width: int) -> list[str]:
        table = self._tables[self.tab - 1] if self.tab else None
        better = self._better.result() if self._better.done() else {}
        accuracy = [Heading("Accuracy"), "Judging your latest rounds...", ""]
        if self._accuracy.done():
            accuracy = reports.accuracy(self._accuracy.result().get(table), width)
        return accuracy + reports.statistics(reports.periods(self.profile), table, width, better)


class History(TextPage):
    title = "History, newest first"

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._entries = list(self.profile.recent())
        self._review = Review(self.rules)
        self._mistakes: list[list[Mark]] = []  # for the first so many entries
        self._job: Future[list[list[Mark]]] | None = None

    def poll(self) -> None:
        """A few rounds at a time, so that the work stops soon after the page is closed."""
        if self._job and not self._job.done():
            return
        if self._job:
            self._mistakes += self._job.result()
            self.lay_out()
        done = len(self._mistakes)
        batch = self._entries[done : done + _JUDGED_AT_ONCE]
        marks = (found for _, found in self._review.marked(batch, self.profile.name))
        self._job = self.game.worker.for_page(lambda: list(marks)) if batch else None
        self.tabs = ["judging..." if batch else ""]

    def lines(self, width: int) -> list[str]:
        judged = zip_longest(self._entries, self._mistakes)
        lines = [
            line
            for entry, found in judged
            for line in reports.entry_lines(entry, width, found or ())
        ]
        return lines or [reports.NO_ROUNDS]


class Scores(TextPage):
    title, tabs = "Scores", ("the daily", "net winnings", "the tour", "with friends", "the twist")

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        rankings = Rankings(self.profile.practice)
        reads: list[Callable[[], _Board]] = [
            lambda: partial(boards.daily_boards, rankings.daily),
            lambda: partial(boards.scoreboard, rankings.winnings),
            lambda: partial(boards.tour_board, rankings.tour),
            lambda: partial(boards.friends_board, rankings.friends),
            lambda: partial(boards.daily_boards, rankings.twist, kind="twist"),
        ]
        self._boards = [self.game.worker.for_page(read) for read in reads]

    def poll(self) -> None:
        if self._lines == _READING:
            self.lay_out()

    def lines(self, width: int) -> list[str]:
        board = self._boards[self.tab]
        return board.result()(width, self.profile.name) if board.done() else _READING


class Feats(TextPage):
    title = "Feats"

    def lines(self, width: int) -> list[str]:
        return news.feats(self.profile.player.story.feats, width)
