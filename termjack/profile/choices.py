"""The values of settings and options. Every command reads them, so this imports little."""

from typing import Literal

Display = Literal["cards", "text"]
Speed = Literal["normal", "fast", "instant"]
Deck = Literal["pictures", "lines", "ascii"]
Colours = Literal["auto", "256", "8", "none"]

STOPS = 5  # of the tour
