"""The Hi-Lo count."""

from collections.abc import Iterable, Sequence

from termjack.engine.cards import DECK, PIPS, Card


def running_count(seen: Iterable[Card]) -> int:
    """Up one for a 2 to 6, and down one for a ten-value or an ace."""
    return sum((2 <= PIPS[card] <= 6) - (PIPS[card] in (1, 10)) for card in seen)


def counts(unseen: Sequence[Card]) -> tuple[int, float]:
    """The running and true counts. A whole shoe counts to 0, so the unseen cards tell both."""
    running = -running_count(unseen)
    return running, running * len(DECK) / max(len(unseen), 1)
