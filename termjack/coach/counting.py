"""The Hi-Lo count."""

from collections.abc import Iterable, Sequence

from termjack.engine.cards import DECK, PIPS, Card

_TAGS = {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 10: -1, 1: -1}  # by pips


def running_count(seen: Iterable[Card]) -> int:
    return sum(_TAGS.get(PIPS[card], 0) for card in seen)


def counts(unseen: Sequence[Card]) -> tuple[int, float]:
    """The running and true counts. A whole shoe counts to 0, so the unseen cards tell both."""
    running = -running_count(unseen)
    return running, running * len(DECK) / max(len(unseen), 1)
