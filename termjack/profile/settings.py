"""The preferences that a profile remembers."""

from dataclasses import dataclass
from typing import Literal

Display = Literal["cards", "text"]
Speed = Literal["normal", "fast", "instant"]
Deck = Literal["pictures", "lines", "ascii"]
Colours = Literal["auto", "256", "8", "none"]


@dataclass(frozen=True)
class Settings:
    """How the game looks, and how much it coaches."""

    display: Display = "cards"
    speed: Speed = "normal"
    coach: bool = False
    count: bool = False
    count_check: bool = False  # never with `count`, which would give the answer
    deck: Deck = "pictures"  # with "ascii", all that is shown is ASCII
    colours: Colours = "auto"
    felt: bool = True  # or else the terminal keeps its own background
    four_colours: bool = False  # blue diamonds and green clubs
    bell: bool = False  # in company
    watchers: bool = True  # others may watch a night as it is played
    mouse: bool = False  # a dropped link would leave it on in the player's terminal
