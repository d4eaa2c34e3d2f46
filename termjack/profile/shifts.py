"""A player's record on the night shift."""

from dataclasses import dataclass, field
from typing import Any

LEVELS, HOURS = 5, 8


@dataclass
class Ending:
    """Of one shift."""

    hours: int  # that were lasted
    won_cents: int  # over all its hands, before any quota
    ended_by: str | None  # a daemon's name; none for a shift that was won
    level: int = 1
    filters: list[str] = field(default_factory=list)
    date: str = ""  # of a ranked try at the date's shift
    finished_at: float = 0.0
    gave_up: bool = False


@dataclass
class ShiftRecord:
    played: int = 0
    won: int = 0
    best_hours: int = 0
    level_open: int = 1
    level: int = 1  # this and the deck are those chosen for the next shift
    deck: str = ""
    next_seed: str = ""  # kept until a shift ends, so that its first offers cannot be drawn anew
    open: dict[str, Any] | None = None  # which only a shift needs to read
    filters_met: list[str] = field(default_factory=list)
    daemons_met: list[str] = field(default_factory=list)
    won_with: list[str] = field(default_factory=list)  # filters
    last: Ending | None = None
    tonight: Ending | None = None  # the latest ranked try

    def __post_init__(self) -> None:
        """A save may have been edited."""
        self.level_open, self.level = (
            min(max(n, 1), LEVELS) for n in (self.level_open, self.level)
        )

    def add(self, ending: Ending) -> None:
        """Close the open shift."""
        self.played, self.open, self.last = self.played + 1, None, ending
        self.best_hours = max(self.best_hours, ending.hours)
        if ending.date:
            self.tonight = ending
        if ending.ended_by is None:
            self.won += 1
            self.won_with = sorted({*self.won_with, *ending.filters})
            if ending.level == self.level_open < LEVELS:
                self.level = self.level_open = ending.level + 1
