"""The preferences that a profile remembers."""

from dataclasses import dataclass
from typing import Literal

Display = Literal["cards", "text"]
Speed = Literal["normal", "fast", "instant"]
Colours = Literal["auto", "256", "8", "none"]


@dataclass(frozen=True)
class Settings:
    display: Display = "cards"
    speed: Speed = "normal"
    coach: bool = False
    count: bool = False
    ascii: bool = False
    colours: Colours = "auto"
