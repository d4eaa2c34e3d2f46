"""Everyone's moves in a match as keyframes, at a pace that can be followed."""

from termjack.engine import events
from termjack.engine.cards import HIDDEN
from termjack.engine.match import MatchView
from termjack.engine.money import DOLLAR
from termjack.engine.moves import Bet
from termjack.engine.view import View
from termjack.game.animation import Keyframe, gleam
from termjack.modes.match.turns import Acted
from termjack.modes.match.words import warning

# Seconds, at the normal speed
_CARD, _TURN, _MOVE, _SPEECH, _DEALER = 0.07, 0.25, 0.55, 1.5, 0.55
_SLIDE, _SLIDE_SECONDS = (0.3, 0.6, 0.85), 0.05  # shares of the way to a new stack
_SUSPENSE = 2  # times as long, for the dealer's cards when someone may go out


def still(seen: MatchView) -> Keyframe:
    stacks = tuple(chips + seen.net_so_far(seat) for seat, chips in enumerate(seen.chips))
    return Keyframe(seen.view, turn=seen.turn, bets=seen.bets, stacks=stacks)


def opening(seen: MatchView) -> list[Keyframe]:
    """A pause to show the banner of a knock-out hand or the last hand."""
    if seen.view.dealer or not (seen.is_last or seen.is_knockout):
        return []
    return gleam(still(seen)._replace(told=False, turn=None, words=warning(seen)))


def keyframes(acted: Acted, words: str, is_speech: bool = False) -> list[Keyframe]:
    """`words` go with a rival's move. The player's own hit or split has none, so shows at once."""
    after, steps, found = acted.after, acted.moved.steps, list[Keyframe]()
    is_bet = isinstance(acted.moved.move, Bet)

    def add(view: View, seconds: float, turn: int | None = None, words: str = "") -> None:
        shown = still(after._replace(view=view, turn=turn))
        found.append(shown._replace(seconds=seconds, told=False, words=words or warning(after)))

    own = [] if is_bet else [s for s in steps if isinstance(s.event, events.Dealt | events.Raised)]
    made = own[-1].view if own else acted.before.view
    if acted.seat != after.you:
        if not is_bet:
            add(acted.before.view, _TURN, acted.seat)
        add(made if steps else after.view, _SPEECH if is_speech else _MOVE, acted.seat, words)
    elif own and after.turn != after.you:
        add(made, _MOVE, after.you)

    beat = _DEALER * (_SUSPENSE if after.is_last or after.is_knockout else 1)
    revealed = False
    for event, view in steps:
        revealed = revealed or isinstance(event, events.Revealed)
        if isinstance(event, events.Peeked):
            add(view, _MOVE, words="The dealer peeks...")
        elif isinstance(event, events.Revealed):
            add(view._replace(dealer=[view.dealer[0], HIDDEN]), beat / 2)
        if revealed and isinstance(event, events.Revealed | events.DealerDealt):
            add(view, beat)
            found[-1:] = _sliding(found[-2].stacks, found[-1])
        elif is_bet and isinstance(event, events.Dealt | events.DealerDealt):
            add(view, _CARD)
    return found


def _sliding(stacks: tuple[int, ...], to: Keyframe) -> list[Keyframe]:
    """The stacks run from where they were."""

    def between(share: float) -> Keyframe:
        pairs = zip(stacks, to.stacks, strict=True)
        moved = tuple(old + round(share * (new - old) / DOLLAR) * DOLLAR for old, new in pairs)
        return to._replace(stacks=moved, seconds=_SLIDE_SECONDS)

    return [*map(between, _SLIDE if stacks != to.stacks else ()), to]
