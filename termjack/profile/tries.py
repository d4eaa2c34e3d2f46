"""A try at a date's daily, twist or shift, and how it ranks."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from termjack.engine.moves import Move
from termjack.profile.shifts import Ending


@dataclass
class Try(ABC):
    """One that is not ranked only records that the cards have been seen."""

    ranked: bool
    finished_at: float = field(default=0.0, kw_only=True)  # 0 until then, or if it was not kept

    @property
    @abstractmethod
    def is_done(self) -> bool:
        """Whether it has a result for the board."""

    @property
    @abstractmethod
    def rank(self) -> tuple[int, float]:
        """The lowest is the best."""

    @property
    def is_open(self) -> bool:
        return self.ranked and not self.is_done


@dataclass
class DailyTry(Try):
    moves: list[list[Move]] = field(default_factory=list)  # for each hand that was dealt
    cost_cents: int | None = None  # once it is finished
    net_cents: int = 0
    costs: list[int] = field(default_factory=list)  # of each hand that has been judged

    def __post_init__(self) -> None:
        if self.cost < 0:
            raise ValueError("cost_cents is under 0")

    @property
    def is_done(self) -> bool:
        return self.cost_cents is not None

    @property
    def cost(self) -> int:
        return self.cost_cents or 0

    @property
    def rank(self) -> tuple[int, float]:
        return self.cost, -self.net_cents


DAYS_TO_FINISH = 7  # a ranked shift, after its date


@dataclass
class ShiftTry(Try):
    ending: Ending  # until it is over, as if it had been given up at its last quota
    is_over: bool = False
    times: list[int] = field(default_factory=list)  # the minute at which each quota was met
    night: int = 0  # its number among the profile's kept nights

    @property
    def is_done(self) -> bool:
        return self.ranked and self.is_over

    @property
    def rank(self) -> tuple[int, float]:
        return self.ending.rank


T = TypeVar("T", bound=Try)


class Kind(NamedTuple, Generic[T]):
    name: str  # which is also its folder's
    plural: str
    record: type[T]


DAILY = Kind("daily", "dailies", DailyTry)
TWIST = Kind("twist", "twists", DailyTry)
SHIFT = Kind("shift", "shifts", ShiftTry)
KINDS: tuple[Kind[Any], ...] = (DAILY, TWIST, SHIFT)
