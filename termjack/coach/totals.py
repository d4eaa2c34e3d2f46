"""What a simulation found. A unit is the dollar that a flat simulation stakes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import exp, log, sqrt
from typing import NamedTuple

from termjack.engine.money import DOLLAR


class Estimate(NamedTuple):
    value: float
    error: float  # standard

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.error * abs(factor))


@dataclass
class Totals:
    """How many rounds had each opening stake and net, in cents, so their order does not matter."""

    results: Counter[tuple[int, int]] = field(default_factory=Counter)

    def plus(self, more: "Totals") -> "Totals":
        return Totals(self.results + more.results)

    @property
    def rounds(self) -> int:
        return self.results.total()

    def _mean(self, measure: Callable[[float, float], float]) -> Estimate:
        """The mean over all rounds of a function of the stake and the net, both in units."""
        found = [
            (measure(stake / DOLLAR, net / DOLLAR), times)
            for (stake, net), times in sorted(self.results.items())
        ]
        mean = sum(value * times for value, times in found) / self.rounds
        squares = sum((value - mean) ** 2 * times for value, times in found)
        return Estimate(mean, sqrt(squares / max(self.rounds - 1, 1) / self.rounds))

    @property
    def share_played(self) -> float:
        return self._mean(lambda stake, net: stake > 0).value

    @property
    def share_varied(self) -> float:
        """Of rounds whose stake was not the commonest."""
        stakes = Counter[int]()
        for (stake, _), times in self.results.items():
            stakes[stake] += times
        return 1 - max(stakes.values()) / self.rounds

    @property
    def average_bet(self) -> float:
        """A round that was only watched counts as 0."""
        return self._mean(lambda stake, net: stake).value

    @property
    def win_rate(self) -> Estimate:
        """For one round."""
        return self._mean(lambda stake, net: net)

    @property
    def advantage(self) -> Estimate:
        """In per cent of the opening stakes."""
        if not self.average_bet:
            return Estimate(0.0, 0.0)
        share = self.win_rate.value / self.average_bet
        surprise = self._mean(lambda stake, net: net - share * stake)
        return Estimate(share, surprise.error / self.average_bet).times(100)

    @property
    def deviation(self) -> Estimate:
        """The standard deviation of one round."""
        mean = self.win_rate.value
        variance = self._mean(lambda stake, net: (net - mean) ** 2)
        deviation = sqrt(variance.value)
        return Estimate(deviation, variance.error / (2 * deviation) if deviation else 0.0)

    def risk_of_ruin(self, bankroll: float, errors: float = 0) -> float:
        """The chance of ever losing it all, if the win rate is so many errors higher."""
        rate = self.win_rate.value + errors * self.win_rate.error
        if rate <= 0:
            return 1.0 if self.average_bet else 0.0
        variance = self.deviation.value**2
        return exp(-2 * rate * bankroll / variance) if variance else 0.0

    def bankroll_for(self, risk: float) -> float | None:
        """The units that give this risk of ruin. No bankroll is enough for a losing game."""
        rate = self.win_rate.value
        return -log(risk) * self.deviation.value**2 / (2 * rate) if rate > 0 else None
