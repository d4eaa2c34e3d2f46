"""The rankings, a tab each. One is read in the background, when it is first turned to."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import date
from functools import partial
from typing import NamedTuple

from termjack.errors import Refusal
from termjack.game.browsing import Tabbed
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Header, Page, Text
from termjack.modes.records import boards
from termjack.profile import dates
from termjack.signals import interruptible
from termjack.text.names import Names

_SHIFT, _WEEK = "the shift", "the week"
_STEPS = {_SHIFT: ("day", 1), _WEEK: ("week", 7)}  # between their boards


class _Board(NamedTuple):
    lines: Callable[[Names, int], list[str]]
    offers: Callable[[Game], list[Offer]] = lambda game: []


class Scores(Tabbed):
    tabs = ("the daily", _SHIFT, _WEEK, "net winnings", "the tour", "with friends", "the twist")

    def __init__(self, game: Game, wish: str) -> None:
        """`wish` may name the first tab, and then a date."""
        super().__init__(game)
        first, _, day = wish.partition(" ")
        self._is_chosen = f"the {first}" in self.tabs
        self.tab = self.tabs.index(f"the {first}") if self._is_chosen else 0
        self._day = dates.parse_date(day if self._name in _STEPS and day else "today")
        self._rankings = boards.Rankings(self.profile.practice)
        self._read: dict[tuple[str, date | None], Future[_Board]] = {}
        self._board()
        self._winners = game.worker.for_page(lambda: self._rankings.winners)

    @property
    def _name(self) -> str:
        return self.tabs[self.tab]

    def _board(self) -> "Future[_Board]":
        key = self._name, self._day if self._name in _STEPS else None
        if key not in self._read:
            may_see = self._name == _SHIFT and not self.profile.practice and self._may_see()
            self._read[key] = self.game.worker.for_page(
                partial(self._make, self._name, self._day, may_see)
            )
        return self._read[key]

    def _may_see(self) -> bool:
        try:
            return self.profile.may_see(self._day)
        except (OSError, Refusal):  # a replay will say what is wrong
            return False

    def _make(self, name: str, day: date, may_see: bool) -> _Board:
        rankings = self._rankings
        match name:
            case "the shift":
                night = rankings.shift(day)._replace(has_keys=may_see)
                return _Board(night.lines, night.offers)
            case "the week":
                return _Board(rankings.week(day).lines)
            case "net winnings":
                return _Board(partial(boards.scoreboard, rankings.winnings))
            case "the tour":
                return _Board(partial(boards.tour_board, rankings.tour))
            case "with friends":
                return _Board(partial(boards.friends_board, rankings.friends))
        return _Board((rankings.twist if name == "the twist" else rankings.daily).lines)

    def offers(self) -> list[Offer]:
        board = self._board()
        own = board.result().offers(self.game) if board.done() else []
        if self._name in _STEPS:
            unit, days = _STEPS[self._name]
            own += [
                Offer(
                    "",
                    "-",
                    f"{unit.capitalize()} before",
                    partial(self._go, -days),
                    rank=Rank.MINOR,
                ),
                Offer("", "+", "After", partial(self._go, days), rank=Rank.MINOR, other_keys=["="]),
            ]
        return [*super().offers(), *own]

    def _go(self, days: int, _: str) -> None:
        ordinal = min(self._day.toordinal() + days, dates.today().toordinal())
        self._day = date.fromordinal(max(ordinal, 1))

    def scene(self) -> Page:
        text = Text(self._lines, (self._board().done(), self._winners.done(), self._day))
        return Page(Header("Scores", figure=self._name), text, self.tab, spoken=self._spoken)

    @property
    def _names(self) -> Names:
        return Names(self.profile.name, self._winners.result() if self._winners.done() else ())

    def _lines(self, width: int) -> list[str]:
        if not (board := self._board()).done():
            return ["Reading the scores..."]
        lines = board.result().lines(self._names, width)
        return lines + self._names.legend(lines)

    def _spoken(self, width: int) -> list[str]:
        with interruptible():
            self._winners.result()
        if self._is_chosen:
            return self._lines(width)
        return boards.all_boards(self._rankings, self._names, width)
