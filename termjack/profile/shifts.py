"""A player's record on the night shift."""

from dataclasses import dataclass, field
from typing import Any

LEVELS, HOURS = 5, 8
HOUR = 60  # minutes


def clock(minute: int) -> str:
    return f"{minute // HOUR % 24:02}:{minute % HOUR:02}"


@dataclass
class Ending:
    """Of one shift, before any overtime."""

    hours: int  # the quotas that were met
    won_cents: int  # over all its hands
    ended_by: str | None  # a daemon's name; none for a shift that was won
    level: int = 1
    filters: list[str] = field(default_factory=list)
    date: str = ""  # of a ranked try at the date's shift
    finished_at: float = 0.0
    gave_up: bool = False
    minute: int = -1  # of going to bed, or of the fall
    reached: float = 0.0  # the share of the quota that was missed
    is_house: bool = False  # it was a home's own night, and not the world's

    def __post_init__(self) -> None:
        """A shift of format 4 ran to the end of its last hour."""
        if self.minute < 0:
            self.minute = min(self.hours + 1, HOURS) * HOUR

    @property
    def rank(self) -> tuple[int, float]:
        """The lowest is the best: the earliest to bed, and then those who came nearest."""
        return -self.hours, -self.reached if self.ended_by else self.minute

    @property
    def fate(self) -> str:
        """To follow a name."""
        if not self.ended_by:
            return f"was in bed by {clock(self.minute)}"
        how = "gave up" if self.gave_up else f"fell to {self.ended_by}"
        return f"{how} at {clock(self.minute)}"


@dataclass
class ShiftRecord:
    played: int = 0
    won: int = 0
    kept: int = 0  # the number of the latest night that is kept
    best_hours: int = 0
    best_minute: int = 0  # the earliest to bed, once a night has been won on the clock
    best_overtime: int = 0  # the most quotas met after DNS
    level_open: int = 1
    level: int = 1  # this and the deck are those chosen for the next shift
    deck: str = ""
    next_seed: str = ""  # kept until a shift ends, so that its first offers cannot be drawn anew
    open: dict[str, Any] | None = None  # until its ending has been seen; only a shift reads it
    waiting: list[dict[str, Any]] = field(default_factory=list)  # that were open; the next first
    filters_met: list[str] = field(default_factory=list)
    daemons_met: list[str] = field(default_factory=list)
    won_with: list[str] = field(default_factory=list)  # filters
    last: Ending | None = None
    tonight: Ending | None = None  # format 4's latest ranked try, which it kept nowhere else

    def __post_init__(self) -> None:
        """A save may have been edited."""
        self.level_open, self.level = (
            min(max(n, 1), LEVELS) for n in (self.level_open, self.level)
        )

    @property
    def has_begun(self) -> bool:
        """Whether a shift is open, and has had its first pick."""
        return bool(self.open and self.open.get("is_begun"))

    def is_trying(self, date: str) -> bool:
        """Whether the open shift is that date's ranked try, and has yet to end."""
        shift = self.open or {}
        return (
            shift.get("date") == date and bool(shift.get("is_ranked")) and not shift.get("ending")
        )

    def close(self) -> None:
        """The open shift, in favour of any that waits."""
        self.open = self.waiting.pop(0) if self.waiting else None

    def add(self, ending: Ending) -> None:
        self.played, self.last = self.played + 1, ending
        self.best_hours = max(self.best_hours, ending.hours)
        if ending.ended_by is None:
            self.won += 1
            self.best_minute = min(self.best_minute or ending.minute, ending.minute)
            self.won_with = sorted({*self.won_with, *ending.filters})
            if ending.level == self.level_open < LEVELS:
                self.level = self.level_open = ending.level + 1
