"""The drills that a player can choose among. It imports little, so that --help can read it too."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from termjack.engine.rules import Rules

KINDS = ("all", "hard", "soft", "pairs", "count", "indices")
PACES = {"slow": 1.5, "steady": 0.9, "quick": 0.5}  # seconds a card
USUAL_PACE = "steady"
USAGE = f"practise; add {', '.join(KINDS[1:])}; count takes {', '.join(PACES)}"


class Exercise(NamedTuple):
    """A choice of drill."""

    rules: "Rules"
    kind: str  # one of KINDS
    pace: float = PACES[USUAL_PACE]
    seed: int | None = None

    @property
    def line(self) -> str:
        """The line-mode words that open it, at the nearest named pace."""
        pace = min(PACES, key=lambda name: abs(PACES[name] - self.pace))
        return f"drill {self.kind} {pace}"
