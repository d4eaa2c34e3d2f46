"""The sizes of cards, what every deck is told about one to draw, and where its pips go."""

from enum import IntEnum
from typing import Literal, NamedTuple

from termjack.engine.cards import Card
from termjack.tui.term.frame import Size

Tint = Literal["plain", "idle", "lucky"]


class Tier(IntEnum):
    """A size of card, and of all that goes with it."""

    SMALL = 0
    MEDIUM = 1
    FULL = 2
    LARGE = 3


CARDS = (Size(5, 3), Size(7, 5), Size(11, 7), Size(21, 14))  # by tier


class Face(NamedTuple):
    card: Card
    tier: Tier
    tint: Tint = "plain"
    covered: bool = False  # only its left edge will show
    overlaps: bool = False  # it lies on another card


# How many pips are in each of five rows, from the top.
PIP_ROWS = {
    "2": (1, 0, 0, 0, 1),
    "3": (1, 0, 1, 0, 1),
    "4": (2, 0, 0, 0, 2),
    "5": (2, 0, 1, 0, 2),
    "6": (2, 0, 2, 0, 2),
    "7": (2, 1, 2, 0, 2),
    "8": (2, 1, 2, 1, 2),
    "9": (2, 2, 1, 2, 2),
    "T": (2, 3, 0, 3, 2),
}
# For smaller cards, with @ for a pip.
PIPS_IN_THREE_ROWS = {
    "2": ("@", "", "@"),
    "3": ("@", "@", "@"),
    "4": ("@   @", "", "@   @"),
    "5": ("@   @", "@", "@   @"),
    "6": ("@   @", "@   @", "@   @"),
    "7": ("@   @", "@ @ @", "@   @"),
    "8": ("@ @ @", "@   @", "@ @ @"),
    "9": ("@ @ @", "@ @ @", "@ @ @"),
    "T": ("@ @ @", "@@ @@", "@ @ @"),
}


def pip_row(count: int, pip: str) -> str:
    """Five cells."""
    return {0: "     ", 1: "  o  ", 2: "o   o", 3: "o o o"}[count].replace("o", pip)


def is_red(card: Card) -> bool:
    return card[1] in "HD"
