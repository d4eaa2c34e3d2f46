"""Every hand that some cards can grow into, and the chance of each draw."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from termjack.engine.cards import RANKS
from termjack.engine.moves import Move
from termjack.engine.own_deck import DeckRules
from termjack.engine.pipeline import NO_CHANGES, Filter, Win
from termjack.engine.rules import Outcome

Values = tuple[int, ...]  # of cards, sorted
Counts = tuple[int, ...]  # of aces to tens
BUST = 0  # the number of the one hand that stands for every bust


class Choice(NamedTuple):
    """A hand that may draw."""

    at: int
    chances: list[float]
    after: "itemgetter[Any]"  # from a list by hand, what each draw leads to
    may_stand: bool
    may_double: bool


class Hands:
    """They are numbered from 1, each after all those that lead to it."""

    def __init__(
        self, rules: DeckRules, held: Values, left: Counts, shuffled: Counts, longest: int
    ) -> None:
        """`shuffled` are the cards that follow, if those `left` run out.

        A hand of the `longest` size draws no more, whatever the rules say.
        """
        self._rules = rules
        self.wins: list[Win] = [Win((10, 10, 10), 30, False)]
        self.fates: list[Outcome | None] = ["bust"]
        self.numbers: dict[Values, int] = {}
        self.choices: list[Choice] = []  # from the last
        self._firings: dict[tuple[Filter, bool, bool], list[int]] = {}
        waiting = [(self._number(held), left)]
        for at, counts in waiting:
            win = self.wins[at]
            if len(win.values) >= 2 and (self.fates[at] or rules.stands_by_itself(win.total)):
                continue
            if len(win.values) >= longest:
                continue
            counts = counts if any(counts) else shuffled
            chances, afters, size = [0.0], [BUST], sum(counts)
            for slot, count in enumerate(counts):
                if chances[0]:  # a higher card busts too
                    chances[0] += count / size
                elif count:
                    values = tuple(sorted((*win.values, slot + 1)))
                    is_new = values not in self.numbers
                    if (after := self._number(values)) == BUST:
                        chances[0] += count / size
                        continue
                    chances.append(count / size)
                    afters.append(after)
                    if is_new:
                        waiting.append((after, (*counts[:slot], count - 1, *counts[slot + 1 :])))
            may = [
                len(win.values) >= 2 and not rules.why_not(move, win.total, len(win.values))
                for move in (Move.STAND, Move.DOUBLE)
            ]
            # A second BUST, with no chance, keeps what `after` returns a tuple.
            self.choices.append(Choice(at, chances, itemgetter(*afters, BUST), *may))
        self.choices.reverse()

    def _number(self, values: Values) -> int:
        if values not in self.numbers:
            total, soft = self._rules.total(sum(values), values.count(1))
            if (fate := self._rules.fate(total, len(values))) == "bust":
                return BUST
            self.numbers[values] = len(self.wins)
            self.wins.append(Win(values, total, soft))
            self.fates.append(fate)
        return self.numbers[values]

    def as_played(self, at: int, doubled: bool, split: bool) -> tuple[Win, Outcome | None]:
        """A hand, and any fate that does not wait for the dealer."""
        win, fate = self.wins[at], self.fates[at]
        if win.total == 21 and len(win.values) == 2:
            fate = self._rules.natural([f"{RANKS[value - 1]}H" for value in win.values], split)
        return Win(win.values, win.total, win.soft, doubled, split, fate == "blackjack"), fate

    def firings(self, own: Filter, doubled: bool, split: bool) -> list[int]:
        """By hand, as far as the hand alone decides."""
        measures = own.measures
        key = (own, doubled and "doubled" in measures, split and "split" in measures)
        if key not in self._firings:
            wins = self.wins
            if key[1] or key[2]:
                wins = [self.as_played(at, key[1], key[2])[0] for at in range(len(wins))]
            self._firings[key] = [own.firings_by_the_hand(win) if win.values else 0 for win in wins]
        return self._firings[key]


_OF_PAYING = """ties shows_hole no_splits dealer_stands_on dealer_pushes_on bust_costs most_times
    most_added mutes turns"""
_listed = lru_cache(maxsize=6)(Hands)


def hands_from(
    rules: DeckRules,
    held: Sequence[int],
    left: Sequence[int],
    shuffled: Sequence[int],
    longest: int = 99,
) -> Hands:
    """Rules that differ only in the dealer's play, or in what is paid, share one list."""
    changes = replace(
        rules.changes, **{name: getattr(NO_CHANGES, name) for name in _OF_PAYING.split()}
    )
    bare = replace(rules, deck=(), pipeline=(), changes=changes)
    return _listed(bare, tuple(sorted(held)), tuple(left), tuple(shuffled), longest)
