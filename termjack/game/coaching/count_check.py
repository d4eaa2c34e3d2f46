"""The count check: every few rounds, the table asks for the running count."""

import re
from typing import NamedTuple

from termjack.coach.counting import counts
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.text.layout import signed

_SOONEST, _LEEWAY = 3, 5  # rounds


class CountScore(NamedTuple):
    right: int = 0
    asked: int = 0

    def after(self, right: bool) -> "CountScore":
        return CountScore(right=self.right + 1 if right else self.right, asked=self.asked + 1)

    def __str__(self) -> str:
        return f"{self.right} of {self.asked} right"


class CountCheck:
    """When the count is next asked for, and how the answers have gone."""

    def __init__(self) -> None:
        self._rounds = 0
        self._truth: int | None = None  # while the question stands
        self._score = CountScore()

    @property
    def is_asked(self) -> bool:
        return self._truth is not None

    def skip(self) -> None:
        self._truth = None

    def ask_if_due(self, ended: View) -> None:
        """After a round, but never on a fresh shoe. The cards pick the round, so a seed repeats."""
        self._rounds += 1
        self._truth = None
        if ended.shoe_used and self._rounds >= _SOONEST + len(ended.unseen) % _LEEWAY:
            self._rounds, self._truth = 0, counts(ended.unseen)[0]

    def answer(self, typed: str, view: View) -> str:
        """At the shared table, the count with any cards dealt meanwhile is right too."""
        if self._truth is None:
            raise Refusal("The count has not been asked for")
        if not re.fullmatch("[-+]?[0-9]{1,3}", typed):
            raise Refusal("Type the count as a whole number, such as -2")
        now = counts(view.unseen)[0]
        right = int(typed) in (self._truth, now)
        self._truth, self._score = None, self._score.after(right)
        verdict = f"{'Right' if right else 'No'}: the running count is {signed(now)}."
        return f"{verdict} That makes {self._score.right} of {self._score.asked}."
