"""Hands as sets of values, each of which knows what one more card would make of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from termjack.coach.own_deck.memory import cached_for_a_night
from termjack.engine.cards import RANKS
from termjack.engine.changes import Changes
from termjack.engine.deck_rules import DeckRules
from termjack.engine.moves import Move
from termjack.engine.pipeline import Pipeline
from termjack.engine.rules import Outcome

VALUES = range(1, 11)
_OF_DRAWING = "spare hard_aces must_hit_under most_cards five_cards_win late_doubles no_doubles"


class Held:
    """One object stands for all hands with these values."""

    def __init__(self, hands: "Hands", values: tuple[int, ...]) -> None:
        rules, size = hands.rules, len(values)
        self._hands, self.values = hands, values
        self.counts = [values.count(value) for value in range(11)]  # by value
        self.total, self.soft = rules.total(sum(values), self.counts[1])
        self.fate = rules.fate(self.total, size)
        self.natural = rules.natural([f"{RANKS[value - 1]}H" for value in values])
        self.plays_on = rules.plays_on(self.total, self.soft, size) and size < hands.longest
        self.may_stand = not rules.why_not(Move.STAND, self.total, size)
        self.may_double = not rules.why_not(Move.DOUBLE, self.total, size)

    def fate_as(self, split: bool) -> Outcome | None:
        """If it stands, where that does not wait for the dealer."""
        return self.fate or (None if split else self.natural)

    @cached_property
    def after(self) -> list["Held | None"]:
        """By the value that is drawn. A bust is None."""
        return [None, *(self._hands.of((*self.values, value)) for value in VALUES)]


class Hands:
    """Under one set of rules for drawing. Each is made when it is first reached."""

    def __init__(self, rules: DeckRules, longest: int) -> None:
        """A hand of the `longest` size draws no more, whatever the rules say."""
        self.rules, self.longest = rules, longest
        self._known: dict[tuple[int, ...], Held] = {}

    def of(self, values: Iterable[int]) -> Held | None:
        key = tuple(sorted(values))
        if not (held := self._known.get(key)):
            if self.rules.fate(self.rules.total(sum(key), key.count(1))[0], len(key)) == "bust":
                return None
            # Another thread may have been first.
            held = self._known.setdefault(key, Held(self, key))
        return held

    def holding(self, values: Iterable[int]) -> Held:
        held = self.of(values)
        assert held, "a bust has no choices"
        return held


@cached_for_a_night(maxsize=10)
def _hands(drawing: "_ByDrawing", longest: int) -> Hands:
    changes = Changes(**dict(drawing.changes))
    return Hands(replace(drawing.rules, deck=(), pipeline=Pipeline(changes=changes)), longest)


@dataclass(frozen=True)
class _ByDrawing:
    """Rules that differ only in what is paid are equal here, and so share their hands."""

    changes: tuple[tuple[str, Any], ...]
    rules: DeckRules = field(compare=False)


def hands_under(rules: DeckRules, is_estimate: bool = False) -> Hands:
    """An estimate leaves out long hands, which are rare but are most of the work."""
    longest = 99 if not is_estimate else 5 if "cards" in rules.pipeline.measures else 4
    changes = tuple((name, getattr(rules.changes, name)) for name in _OF_DRAWING.split())
    return _hands(_ByDrawing(changes, rules), longest)
