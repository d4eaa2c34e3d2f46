"""Showing a move one card at a time. The move is already saved, so any part can be skipped."""

from dataclasses import replace
from typing import NamedTuple

from termjack.engine.cards import HIDDEN
from termjack.engine.round import Event, View

SPEEDS = {"normal": 1.0, "fast": 0.4, "instant": 0.0}
_CARD, _DRAW, _BEAT = 0.13, 0.3, 0.3  # seconds
_MOST = 0.72  # for one move, so that a deal and a dealer's turn stay under 1.5 s


class Beat(NamedTuple):
    view: View
    words: str
    seconds: float


def beats(before: View, after: View, events: list[Event], speed: str) -> list[Beat]:
    """The stills that lead up to `after`. A hit or a split has none, and shows at once."""
    opening = any(event.card == HIDDEN for event in events)
    stills: list[tuple[int, str, float]] = []  # events shown so far, words, seconds
    turned = False
    for index, event in enumerate(events):
        if event.kind == "peek":
            stills.append((index, "The dealer peeks...", _BEAT))
        elif event.kind == "reveal":
            turned = True
            if index and events[index - 1].kind == "deal":  # the last card gets a look first
                stills.append((index, "", _BEAT))
            stills.append((index + 1, "", _DRAW))
        elif event.kind == "deal" and event.card != HIDDEN and (turned or opening):
            stills.append((index + 1, "", _DRAW if turned else _CARD))
    if not stills or not SPEEDS[speed]:
        return []
    pace = SPEEDS[speed] * min(1, _MOST / sum(seconds for _, _, seconds in stills))
    # The shoe and the count stand still meanwhile, so that they give nothing away.
    frozen = after._replace(phase="play", active=-1, legal=[], unseen=before.unseen)
    return [Beat(_undo(frozen, events[n:]), words, seconds * pace) for n, words, seconds in stills]


def _undo(view: View, events: list[Event]) -> View:
    """The view as it stood before these last events."""
    dealer, bankroll = list(view.dealer), view.bankroll
    hands = [
        replace(hand, cards=list(hand.cards), outcome=None, net_cents=0) for hand in view.hands
    ]
    for kind, hand, _, cents, _ in reversed(events):
        if kind == "deal":
            (dealer if hand is None else hands[hand].cards).pop()
        elif kind == "reveal":
            dealer[1] = HIDDEN
        elif kind == "insurance":
            bankroll -= view.insurance + (cents or 0)
        elif kind == "settle":
            bankroll -= hands[hand or 0].stake_cents + (cents or 0)
    return view._replace(dealer=dealer, hands=hands, bankroll=bankroll, insurance_net=0)
