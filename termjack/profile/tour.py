"""A player's record on the tour."""

from dataclasses import dataclass, field
from typing import Any

STOPS = 5


@dataclass
class StopRecord:
    """The player's matches at one stop."""

    played: int = 0
    won: int = 0
    unaided: int = 0  # wins without a hint
    best_cents: int = 0  # the largest winning stack


@dataclass
class Draw:
    """A match that was left for another stop before its first bet."""

    seed: str
    hinted: bool


@dataclass
class Tour:
    """The record at each stop, and any open match."""

    stops: dict[str, StopRecord] = field(default_factory=dict)  # by number
    streak: int = 0  # wins in a row at the last stop
    best_streak: int = 0
    match: dict[str, Any] | None = None  # the open one, which only a match needs to read
    draws: dict[str, Draw] = field(default_factory=dict)  # by stop

    def at(self, stop: int) -> StopRecord:
        return self.stops.get(str(stop), StopRecord())

    def is_open(self, stop: int) -> bool:
        return stop == 1 or self.at(stop - 1).won > 0

    @property
    def next_stop(self) -> int:
        """The first that is still to be won, or else the last."""
        return next((stop for stop in range(1, STOPS) if not self.at(stop).won), STOPS)

    @property
    def played(self) -> int:
        return sum(record.played for record in self.stops.values())

    @property
    def trophies(self) -> int:
        return sum(record.won > 0 for record in self.stops.values())

    @property
    def unaided_trophies(self) -> int:
        return sum(record.unaided > 0 for record in self.stops.values())

    def add(self, stop: int, won: bool, hinted: bool, chips: int) -> None:
        """Close the open match."""
        record = self.stops.setdefault(str(stop), StopRecord())
        record.played, self.match = record.played + 1, None
        if won:
            record.won += 1
            record.unaided += not hinted
            record.best_cents = max(record.best_cents, chips)
        if stop == STOPS:
            self.streak = self.streak + 1 if won else 0
            self.best_streak = max(self.best_streak, self.streak)
