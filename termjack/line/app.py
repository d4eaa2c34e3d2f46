"""The ways into line mode. Each lasts until the player quits or the input ends."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from termjack.game.drills.exercises import Exercise
from termjack.game.game import Game
from termjack.game.shared.session import Shared
from termjack.line import set_hands
from termjack.line.console import Console, Quit
from termjack.line.drills import drill
from termjack.line.shared import SharedLineTable
from termjack.line.table import LineTable

_PARTING_SECONDS = 30  # for the coach, since a script ends its input at once


class LineMode:
    def __init__(self, game: Game, unicode: bool, idle: float | None) -> None:
        self._game, self._console = game, Console(game, unicode, idle)

    def play(self) -> None:
        game = self._game
        with suppress(Quit, KeyboardInterrupt):
            if game.is_new:  # there is no lobby to choose in
                game.solo.stay()
            while True:
                if isinstance(game.table, Shared):
                    SharedLineTable(self._console, game.table).converse()
                else:
                    LineTable(self._console, game.table).converse()
        with suppress(KeyboardInterrupt):
            game.coach.catch_up(_PARTING_SECONDS)

    def drill(self, exercise: Exercise) -> None:
        self._run(lambda: drill(self._console, exercise))

    def daily(self, day: date | None) -> None:
        self._run(lambda: set_hands.daily(self._console, day))

    def _run(self, play: Callable[[], None]) -> None:
        with suppress(Quit, KeyboardInterrupt):
            self._console.confirm_saved()
            play()
