"""Practice away from the table. Nothing here touches the bankroll or the shoe."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from termjack.coach.chart import UPCARDS, Chart, Row, heading, row_in_play, row_of, sizes
from termjack.coach.counting import running_count
from termjack.coach.position import legal_plays, posed
from termjack.engine.cards import DECK, RANKS, Card
from termjack.engine.round import Round, View
from termjack.engine.rules import OWN
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.game.choices import Lesson
from termjack.game.game import Game
from termjack.profile.career import OWN_TABLES
from termjack.profile.ledger import Played
from termjack.profile.save import Progress

# A cell's mark. A miss owes three right answers, and each of them takes it a step along.
UNTRIED, MISSED, MASTERED = ".", "321", "+"
_AFTER_RIGHT = {"3": "2", "2": "1"}


class Marks:
    """A player's progress on one table's chart, with recent misses at the table added in."""

    def __init__(self, game: Game, chart: Chart) -> None:
        drills, name = game.player.drills, chart.rules.name
        self._progress = drills[name] = drills.pop(name, Progress())
        for stale in [name for name in drills if name.startswith(OWN)][: -OWN_TABLES // 2]:
            del drills[stale]  # the save must stay small
        for entry in game.recent():
            if entry.n <= self._progress.reviewed:
                break
            if isinstance(entry, Played) and entry.table == name:
                for row, upcard in _misses(entry, chart):
                    self.mark(row, upcard, right=False)
        self._progress.reviewed = game.player.career.entries

    def of(self, row: Row, upcard: str) -> str:
        return self._marks(row)[UPCARDS.index(upcard)]

    def mark(self, row: Row, upcard: str, right: bool) -> None:
        marks = list(self._marks(row))
        mark = _AFTER_RIGHT.get(self.of(row, upcard), MASTERED) if right else MISSED[0]
        marks[UPCARDS.index(upcard)] = mark
        self._progress.marks[str(row)] = "".join(marks)

    @property
    def begun(self) -> bool:
        """Whether any cell has a mark."""
        return any(marks.strip(UNTRIED) for marks in self._progress.marks.values())

    def _marks(self, row: Row) -> str:
        return self._progress.marks.get(str(row), "").ljust(len(UPCARDS), UNTRIED)


def _misses(entry: Played, chart: Chart) -> Iterator[tuple[Row, str]]:
    """Replay a round to find where it left the chart. Play itself thus needs no chart."""
    shoe = Shoe("", cards=entry.dealt[::-1])
    table = Table(chart.rules, entry.bankroll_cents - entry.net_cents, shoe, Round())
    with suppress(Refusal, ValueError):  # a table file may have changed since
        table.play("bet", entry.stake_cents)
        for move in entry.moves:
            view = table.view()
            table.play(move)
            cards, up = view.hand.cards, view.dealer[0]
            if "hit" in view.legal and move != chart.move(cards, up, view.legal):
                yield row_in_play(chart.rules, cards, view.legal), heading(up)


class Answer(NamedTuple):
    view: View
    move: str
    best: str
    margin: float  # of the stake


class StrategyDrill:
    def __init__(self, game: Game, chart: Chart, lesson: Lesson) -> None:
        self._game, self._chart, self._random = game, chart, Random(lesson.seed)
        self.marks = Marks(game, chart)
        self.asked = self.right = 0
        self._hands: dict[Row, list[tuple[str, ...]]] = defaultdict(list)
        rules = chart.rules
        for size in sizes(rules):
            for ranks in combinations_with_replacement(RANKS, size):
                cards = [rank + "H" for rank in ranks]
                row = row_of(rules, cards)
                if lesson.kind in ("all", row.section) and len(legal_plays(rules, cards, "2H")) > 1:
                    self._hands[row].append(ranks)
        self._cells = [(row, up) for row in self._hands for up in UPCARDS if chart.values(row, up)]
        self._cell: tuple[Row, str] | None = None
        self._ask()

    def _weight(self, cell: tuple[Row, str]) -> float:
        row = cell[0]
        obvious = row.size > 2 or (row.section == "hard" and not 8 < int(row.label) < 18)
        return (1 if self.marks.of(*cell) == MASTERED else 4) * (0.2 if obvious else 1)

    def _ask(self) -> None:
        random, rules = self._random, self._chart.rules
        cells = [cell for cell in self._cells if cell != self._cell]
        missed = [cell for cell in cells if self.marks.of(*cell) in MISSED]
        if missed and random.random() < min(0.6, 0.25 * len(missed)):
            self._cell = row, upcard = random.choice(missed)
        else:
            self._cell = row, upcard = random.choices(cells, list(map(self._weight, cells)))[0]
        deck = random.sample(DECK, len(DECK)) * 2  # twice, in case a fifth of a rank is wanted
        ranks = random.sample(random.choice(self._hands[row]), row.size)
        ranks.append(random.choice("TJQK") if upcard == "T" else upcard)
        *cards, up = (deck.pop([card[0] for card in deck].index(rank)) for rank in ranks)
        self._table = posed(rules, cards, up)
        self.view = self._table.view()

    def answer(self, move: str) -> Answer:
        """Judge a move, save the progress, and pose the next hand."""
        if reason := self._table.why_not(move):
            raise Refusal(reason)
        view, chart = self.view, self._chart
        row, upcard = row_of(chart.rules, view.hand.cards), heading(view.dealer[0])
        best, values = (
            chart.move(view.hand.cards, view.dealer[0], view.legal),
            chart.values(row, upcard),
        )
        self.asked += 1
        self.right += move == best
        self.marks.mark(row, upcard, move == best)
        self._game.save()
        self._ask()
        return Answer(view, move, best, values[best] - values[move])


class CountingDrill:
    """Runs of cards from a shoe of its own. The count carries on from run to run."""

    def __init__(self, lesson: Lesson) -> None:
        self._deck, self._random = DECK * lesson.rules.decks, Random(lesson.seed)
        self.pace = lesson.pace
        self._shoe: list[Card] = []
        self.running = self.asked = self.right = 0

    def deal(self) -> tuple[list[Card], int]:
        """The next run, and the count that it starts from."""
        size = self._random.randint(10, 16)
        if len(self._shoe) < size + len(DECK) // 4:
            self._shoe, self.running = self._random.sample(self._deck, len(self._deck)), 0
        start, cards = self.running, [self._shoe.pop() for _ in range(size)]
        self.running += running_count(cards)
        return cards, start

    @property
    def decks_left(self) -> float:
        """As a player would judge it: to half a deck, or a quarter of the last one."""
        parts = 2 if len(self._shoe) > len(DECK) else 4
        return round(len(self._shoe) / len(DECK) * parts) / parts

    @property
    def true(self) -> float:
        return self.running / self.decks_left

    def check(self, answer: float, true: bool) -> bool:
        """A true count need only be within one, as players round it both ways."""
        right = abs(answer - self.true) < 1 if true else answer == self.running
        self.asked += 1
        self.right += right
        return right
