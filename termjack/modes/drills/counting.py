"""The counting drill: runs of cards from a shoe of its own, and two questions after each."""

import re
from random import Random
from typing import NamedTuple

from termjack.coach.counting import running_count
from termjack.engine.cards import DECK, Card
from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.base import Guide
from termjack.game.coaching.count_check import CountScore
from termjack.game.game import Game
from termjack.game.offers import ANSWER, Offer
from termjack.game.scene import Flashcards, Header, Note, Page
from termjack.game.session import Session
from termjack.game.updates import Update, spoken
from termjack.modes.drills.exercises import Exercise
from termjack.text.spoken import cards

_SHORTEST_RUN, _LONGEST_RUN = 10, 16
_NEVER_DEALT = len(DECK) // 4
_HELP = "2 to 6 count +1; tens and aces count\xa0-1."
_VALUES = {"4D": "+1", "8S": "0", "KH": "-1"}


class CardRun(NamedTuple):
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
        self._deck, self._random = exercise.rules.cards, Random(exercise.seed)
        self._shoe: list[Card] = []
        self._running = 0
        self.pace = exercise.pace
        self.score = CountScore()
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

    def _next_run(self) -> CardRun:
        size = self._random.randint(_SHORTEST_RUN, _LONGEST_RUN)
        if len(self._shoe) < size + _NEVER_DEALT:
            self._shoe, self._running = self._random.sample(self._deck, len(self._deck)), 0
        run = CardRun(cards=[self._shoe.pop() for _ in range(size)], start=self._running)
        self._running += running_count(run.cards)
        return run

    def _decks_left(self) -> float:
        """As a player would judge it: to half a deck, or a quarter of the last one."""
        parts = 2 if len(self._shoe) > len(DECK) else 4
        return round(len(self._shoe) / len(DECK) * parts) / parts


class Counting(Session):
    """It waits for a key, shows the cards, asks two questions, and repeats."""

    is_away = True
    guide = Guide(
        "The counting drill",
        f"Keep a running count as the cards pass: {_HELP} The true count is that, divided by the "
        "decks that are left.",
    )

    def __init__(self, game: Game, exercise: Exercise) -> None:
        super().__init__(game)
        self._drill, self._rules = CountingDrill(exercise), exercise.rules
        self._note, self.comes_back_by = Note(_HELP), exercise.line
        self._cards: list[Card] = []  # still to show, from the one that shows now
        self._next_card = 0.0
        self._is_covered = False  # by a match among friends, which pauses it; the help does not

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def _start(self) -> str:
        return f"The count starts at {self._drill.run.start:+}."

    def offers(self) -> list[Offer]:
        drill, back = self._drill, self.way_back()
        if drill.question:
            return [Offer(ANSWER, "", _wording(drill.question), self._answer), back]
        deal = Offer("deal", "Enter", "Deal", self._deal, other_keys=["Space"], other_words=[""])
        return [back] if self._cards else [deal._replace(goes_on=not drill.score.asked), back]

    def _deal(self, _: str) -> list[Update]:
        self._cards, self._note = list(self._drill.run.cards), Note("")
        return [spoken(self._start), *self._show_card()]

    def _show_card(self) -> list[Update]:
        self._next_card = self.game.clock() + self._drill.pace
        return [spoken(cards(self._cards[:1]))]

    def _answer(self, typed: str) -> list[Update]:
        question, right, truth = self._drill.do(typed)
        fact = (
            f"true count is {truth:+.1f}" if question.true_count else f"running count is {truth:+}"
        )
        self._note = Note(f"{'Right' if right else 'No'}: the {fact}.", "won" if right else "lost")
        return [spoken(self._note.text)]

    def timeout(self) -> float | None:
        is_running = self._cards and not self._is_covered
        return max(0, self._next_card - self.game.clock()) if is_running else None

    def news(self) -> list[Update]:
        if self._is_covered:
            self._next_card = self.game.clock() + self._drill.pace
        sessions = self.game.sessions
        self._is_covered = any(each.is_away for each in sessions[sessions.index(self) + 1 :])
        if self.timeout() == 0:
            del self._cards[0]
            self.post(*self._show_card())
            if not self._cards:
                self._drill.ask()
        return super().news()

    def scene(self) -> Page:
        drill, left = self._drill, len(self._cards)
        header = Header(
            "Counting drill", notes=[f"{left} to go" if left else ""], figure=str(drill.score)
        )
        if left:  # left and right in turn, so that the same card twice is seen as two
            return Page(header, Flashcards(cards=[self._cards[0], ""][:: 1 if left % 2 else -1]))
        if drill.question:
            body, question = Flashcards([self._note]), _wording(drill.question)
        else:
            notes = [self._note, Note(self._start, "marked")]
            body = Flashcards(notes, list(_VALUES), list(_VALUES.values()))
            question = f"{drill.score}. Enter goes on."
        return Page(header, body, question=question, spoken=lambda width: [_HELP])


def _wording(question: Question) -> str:
    if not question.true_count:
        return "Running count?"
    decks = "deck" if question.decks_left == 1 else "decks"
    return f"True count, with {question.decks_left:g} {decks} left?"
