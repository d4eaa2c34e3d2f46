"""Finding the poor moves in past rounds, by playing them again. Play itself thus needs no coach."""

import json
from collections.abc import Generator, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import add
from typing import Any, NamedTuple

from termjack import __version__
from termjack.coach.chart import UPCARDS, Row, row_in_play
from termjack.coach.judgement import Mistake, mistake_in
from termjack.engine.cards import Card
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.coaching.chart_cache import chart_move, column
from termjack.profile.career import INSURANCE_HABIT, Coached
from termjack.profile.ledger import Entry, Played
from termjack.profile.past_rounds import decisions
from termjack.store import cache
from termjack.store.tables.loading import BUILT_IN, load_table, stored_rules

_PAGE = 250  # entries whose marks share a file in the cache


class Mark(NamedTuple):
    """As much of a mistake as the history shows."""

    cards: list[Card]
    row: Row | None  # None for insurance
    upcard: Card
    move: Move
    best: Move
    cost: float  # cents


def _mark(mistake: Mistake) -> Mark:
    view, cards = mistake.view, list(mistake.view.hand.cards)
    row = row_in_play(view.rules, cards, view.legal) if view.on_the_chart else None
    return Mark(cards, row, view.dealer[0], mistake.move, mistake.best, mistake.cost)


def _kept_mark(kept: list[Any]) -> Mark:
    cards, row, upcard, move, best, cost = kept
    return Mark(cards, row and Row(*row), upcard, Move(move), Move(best), cost)


@lru_cache
def _recorded_rules(table: str, keys: str) -> Rules | None:
    """The keys come as JSON, so that a table's are read once and not for each round."""
    with suppress(Refusal):
        return stored_rules(table, json.loads(keys))
    return None


class Accuracy(NamedTuple):
    rounds: int
    decisions: int
    mistakes: int
    cost: float  # cents


class Review:
    """Judges past rounds, each by the rules that it was played under."""

    def __init__(self, own_table: Rules) -> None:
        """`own_table` has the rules for its older rounds, which did not record them."""
        self._own_table = own_table
        self._column = lru_cache(column)

    def rules_at(self, name: str) -> Rules | None:
        if name in BUILT_IN:
            return load_table(name)
        return self._own_table if name == self._own_table.name else None

    def _rules_of(self, entry: Entry) -> Rules | None:
        recorded = None
        if isinstance(entry, Played) and entry.rules is not None:
            recorded = _recorded_rules(entry.table, json.dumps(entry.rules))
        return recorded or self.rules_at(entry.table)

    def marked(
        self, entries: Iterable[Entry], profile: str
    ) -> Generator[tuple[Entry, list[Mark]], None, None]:
        """Each entry with its poor moves, which are cached, with one page in memory at a time.

        An entry's number gives its place, and a digest shows whether it is still the same round.
        """
        for number, group in groupby(entries, lambda entry: entry.n // _PAGE):
            kept = cache.fetch(key := [__version__, "marks", profile, number]) or {}
            page = dict(kept)
            try:
                for entry in group:
                    digest = cache.digest(repr((entry, self._rules_of(entry))))
                    match page.get(str(entry.n)):
                        case [check, found] if check == digest:
                            marks = list(map(_kept_mark, found))
                        case _:
                            marks = list(map(_mark, self.mistakes(entry)))
                            page[str(entry.n)] = [digest, marks]
                    yield entry, marks
            finally:  # the reader may stop early
                if page != kept:
                    cache.keep(key, page)

    def accuracy(self, entries: Iterable[Entry], profile: str) -> dict[str | None, Accuracy]:
        """By table, and under None for all of them. A round that cannot be judged is left out."""
        found: dict[str | None, Accuracy] = {}
        for entry, marks in self.marked(entries, profile):
            if isinstance(entry, Played) and self._rules_of(entry) and not entry.timed_out:
                new = (1, len(entry.moves), len(marks), sum(mark.cost for mark in marks))
                for table in (None, entry.table):
                    found[table] = Accuracy(*map(add, found.get(table, (0, 0, 0, 0)), new))
        return found

    def mistakes(self, entry: Entry) -> list[Mistake]:
        rules = self._rules_of(entry)
        if not isinstance(entry, Played) or not rules or not entry.moves:
            return []
        found = (
            mistake_in(view, move, chart_move(view, self._column))
            for view, move in decisions(entry, rules)
        )
        return [mistake for mistake in found if mistake]

    def better_moves(self, coached: dict[str, Coached]) -> dict[str, Move]:
        """The right move for each habit. An older save did not keep it, so the chart says."""
        found = {INSURANCE_HABIT: Move.DECLINE}
        for name, figures in coached.items():
            rules = self.rules_at(name)
            for habit in figures.habits.keys() - figures.better.keys():
                row, _, rest = habit.partition(" against ")
                if rules and rest[:1] in set(UPCARDS):
                    values = dict(self._column(rules, rest[0]).rows.get(row, {}))
                    values = {move: v for move, v in values.items() if not habit.endswith(move)}
                    if values:
                        found[habit] = max(values, key=values.__getitem__)
        for figures in coached.values():
            found |= figures.better
        return found
