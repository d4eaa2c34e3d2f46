"""The pages of records. Whatever is slow fills in as it comes."""

import re
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from datetime import datetime
from functools import partial
from itertools import zip_longest

from termjack.errors import Refusal, quote
from termjack.game.browsing import Tabbed, TextPage
from termjack.game.coaching.review import Mark, Review
from termjack.game.game import Game
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.game.updates import Update
from termjack.modes.records import reports
from termjack.profile.feats import FEATS
from termjack.text.layout import Heading, fold, labelled
from termjack.text.rulebook import title_of

_JUDGED_AT_ONCE = 25  # rounds


class Statistics(Tabbed):
    def __init__(self, game: Game, table: str) -> None:
        super().__init__(game)
        self._tables = [None, *self.profile.player.career.tables]
        self.tabs = ["all tables", *map(title_of, filter(None, self._tables))]
        if table:
            self.tab = self._tab_of(table)
        coached, latest = deepcopy(self.profile.player.coached), list(self.profile.recent())
        self._better = game.worker.for_page(partial(Review(self.rules).better_moves, coached))
        self._accuracy = game.worker.for_page(
            partial(Review(self.rules).accuracy, latest, self.profile.name)
        )

    def _tab_of(self, table: str) -> int:
        for tab, name in enumerate(self._tables):
            if name and table in (name.lower(), self.tabs[tab].lower()):
                return tab
        raise Refusal(f"You have not played at {quote(table)}; type stats for all tables")

    def scene(self) -> Page:
        """The coach's figures may come in late too."""
        coached = repr(self.profile.since_start.coached)
        text = Text(self._lines, (self._better.done(), self._accuracy.done(), coached))
        header = Header("Statistics", figure=self.tabs[self.tab])
        return Page(header, text, self.tab, spoken=self._spoken)

    def _lines(self, width: int) -> list[str]:
        table, better = self._tables[self.tab], self._better.result() if self._better.done() else {}
        accuracy = [Heading("Accuracy"), "Judging your latest rounds...", ""]
        if self._accuracy.done():
            accuracy = reports.accuracy(self._accuracy.result().get(table), width)
        return accuracy + reports.statistics(reports.periods(self.profile), table, width, better)

    def _spoken(self, width: int) -> list[str]:
        self.game.coach.catch_up(seconds=1)
        self._accuracy.result()
        return self._lines(width)


class History(Session):
    """Newest first. Line mode says so many of the latest, oldest first."""

    def __init__(self, game: Game, count: str) -> None:
        super().__init__(game)
        if not re.fullmatch("[0-9]{0,9}", count):
            raise Refusal("Type history and a number of rounds, such as history 30")
        self._entries, self._count = list(self.profile.recent()), int(count or 10)
        self._review = Review(self.rules)
        self._mistakes: list[list[Mark]] = []  # for the first so many entries
        self._job: Future[list[list[Mark]]] | None = None

    def news(self) -> list[Update]:
        if self._job and self._job.done():
            self._mistakes += self._job.result()
            self._job = None
        return super().news()

    def scene(self) -> Page:
        done = len(self._mistakes)
        figure = "judging..." if done < len(self._entries) else "newest first"
        header = Header("History", figure=figure)
        return Page(header, Text(self._lines, done), spoken=self._spoken)

    def _lines(self, width: int) -> list[str]:
        """Each call asks for a few more rounds to be judged, so closing the page stops the work."""
        done = len(self._mistakes)
        if not self._job and (batch := self._entries[done : done + _JUDGED_AT_ONCE]):
            marks = (found for _, found in self._review.marked(batch, self.profile.name))
            self._job = self.game.worker.for_page(lambda: list(marks))
        lines = [
            line
            for entry, found in zip_longest(self._entries, self._mistakes)
            for line in reports.entry_lines(entry, width, found or ())
        ]
        return lines or [reports.NO_ROUNDS]

    def _spoken(self, width: int) -> Iterator[str]:
        entries = self._entries[: self._count]
        for entry, marks in self._review.marked(reversed(entries), self.profile.name):
            yield from reports.entry_lines(entry, width, marks)
        if not entries:
            yield reports.NO_ROUNDS


def feats(game: Game, _: str) -> Session:
    return TextPage(game, "Feats", partial(_feat_lines, game.profile.player.feat_record.feats))


def _feat_lines(earned: Mapping[str, str], width: int) -> list[str]:
    def listing(names: list[str]) -> list[str]:
        items = [(FEATS[name].title, FEATS[name].how + _date(earned.get(name))) for name in names]
        return labelled(items, width) if items else fold("None.", width)

    done = [name for name in FEATS if name in earned]
    return [
        Heading(f"Done: {len(done)} of {len(FEATS)}"),
        *listing(done),
        "",
        Heading("Still to do"),
        *listing([name for name in FEATS if name not in earned]),
    ]


def _date(time: str | None) -> str:
    with suppress(ValueError, OverflowError):
        return f" ({datetime.fromisoformat(time).astimezone().date()})" if time else ""
    return ""
