"""The ways into line mode. Each lasts until the player quits or the input ends."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from termjack.game.old_game import Game
from termjack.line.console import Quit
from termjack.line.old_console import Console
from termjack.line.table import LineTable
from termjack.modes.drills.exercises import Exercise
from termjack.modes.shared.session import Shared

_PARTING_SECONDS = 30  # for the coach, since a script ends its input at once


class LineMode:
    """The front end of sentences and typed words."""

    def __init__(self, game: Game, unicode: bool, idle: float | None) -> None:
        self._game, self._console = game, Console(game, unicode, idle)

    def play(self) -> None:
        game = self._game
        with suppress(Quit, KeyboardInterrupt):
            if game.is_new:  # there is no lobby to choose in
                game.solo.stay()
            while True:
                self._table().converse(match=self._match, tour=self._tour)
        with suppress(KeyboardInterrupt):
            game.coach.catch_up(_PARTING_SECONDS)

    def _table(self) -> LineTable:
        if not isinstance(session := self._game.table, Shared):
            return LineTable(self._console, session)
        from termjack.line.shared import SharedLineTable  # only company pays for this import

        return SharedLineTable(self._console, session)

    def drill(self, exercise: Exercise) -> None:
        from termjack.modes.drills.menu import open_drill

        open_drill(self._game, exercise)
        self._run(self._console.go)

    def daily(self, day: date | None, twist: bool) -> None:
        self._run(lambda: self._console.go("twist" if twist else "daily", str(day or "")))

    def match(self, stop: int | None) -> None:
        self._run(lambda: self._match(str(stop or "")))

    def _match(self, stop: str) -> None:
        self._console.go("match", stop)

    def _tour(self, _: str) -> None:
        self._console.go("tour")

    def _run(self, play: Callable[[], None]) -> None:
        with suppress(Quit, KeyboardInterrupt):
            self._console.confirm_saved()
            play()
