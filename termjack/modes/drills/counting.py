"""The counting drill: runs of cards from a shoe of its own, and two questions after each."""

import re
from random import Random
from typing import NamedTuple

from termjack.coach.counting import running_count
from termjack.engine.cards import DECK, Card
from termjack.errors import Refusal
from termjack.game.score import Score
from termjack.modes.drills.exercises import Exercise

_SHORTEST_RUN, _LONGEST_RUN = 10, 16
_NEVER_DEALT = len(DECK) // 4


class Run(NamedTuple):
    cards: list[Card]
    start: int  # the count carries on from run to run


class Question(NamedTuple):
    """The running count, and after that the true count."""

    true_count: bool
    decks_left: float


class Checked(NamedTuple):
    question: Question
    right: bool
    truth: float


class CountingDrill:
    """`question` is None while the next `run` is still to be dealt."""

    def __init__(self, exercise: Exercise) -> None:
        self._deck, self._random = DECK * exercise.rules.decks, Random(exercise.seed)
        self._shoe: list[Card] = []
        self._running = 0
        self.pace = exercise.pace
        self.score = Score()
        self.question: Question | None = None
        self.run = self._next_run()

    def ask(self) -> Question:
        """The run has been shown."""
        self.question = Question(true_count=False, decks_left=self._decks_left())
        return self.question

    def do(self, typed: str) -> Checked:
        """Check an answer. A true count need only be within one, as players round both ways."""
        question = self.question
        if not question:
            raise Refusal("The cards come first")
        if not re.fullmatch(r"[-+]?([0-9]{1,3}\.?|[0-9]{0,3}\.[0-9]{1,3})", typed):
            raise Refusal("Type a number, such as -2")
        if question.true_count:
            truth = self._running / question.decks_left
            right = abs(float(typed) - truth) < 1
            self.question, self.run = None, self._next_run()
        else:
            truth = self._running
            right = float(typed) == truth
            self.question = question._replace(true_count=True)
        self.score = self.score.after(right)
        return Checked(question=question, right=right, truth=truth)

    def _next_run(self) -> Run:
        size = self._random.randint(_SHORTEST_RUN, _LONGEST_RUN)
        if len(self._shoe) < size + _NEVER_DEALT:
            self._shoe, self._running = self._random.sample(self._deck, len(self._deck)), 0
        run = Run(cards=[self._shoe.pop() for _ in range(size)], start=self._running)
        self._running += running_count(run.cards)
        return run

    def _decks_left(self) -> float:
        """As a player would judge it: to half a deck, or a quarter of the last one."""
        parts = 2 if len(self._shoe) > len(DECK) else 4
        return round(len(self._shoe) / len(DECK) * parts) / parts
