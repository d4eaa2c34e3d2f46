"""A newcomer's tips, which explain each thing at the table as it first matters."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.game.game import Game
from termjack.game.scene import Note
from termjack.modes.shift import prospects
from termjack.modes.shift.night import Night
from termjack.modes.shift.run import Run

_NEW_NIGHTS, _FIRST_DAEMONS = 2, 2


class _Tip(NamedTuple):
    text: str
    briefly: str  # for one row of the smallest window


_FIRST_SHOWN = WeakKeyDictionary[Game, dict[_Tip, int]]()  # the hour of each


def tip(game: Game, run: Run, view: View) -> Note:
    """The first daemons may be done in a hand each, so a first night goes on teaching.

    After them, a tip shows only at the daemon where it first comes up.
    """
    hour, played = run.night.hour, run.record.played
    is_early = played < _NEW_NIGHTS and hour < _FIRST_DAEMONS
    if view.deciding and (is_early or not played):
        first_shown = _FIRST_SHOWN.setdefault(game, {})
        for each in _that_apply(run.night, view):
            if first_shown.setdefault(each, hour) == hour or is_early:
                return Note(each.text, optional=True, shorter=[each.briefly])
    return Note("")


def _that_apply(night: Night, view: View) -> Iterator[_Tip]:
    """From the most pressing."""
    stash = view.stash
    if Move.STASH in view.legal:
        yield _Tip(
            "Stash takes that card back, to play when it suits you.",
            "Stash takes that card back, for later.",
        )
    if stash.card and stash.is_new:
        yield _Tip("The stash is full now, so the next bust is real.", "Now the next bust is real.")
    if Move.POP in view.legal:
        yield _Tip(
            "Pop plays the stashed card, and leaves the stash empty again.",
            "Pop plays the stashed card.",
        )
    if night.hands_left <= 1:
        yield _Tip("This is the last hand: meet the quota, or the night is over.", "The last hand!")
    if night.hand == 1 and not night.hour:
        yield _Tip(
            "Beat the daemon, and your $10 flows through your filters.",
            "A win's $10 flows through the filters.",
        )
    if not stash.card and any(draw.is_caught for draw in prospects.draws(view, night.need)):
        if Move.DOUBLE in view.legal:
            yield _Tip(
                "A hit is safe, since an empty stash catches a bust. A double is not.",
                "The stash catches hits, not doubles.",
            )
        yield _Tip(
            "A hit is safe: an empty stash catches a card that would bust you.",
            "An empty stash catches a bust.",
        )
    if night.hand == 1 and night.hour == 1:
        yield _Tip(
            "The daemon has cards of his own. Yours are counted below.",
            "He has cards of his own.",
        )
    yield _Tip(
        "A loss costs only five minutes, so a large payout is worth a risk.",
        "A loss costs only five minutes.",
    )
