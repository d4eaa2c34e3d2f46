"""The stake, as it is built from chips and digits."""

from termjack.engine.money import DOLLAR, LIMIT, dollars
from termjack.errors import Refusal


class Stake:
    def __init__(self, cents: int = 0) -> None:
        self.cents = cents
        self._typing = False  # a digit after a chip starts a new amount
        self._past_point = False

    def add_chip(self, chip: int, bankroll: int) -> None:
        if self.cents + chip > bankroll:
            raise Refusal(f"Another {dollars(chip)} is more than your bankroll")
        self.cents += chip
        self._typing = self._past_point = False

    def type(self, key: str) -> None:
        """Take a digit or a decimal point. "10.50" must not turn into $1,050."""
        self._past_point = self._past_point or key == "."
        if self._past_point:
            raise Refusal("A stake is whole dollars")
        cents = self.cents * 10 * self._typing + int(key) * DOLLAR
        if cents > LIMIT:
            raise Refusal(f"The most you can stake is {dollars(LIMIT)}")
        self.cents, self._typing = cents, True

    def erase(self) -> None:
        if not self._past_point:
            self.cents = self.cents // DOLLAR // 10 * DOLLAR
        self._typing, self._past_point = True, False
