"""Where a screen can ask to go. `routes` turns each into a screen, so that none imports another."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.drills.exercises import Exercise


class Go(Enum):
    TABLE = auto()  # whichever the bankroll is at
    TITLE = auto()
    LOBBY = auto()
    LESSON = auto()
    STATISTICS = auto()
    HISTORY = auto()
    SCORES = auto()
    FEATS = auto()


@dataclass(frozen=True)
class ToMenu:
    view: View


@dataclass(frozen=True)
class ToChart:
    view: View


@dataclass(frozen=True)
class ToHelp:
    rules: Rules


@dataclass(frozen=True)
class ToDaily:
    day: date | None = None


Place = Go | ToMenu | ToChart | ToHelp | ToDaily | Exercise
