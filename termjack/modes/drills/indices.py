"""The drill of plays by the count. Nothing here touches the bankroll or the shoe."""

from random import Random
from typing import NamedTuple

from termjack.coach.indices import COUNTS, INSURANCE, WORTH_LEARNING, Index, Indices
from termjack.coach.position import posed
from termjack.coach.values import stand_ins
from termjack.engine.cards import DECK, Card
from termjack.engine.moves import Move
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.chart_progress import (
    MASTERED,
    UNTRIED,
    mark_after,
    next_question,
    progress_at,
)
from termjack.game.coaching.count_check import CountScore
from termjack.modes.drills.exercises import Exercise
from termjack.profile.open_profile import OpenProfile

_AT_FIRST = 20  # indices are asked, the most valuable; mastering one adds the next
_NEAR = 3  # counts on each side of an index


class Judged(NamedTuple):
    view: View  # that was asked about
    true_count: int
    move: Move
    best: Move
    rule: Index


class IndexDrill:
    """`view` and `true_count` are what it asks about now."""

    def __init__(self, profile: OpenProfile, indices: Indices, exercise: Exercise) -> None:
        self._profile, self._indices, self._random = profile, indices, Random(exercise.seed)
        self._rules = indices.chart.rules
        self.marks = progress_at(profile, self._rules.name).indices
        self.score = CountScore()
        self._by_name = {
            f"{index.hand} {index.up} {index.about}": index
            for index in indices.by_worth[:WORTH_LEARNING]
            if self._cases(index)
        }
        for stale in self.marks.keys() - self._by_name.keys():  # the table's file has changed
            del self.marks[stale]
        self._name = ""
        self._pose()

    def do(self, move: Move) -> Judged:
        """Judge a move, save the progress, and pose the next hand."""
        if reason := self.table.why_not(move):
            raise Refusal(reason)
        index = self._by_name[self._name]
        best = index.move_at(self.true_count)
        judged = Judged(self.view, self.true_count, move, best, index)
        self.score = self.score.after(right=move is best)
        self.marks[self._name] = mark_after(self.marks.get(self._name, UNTRIED), right=move is best)
        self._profile.write()
        self._pose()
        return judged

    def _pose(self) -> None:
        mastered = list(self.marks.values()).count(MASTERED)
        names = list(self._by_name)
        marks = {
            name: self.marks.get(name, UNTRIED)
            for place, name in enumerate(names)
            if (place < _AT_FIRST + mastered or name in self.marks) and name != self._name
        }
        self._name = next_question(self._random, marks, weight=lambda name: 1)
        index = self._by_name[self._name]
        cards, self.true_count = self._random.choice(self._cases(index))
        *cards, up = self._dressed([*self._random.sample(cards, len(cards)), index.upcard])
        self.table = self._posed(index, cards, up)
        self.view = self.table.view()

    def _posed(self, index: Index, cards: list[Card], up: Card) -> Table:
        return posed(self._rules, cards, up, "insurance" if index.hand == INSURANCE else "play")

    def _cases(self, index: Index) -> list[tuple[list[Card], int]]:
        """Hands and counts where this index decides, and no other overrules it."""
        cases = []
        for cards in index.examples:
            legal = self._posed(index, cards, index.upcard).view().legal
            plan = self._indices.plan(cards, index.upcard, legal)
            for count in range(index.index - _NEAR, index.index + _NEAR):
                if count in COUNTS and plan[count] is index.move_at(count):
                    cases.append((cards, count))
        return cases

    def _dressed(self, cards: list[Card]) -> list[Card]:
        """Random cards that are the same as those under these rules."""
        alike = stand_ins(self._rules)
        deck = self._random.sample(DECK, len(DECK)) * len(cards)
        return [deck.pop([alike[other] for other in deck].index(alike[card])) for card in cards]
