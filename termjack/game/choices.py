"""What a player can choose among. It imports nothing, so that --help can read it too."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from termjack.engine.rules import Rules

DRILLS = ("all", "hard", "soft", "pairs", "count")
PACES = {"slow": 1.5, "steady": 0.9, "quick": 0.5}  # seconds a card
PACE = "steady"


class Lesson(NamedTuple):
    """A choice of drill."""

    rules: "Rules"
    kind: str  # one of DRILLS
    pace: float = PACES[PACE]
    seed: int | None = None
