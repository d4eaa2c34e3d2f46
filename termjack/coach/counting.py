"""The Hi-Lo count."""

from collections.abc import Iterable, Sequence

from termjack.engine.cards import DECK, PIPS, Card

_BY_PIPS = {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 10: -1, 1: -1}
TAGS = {card: _BY_PIPS.get(PIPS[card], 0) for card in DECK}


def running_count(seen: Iterable[Card]) -> int:
    return sum(map(TAGS.__getitem__, seen))


def counts(unseen: Sequence[Card]) -> tuple[int, float]:
    """The running and true counts. A whole shoe counts to 0, so the unseen cards tell both."""
    running = -running_count(unseen)
    return running, running * len(DECK) / max(len(unseen), 1)
