"""The strategy drill. Nothing here touches the bankroll or the shoe."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from termjack.coach.chart import UPCARDS, Chart, Row, heading, row_of, sizes
from termjack.coach.position import has_choice, posed
from termjack.engine.cards import DECK, PIPS, RANKS
from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.chart_progress import ChartProgress, next_question
from termjack.game.coaching.count_check import CountScore
from termjack.modes.drills.exercises import Exercise
from termjack.profile.open_profile import OpenProfile

Cell = tuple[Row, str]  # with its upcard

_OBVIOUS_WEIGHT = 0.2
_CLOSE_TOTALS = range(9, 18)  # hard totals outside these have an obvious answer


class Answered(NamedTuple):
    view: View  # that was asked about
    move: Move
    best: Move
    margin: float  # of the stake


def _hands(wanted: range) -> Iterator[tuple[str, ...]]:
    """The ranks of every hand of these sizes that is not bust."""
    hands: list[tuple[str, ...]] = [()]
    for size in range(1, wanted.stop):
        hands = [longer for ranks in hands for longer in _with_one_more(ranks)]
        if size in wanted:
            yield from hands


def _with_one_more(ranks: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Ranks never go down, so that each hand is made only once."""
    room = 21 - sum(PIPS[rank + "H"] for rank in ranks)
    lowest = RANKS.index(ranks[-1]) if ranks else 0
    return [(*ranks, rank) for rank in RANKS[lowest:] if PIPS[rank + "H"] <= room]


class StrategyDrill:
    """`view` is the hand that it asks about now."""

    def __init__(self, profile: OpenProfile, chart: Chart, exercise: Exercise) -> None:
        self._profile, self._chart, self._random = profile, chart, Random(exercise.seed)
        self.marks = ChartProgress(profile, chart)
        self.score = CountScore()
        self._hands: dict[Row, list[tuple[str, ...]]] = defaultdict(list)
        rules = chart.rules
        for ranks in _hands(sizes(rules)):
            cards = [rank + "H" for rank in ranks]
            row = row_of(rules, cards)
            if exercise.kind in ("all", row.section) and has_choice(rules, cards):
                self._hands[row].append(ranks)
        self._cells = [(row, up) for row in self._hands for up in UPCARDS if chart.values(row, up)]
        self._cell: Cell | None = None
        self._pose()

    def do(self, move: Move) -> Answered:
        """Judge a move, save the progress, and pose the next hand."""
        if reason := self.table.why_not(move):
            raise Refusal(reason)
        view, chart = self.view, self._chart
        row, upcard = row_of(chart.rules, view.hand.cards), heading(view.dealer[0])
        best = chart.move(view.hand.cards, view.dealer[0], view.legal)
        values = chart.values(row, upcard)
        self.score = self.score.after(right=move is best)
        self.marks.mark(row, upcard, right=move is best)
        self._profile.write()
        self._pose()
        return Answered(view=view, move=move, best=best, margin=values[best] - values[move])

    def _pose(self) -> None:
        random = self._random
        marks = {cell: self.marks.of(*cell) for cell in self._cells if cell != self._cell}
        self._cell = row, upcard = next_question(random, marks, _weight)
        deck = random.sample(DECK, len(DECK)) * 2  # twice, in case a fifth of a rank is wanted
        ranks = random.sample(random.choice(self._hands[row]), row.size)
        ranks.append(random.choice("TJQK") if upcard == "T" else upcard)
        *cards, up = (deck.pop([card[0] for card in deck].index(rank)) for rank in ranks)
        self.table = posed(self._chart.rules, cards, up)
        self.view = self.table.view()


def _weight(cell: Cell) -> float:
    row, _ = cell
    obvious = row.size > 2 or (row.section == "hard" and int(row.label) not in _CLOSE_TOTALS)
    return _OBVIOUS_WEIGHT if obvious else 1
