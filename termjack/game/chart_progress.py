"""A player's progress in the drills: a mark for each question, such as a chart's cell."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import TypeVar

from termjack.coach.chart import UPCARDS, Chart, Row, heading, row_in_play
from termjack.engine.moves import Move
from termjack.engine.rules import OWN
from termjack.profile.ledger import Played
from termjack.profile.open_profile import OpenProfile
from termjack.profile.past_rounds import decisions
from termjack.profile.save import Progress

UNTRIED, MASTERED = ".", "+"
MISSED = "321"  # a miss owes three right answers, and each of them takes it a step along
_AFTER_RIGHT = {"3": "2", "2": "1"}
_OWN_TABLES = 4  # that keep their progress, so that the save stays small
_RETRY_CHANCE, _MOST_RETRY_CHANCE = 0.25, 0.6  # for each miss, and for all of them
_UNMASTERED_WEIGHT = 4

Question = TypeVar("Question")


def progress_at(profile: OpenProfile, table: str) -> Progress:
    drills = profile.player.drills
    progress = drills[table] = drills.pop(table, Progress())  # the newest comes last
    for stale in [name for name in drills if name.startswith(OWN)][:-_OWN_TABLES]:
        del drills[stale]
    return progress


def mark_after(mark: str, right: bool) -> str:
    return _AFTER_RIGHT.get(mark, MASTERED) if right else MISSED[0]


def next_question(
    random: Random, marks: Mapping[Question, str], weight: Callable[[Question], float]
) -> Question:
    """Misses come back often, and what is mastered seldom."""
    missed = [question for question, mark in marks.items() if mark in MISSED]
    if missed and random.random() < min(_MOST_RETRY_CHANCE, _RETRY_CHANCE * len(missed)):
        return random.choice(missed)
    weights = [
        weight(question) * (1 if mark == MASTERED else _UNMASTERED_WEIGHT)
        for question, mark in marks.items()
    ]
    return random.choices(list(marks), weights)[0]


class ChartProgress:
    """The mark on each cell of one table's chart."""

    def __init__(self, profile: OpenProfile, chart: Chart) -> None:
        """Load one table's progress, and add the recent misses at that table."""
        name = chart.rules.name
        self._progress = progress_at(profile, name)
        for entry in profile.recent():
            if entry.n <= self._progress.reviewed:
                break
            if isinstance(entry, Played) and entry.table == name:
                for row, upcard in _misses(entry, chart):
                    self.mark(row, upcard, right=False)
        self._progress.reviewed = profile.player.career.entries

    def of(self, row: Row, upcard: str) -> str:
        return self._marks(row)[UPCARDS.index(upcard)]

    def mark(self, row: Row, upcard: str, right: bool) -> None:
        marks = list(self._marks(row))
        marks[UPCARDS.index(upcard)] = mark_after(self.of(row, upcard), right)
        self._progress.marks[str(row)] = "".join(marks)

    @property
    def begun(self) -> bool:
        """Whether any cell has a mark."""
        return any(marks.strip(UNTRIED) for marks in self._progress.marks.values())

    def _marks(self, row: Row) -> str:
        return self._progress.marks.get(str(row), "").ljust(len(UPCARDS), UNTRIED)


def _misses(entry: Played, chart: Chart) -> Iterator[tuple[Row, str]]:
    """The cells where a round's moves differed from the chart."""
    for view, move in decisions(entry, chart.rules):
        cards, up = view.hand.cards, view.dealer[0]
        has_cell = Move.HIT in view.legal or view.phase == "surrender"
        if has_cell and move is not chart.move(cards, up, view.legal):
            yield row_in_play(chart.rules, cards, view.legal), heading(up)
