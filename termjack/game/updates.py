"""What has just happened. The full screen animates it, and line mode says it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.steps import Moved
from termjack.engine.view import View
from termjack.game.animation import Keyframe
from termjack.game.scene import Note


class Seated(NamedTuple):
    """The player has sat down, or is back at a round or a result that was left on the table."""

    view: View
    resumed: bool = False


class Turns(NamedTuple):
    """Several players' moves, to be watched one after another."""

    keyframes: Sequence[Keyframe]
    is_new_hand: bool = False  # so that what is left of the last one is skipped
    is_own: bool = False  # the player's move began them


class Spoken(NamedTuple):
    """For line mode: a change that the scene shows by itself."""

    lines: Sequence[str]


def spoken(*lines: str) -> Spoken:
    return Spoken([line for line in lines if line])


class Advice(NamedTuple):
    """A hint in a session's own terms. It takes the place of the notes until the next move."""

    notes: Sequence[Note]
    lines: Sequence[str] = ()  # for line mode


class Signal(Enum):
    THINKING = auto()  # a hint is on its way
    BELL = auto()
    MOVED_ON = auto()  # with no move to show, so what was told no longer holds


Update = Seated | Moved | Turns | Hinted | Mistake | Advice | Note | Spoken | Signal
