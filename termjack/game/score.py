"""How many questions were answered rightly."""

from typing import NamedTuple


class Score(NamedTuple):
    right: int = 0
    asked: int = 0

    def after(self, right: bool) -> "Score":
        return Score(right=self.right + 1 if right else self.right, asked=self.asked + 1)
