"""What a match tells a front end. Each view is from the player's seat."""

from dataclasses import dataclass
from typing import Protocol

from termjack.coach.match.advice import BetAdvice
from termjack.coach.match.moves import MoveChances
from termjack.engine.match import Match, MatchView
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import Moved, steps
from termjack.game.old_session import Session
from termjack.game.old_updates import FeatEarned, OwnUpdate
from termjack.modes.match.rivals import Rival
from termjack.modes.match.stored import TourMatch
from termjack.profile.choices import STOPS


@dataclass(frozen=True)
class HandBegun(OwnUpdate):
    """Or the player is back at it."""

    seen: MatchView
    resumed: bool = False


@dataclass(frozen=True)
class Acted(OwnUpdate):
    """Anyone's bet or move, and all that it brought about."""

    seat: int
    moved: Moved
    before: MatchView
    after: MatchView
    unusual: bool = False  # a rival's play, which the state of the match called for


def acted(match: Match, move: Move | Bet, seat: int, you: int, unusual: bool = False) -> Acted:
    """Make a move, as seen from the seat `you`."""
    before = match.view(you)
    happened = steps(before.view, match.play(move, seat))
    after = match.view(you)
    return Acted(seat, Moved(move, before.view, happened, after.view), before, after, unusual)


@dataclass(frozen=True)
class BetHint(OwnUpdate):
    seen: MatchView
    bets: list[BetAdvice]


@dataclass(frozen=True)
class MoveHint(OwnUpdate):
    """It comes again with the chart's move, if that takes longer."""

    seen: MatchView
    found: MoveChances
    chart_move: Move | None


@dataclass(frozen=True)
class Result(OwnUpdate):
    """The player's place is settled, and is on the record."""

    playing: TourMatch
    place: int
    gave_up: bool
    is_first_win: bool  # at this stop
    crowns: bool  # it finishes the tour
    record_before: int  # the largest winning stack here until now
    feats: list[FeatEarned]

    @property
    def won(self) -> bool:
        return self.place == 1

    @property
    def opens_a_stop(self) -> bool:
        return self.is_first_win and self.playing.stop.number < STOPS

    @property
    def next_stop(self) -> int:
        return self.playing.stop.number + self.opens_a_stop


class Cast(Protocol):
    """A match and those in it, as one player sees them."""

    @property
    def match(self) -> Match: ...

    @property
    def names(self) -> list[str]:
        """By seat. The player's own is "You"."""

    @property
    def rivals(self) -> dict[int, Rival]:
        """By seat."""


class InTurns(Session, Protocol):
    """A match's session, on the tour or among friends."""

    seen: MatchView

    @property
    def playing(self) -> Cast: ...
