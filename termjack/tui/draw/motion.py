"""Showing a move one card at a time. The move is already saved, so any part can be skipped."""

from typing import NamedTuple

from termjack.engine import events
from termjack.engine.cards import HIDDEN
from termjack.engine.moves import Bet
from termjack.engine.view import View
from termjack.game.updates import Moved
from termjack.profile.settings import Speed
from termjack.tui.draw.hands import fuss

_PACES = {"normal": 1.0, "fast": 0.4, "instant": 0.0}
_CARD, _DRAW, _BEAT, _SPARKLE = 0.13, 0.3, 0.3, 0.16  # seconds
_MOST = 0.72  # for one move, so that a deal and a dealer's turn stay under 1.5 s
_SPARKLES = 4


class Still(NamedTuple):
    view: View
    seconds: float = 0.0
    words: str = ""
    sparkle: int = 0


def stills(moved: Moved, speed: Speed) -> list[Still]:
    """Those that lead up to the move's own view. A hit or a split has none, and shows at once."""
    if not _PACES[speed]:
        return []
    found: list[Still] = []
    for index, (event, view) in enumerate(moved.steps):
        match event:
            case events.Peeked():
                found.append(Still(view, _BEAT, "The dealer peeks..."))
            case events.Revealed():
                last = moved.steps[index - 1] if index else None
                if last and isinstance(last.event, events.Dealt | events.DealerDealt):
                    found.append(Still(last.view, _BEAT))  # the last card gets a look first
                found.append(Still(view, _DRAW))
            case events.Dealt() if isinstance(moved.move, Bet):
                found.append(Still(view, _CARD))
            case events.DealerDealt(card) if card != HIDDEN:
                found.append(Still(view, _CARD if len(view.dealer) == 1 else _DRAW))
    whole = sum(still.seconds for still in found)
    pace = _PACES[speed] * min(1, _MOST / whole) if found else 0
    sparkles = _SPARKLES * fuss(*moved.view.hands) if moved.had(events.Settled) else 0
    return [
        *(still._replace(seconds=still.seconds * pace) for still in found),
        *(Still(moved.view, _SPARKLE, sparkle=n) for n in range(sparkles, 0, -1)),
    ]
