"""The other profiles' nights: tonight's ranking, and their graves."""

from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future
from typing import NamedTuple
from weakref import WeakKeyDictionary

from termjack.game.game import Game
from termjack.modes.daily.boards import entrant
from termjack.profile.ranking import ranked
from termjack.profile.scores import Score, scores
from termjack.profile.shifts import Ending, clock
from termjack.signals import interruptible
from termjack.store.paths import shown_name
from termjack.text.layout import fold, grid


class Standing(NamedTuple):
    profile: str
    place: int
    ending: Ending


def tonights_board(everyone: Iterable[Score], date: str) -> list[Standing]:
    tries = [(s.name, s.shifts.tonight) for s in everyone if s.shifts and s.shifts.tonight]
    found = [Standing(name, 0, ending) for name, ending in tries if ending.date == date]
    found.sort(key=lambda row: row.profile)
    order = ranked(found, lambda row: row.ending.rank)
    return [row._replace(place=place) for place, row in order]


def board_lines(board: list[Standing], width: int, you: str) -> list[str]:
    if not board:
        return fold("Nobody has finished tonight's shift yet.", width)
    rows = [[entrant(place, name, you), *_figures(ending)] for name, place, ending in board]
    return grid([["Tonight", "In bed", "Quotas", "Fell to"], *rows], width)


def _figures(ending: Ending) -> list[str]:
    if not ending.ended_by:
        return [clock(ending.minute), str(ending.hours), ""]
    return ["", f"{ending.hours + min(ending.reached, 0.99):.2f}", ending.ended_by]


class Colleagues:
    """Everyone's saves, read in the background. Until that is done, there seems to be nobody."""

    def __init__(self, game: Game) -> None:
        self._you = game.profile.name
        self._job: Future[list[Score]] = game.worker.for_page(
            list if game.profile.practice else scores
        )
        _LATEST[game] = self

    @classmethod
    def of(cls, game: Game) -> "Colleagues":
        """As they were last read."""
        return _LATEST.get(game) or cls(game)

    @property
    def are_read(self) -> bool:
        return self._job.done()

    def wait(self) -> None:
        with interruptible():
            self._job.result()

    def board(self, date: str) -> list[Standing]:
        return tonights_board(self._job.result() if self.are_read else [], date)

    def graves(self, date: str) -> dict[int, list[str]]:
        """By hour: those who fell in that date's shift or, with no date, in their last one."""
        graves = defaultdict(list)
        for score in self._job.result() if self.are_read else []:
            ending = score.shifts and (score.shifts.tonight if date else score.shifts.last)
            if ending and ending.ended_by and date in ("", ending.date) and score.name != self._you:
                graves[ending.hours].append(shown_name(score.name))
        return graves


_LATEST = WeakKeyDictionary[Game, Colleagues]()
