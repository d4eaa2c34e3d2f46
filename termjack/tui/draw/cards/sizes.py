"""The sizes that cards come in."""

from enum import IntEnum

from termjack.tui.term.frame import Size


class Tier(IntEnum):
    """A size of card, and of all that goes with it."""

    SMALL = 0
    MEDIUM = 1
    FULL = 2
    LARGE = 3


CARDS = (Size(5, 3), Size(7, 5), Size(11, 7), Size(21, 14))  # by tier
