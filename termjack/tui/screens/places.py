"""Where a screen can ask to go. `routes` turns each into a screen, so that none imports another."""

from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.modes.drills.exercises import Exercise


class Go(Enum):
    TABLE = auto()  # whichever the bankroll is at
    SHARED = auto()
    TITLE = auto()
    LOBBY = auto()
    LESSON = auto()
    TOUR = auto()
    FRIENDS = auto()  # the match at the shared table
    STATISTICS = auto()
    HISTORY = auto()
    SCORES = auto()
    FEATS = auto()
    PAIRING = auto()


class ToMenu(NamedTuple):
    view: View


class ToChart(NamedTuple):
    view: View


class ToHelp(NamedTuple):
    rules: Rules
    of_match: bool = False
    own_shoe: str = ""


class ToDaily(NamedTuple):
    day: date | None = None
    twist: bool = False


class ToCalendar(NamedTuple):
    twist: bool = False


class ToDrill(NamedTuple):
    exercise: Exercise


class ToMatch(NamedTuple):
    stop: int | None = None


Place = Go | ToMenu | ToChart | ToHelp | ToDaily | ToCalendar | ToDrill | ToMatch
