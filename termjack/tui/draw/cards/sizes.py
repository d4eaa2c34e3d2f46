"""The sizes that cards come in."""

from enum import IntEnum

from termjack.tui.term.frame import Size


class Tier(IntEnum):
    """A size of card, and of all that goes with it."""

    SMALL = 0
    MEDIUM = 1
    FULL = 2
    LARGE = 3


CARDS = {
    Tier.SMALL: Size(5, 3),
    Tier.MEDIUM: Size(7, 5),
    Tier.FULL: Size(11, 7),
    Tier.LARGE: Size(21, 14),
}
