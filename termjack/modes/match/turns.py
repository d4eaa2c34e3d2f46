"""A match's players, and a turn that one of them takes, as seen from one seat."""

from typing import NamedTuple, Protocol

from termjack.engine.match import Match, MatchView
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import Moved, steps
from termjack.modes.match.rivals import Rival


class Acted(NamedTuple):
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


class Lineup(Protocol):
    """A match and those in it, as one player sees them."""

    @property
    def match(self) -> Match: ...

    @property
    def names(self) -> list[str]:
        """By seat. The player's own is "You"."""

    @property
    def rivals(self) -> dict[int, Rival]:
        """By seat."""
