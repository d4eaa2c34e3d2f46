"""What a player can choose among. It imports nothing, so that --help can read it too."""

from typing import Literal

Display = Literal["cards", "text"]
Speed = Literal["normal", "fast", "instant"]

DRILLS = ("all", "hard", "soft", "pairs", "count")
PACES = {"slow": 1.5, "steady": 0.9, "quick": 0.5}  # seconds a card
PACE = "steady"
