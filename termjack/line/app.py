"""The ways into line mode. Each lasts until the player quits or the input ends."""

from contextlib import suppress
from datetime import date

from termjack.game.drills.exercises import Exercise
from termjack.game.sitting import Sitting
from termjack.game.solo.session import Solo
from termjack.game.updates import Update
from termjack.line import series
from termjack.line.console import Console, Quit
from termjack.line.drills import drill
from termjack.line.shared import SharedLineTable
from termjack.line.table import Joining, LineTable

_PARTING_SECONDS = 30  # for the coach, since a script ends its input at once


class LineMode:
    def __init__(self, sitting: Sitting, unicode: bool, idle: float | None) -> None:
        self._console = Console(sitting, unicode, idle)

    def play(self, solo: Solo, opening: list[Update]) -> None:
        with suppress(Quit, KeyboardInterrupt):
            while True:
                with suppress(Joining):
                    LineTable(self._console, solo).run(opening)
                SharedLineTable(self._console, solo, solo.join()).visit()
                opening = solo.start()
        with suppress(KeyboardInterrupt):
            solo.count_verdicts(_PARTING_SECONDS)

    def drill(self, exercise: Exercise) -> None:
        with suppress(Quit, KeyboardInterrupt):
            self._console.confirm_saved()
            drill(self._console, exercise)

    def daily(self, day: date | None) -> None:
        with suppress(Quit, KeyboardInterrupt):
            self._console.confirm_saved()
            series.daily(self._console, day)
