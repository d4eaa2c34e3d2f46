"""The others' nights, as they show in the player's own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from datetime import date
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from termjack.game.game import Game
from termjack.profile.boards import Row, day_board, everyone
from termjack.profile.tries import SHIFT, ShiftTry
from termjack.signals import interruptible
from termjack.store.paths import shown_name


class Others(NamedTuple):
    board: Sequence[Row[ShiftTry]] = ()
    graves: Mapping[int, Sequence[str]] = {}  # by hour


def _read(you: str, day: date | None) -> Others:
    if not (you and day):
        return Others()
    board, graves = day_board(everyone(SHIFT, [day]), day), defaultdict(list)
    for name, _, played in board:
        if played.ending.ended_by and name != you:
            graves[played.ending.hours].append(shown_name(name))
    return Others(board, graves)


class Colleagues:
    """They are read in the background. Until that is first done, there seems to be nobody."""

    def __init__(self, game: Game, day: date | None) -> None:
        self._day, self._known = day, Others()
        if (before := _LATEST.get(game)) and before._day == day:
            self._known = before.now
        self._job: Future[Others] = game.worker.for_page(partial(_read, game.profile.name, day))
        _LATEST[game] = self

    @classmethod
    def of(cls, game: Game, day: date | None) -> "Colleagues":
        """As they were last read."""
        latest = _LATEST.get(game)
        return latest if latest and latest._day == day else cls(game, day)

    @property
    def are_read(self) -> bool:
        return self._job.done()

    @property
    def now(self) -> Others:
        return self._job.result() if self.are_read else self._known

    def wait(self) -> None:
        with interruptible():
            self._job.result()


_LATEST = WeakKeyDictionary[Game, Colleagues]()
