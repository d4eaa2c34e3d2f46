"""The coach at a hand. It plays for the night, and not for the hand's average."""

from typing import NamedTuple

from termjack.coach.own_deck.moves import Aim, Decision, Figures
from termjack.coach.own_deck.outlook import Outlook, outlook_for
from termjack.engine.changes import Changes
from termjack.engine.filters import Stage
from termjack.engine.measures import Moment
from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.modes.shift.build import Build
from termjack.modes.shift.night import Night

_TYPICAL = Moment(hand=2, hands_left=8, last_total=19)


class Position(NamedTuple):
    """A night's hand, apart from the night, so that another thread can work on it."""

    view: View
    build: Build  # that this daemon was met with
    house: Changes
    hour: int
    quota: int
    need: int
    hands_left: int

    @classmethod
    def of(cls, night: Night) -> "Position":
        stands = (night.hour, night.quota, night.need, night.hands_left)
        return cls(night.view(), night.build_at_start, night.house, *stands)

    @property
    def outlook(self) -> Outlook:
        build = self.build._replace(pipeline=tuple(map(_in_mid_streak, self.build.pipeline)))
        moment = _TYPICAL._replace(hour=self.hour, quota=self.quota)
        return outlook_for(build.rules(self.house, moment))

    @property
    def aim(self) -> Aim:
        return self.outlook.aim(self.need, self.hands_left)

    def figures(self) -> dict[Move, Figures]:
        return Decision(self.view, self.aim).figures()

    def worths(self) -> dict[Move, float]:
        return Decision(self.view, self.aim).worths()


def _in_mid_streak(stage: Stage) -> Stage:
    return stage._replace(grown=1) if stage.filter.resets_on else stage


def best_of(worths: dict[Move, float]) -> Move:
    """The first among equals, which is seldom to fiddle with the stash."""
    return max(worths, key=lambda move: round(worths[move], 12))
