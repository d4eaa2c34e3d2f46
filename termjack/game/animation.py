"""A move as a run of keyframes. The move is already saved, so any of them can be skipped."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.engine import events
from termjack.engine.cards import HIDDEN
from termjack.engine.moves import Bet
from termjack.engine.seat import Hand
from termjack.engine.steps import Moved
from termjack.engine.view import View
from termjack.profile.settings import Speed

_PACES = {"normal": 1.0, "fast": 0.4, "instant": 0.0}
_FLICKER, _BEAT = 0.045, 0.26  # seconds
_MOST = 0.6  # for one move's cards, so that a whole plain round stays under 1.5 s
_FLIGHT = (0.4, 0.85)  # shares of the way
_PAYING, _PAYING_SECONDS = (0.2, 0.5, 0.8), 0.08
_CELEBRATIONS = {"charlie": 1, "blackjack": 1, "true-blackjack": 2}
_CELEBRATION_FRAMES, _CELEBRATION_SECONDS = 12, 0.08  # for each level


class Flight(NamedTuple):
    to_dealer: bool
    share: float


class Keyframe(NamedTuple):
    """One moment of an animation, and how long it stays."""

    view: View
    seconds: float = 0.0
    told: bool = True  # whether the move's result may be shown yet
    words: str = ""
    flight: Flight | None = None
    turning: bool = False  # the hole card
    paid: float = 1.0  # the share of their way that chips have gone
    celebration: float = 1.0  # likewise
    step: int | None = None  # of a session's own animation
    turn: int | None = None  # this and the rest are for players who take turns, by seat
    bets: tuple[int, ...] = ()
    stacks: tuple[int, ...] = ()


def celebration_level(*hands: Hand) -> int:
    """How much of a celebration these hands call for: 0, 1 or 2."""
    return max((_CELEBRATIONS.get(hand.outcome or "", 0) for hand in hands), default=0)


def at_speed(keyframes: Sequence[Keyframe], speed: Speed) -> list[Keyframe]:
    pace = _PACES[speed]
    return [each._replace(seconds=each.seconds * pace) for each in keyframes] if pace else []


def gleam(keyframe: Keyframe, times: int = 1) -> list[Keyframe]:
    """A celebration over one keyframe."""
    count = _CELEBRATION_FRAMES * times
    held = keyframe._replace(seconds=_CELEBRATION_SECONDS)
    return [held._replace(celebration=n / count) for n in range(count)]


def keyframes(moved: Moved) -> list[Keyframe]:
    """The keyframes before the move's final view. A hit or a split has none, so shows at once."""
    cards = _cards(moved)
    squeeze = min(1, _MOST / sum(each.seconds for each in cards)) if cards else 1
    cards = [each._replace(seconds=each.seconds * squeeze, told=False) for each in cards]
    after = _payment(moved) if moved.had(events.Settled) else []
    return cards + after


def _cards(moved: Moved) -> list[Keyframe]:
    found: list[Keyframe] = []
    before = moved.before
    if isinstance(moved.move, Bet) and moved.steps:  # the table is cleared first
        first = moved.steps[0].view
        others = [other._replace(hands=[]) for other in first.neighbours]
        before = first._replace(dealer=[], hands=[Hand([], first.stake)], neighbours=others)
    for index, (event, view) in enumerate(moved.steps):
        match event:
            case events.Peeked():
                found.append(Keyframe(view, _BEAT, words="The dealer peeks..."))
            case events.Revealed() if HIDDEN not in before.dealer:
                found.append(Keyframe(view, _BEAT))
            case events.Revealed():
                covered = view._replace(dealer=[view.dealer[0], HIDDEN], unseen=before.unseen)
                if index:  # the last card gets a look first
                    found.append(Keyframe(covered, _BEAT))
                found.append(Keyframe(covered, _FLICKER, turning=True))
                found += [Keyframe(view, _FLICKER, turning=True), Keyframe(view, _BEAT)]
            case events.Dealt() if isinstance(moved.move, Bet):
                found += [Keyframe(before, _FLICKER, flight=Flight(False, at)) for at in _FLIGHT]
                found.append(Keyframe(view, _FLICKER))
            case events.DealerDealt():
                found += [Keyframe(before, _FLICKER, flight=Flight(True, at)) for at in _FLIGHT]
                found.append(Keyframe(view, _FLICKER if len(view.dealer) <= 2 else _BEAT))
        before = view
    return found


def _payment(moved: Moved) -> list[Keyframe]:
    """Any celebration, and then the chips move while the bankroll counts up."""
    view = moved.view
    unpaid = next(step.view for step in moved.steps if isinstance(step.event, events.Revealed))
    waiting = view._replace(bankroll=unpaid.bankroll)
    found = gleam(Keyframe(waiting, paid=0), times=celebration_level(*view.hands))
    for share in _PAYING if view.net else ():
        dollars = round(share * (view.bankroll - unpaid.bankroll), -2)
        counted = view._replace(bankroll=unpaid.bankroll + int(dollars))
        found.append(Keyframe(counted, _PAYING_SECONDS, paid=share))
    return found
