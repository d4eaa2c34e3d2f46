"""Where a screen can ask to go. `routes` turns each into a screen, so that none imports another."""

from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.drills.exercises import Exercise


class Go(Enum):
    TABLE = auto()  # whichever the bankroll is at
    SHARED = auto()
    TITLE = auto()
    LOBBY = auto()
    LESSON = auto()
    STATISTICS = auto()
    HISTORY = auto()
    SCORES = auto()
    FEATS = auto()


class ToMenu(NamedTuple):
    view: View


class ToChart(NamedTuple):
    view: View


class ToHelp(NamedTuple):
    rules: Rules


class ToDaily(NamedTuple):
    day: date | None = None


class ToDrill(NamedTuple):
    exercise: Exercise


Place = Go | ToMenu | ToChart | ToHelp | ToDaily | ToDrill
