"""The typical shoe at a Hi-Lo count.

A step up deals two of each low card from a full shoe, and one of each neutral card so that their
share stays the same. A step down deals the high cards instead. Whole cards seldom give the count
that is wanted, so a value there is read off a parabola through the three nearest shoes.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import TypeVar

from termjack.coach.counting import TAGS, counts
from termjack.coach.values import Odds, exact_odds
from termjack.engine.cards import DECK, RANKS, Card
from termjack.engine.rules import Rules
from termjack.engine.view import View

Name = TypeVar("Name")

_POINTS = 3


def stepped(unseen: Iterable[Card], steps: int) -> list[Card]:
    """These cards after so many steps. A rank gives only what it has."""
    left = Counter(unseen)
    for rank in RANKS:
        tag = TAGS[rank + "S"]
        wanted = abs(steps) if not tag else max(0, 2 * tag * steps)
        of_rank = [card for card in DECK if card[0] == rank]
        for _ in range(wanted):
            left[max(of_rank, key=left.__getitem__)] -= 1
    return sorted(left.elements())


def steps_to(rules: Rules, true_count: float) -> int:
    """A step moves the running count by 10, and takes a quarter of a deck."""
    return round(true_count * rules.decks / (10 + abs(true_count) / 4))


def read_off(points: Sequence[tuple[float, Mapping[Name, float]]], at: float) -> dict[Name, float]:
    """Values at one true count, from values at others."""
    nearest = sorted(points, key=lambda point: abs(point[0] - at))[:_POINTS]
    xs, base = [x for x, _ in nearest], nearest[0][1]
    weights = [prod((at - other) / (x - other) for other in xs if other != x) for x in xs]
    return {
        name: value
        + sum(w * (more[name] - value) for w, (_, more) in zip(weights, nearest, strict=True))
        for name, value in base.items()
    }


def odds_at(view: View, true_count: float) -> Odds:
    """For a hand that came from a full shoe. The count includes the cards that show."""
    most = 2 * view.rules.decks - 1  # steps, so that no kind of card runs out
    middle = max(1 - most, min(steps_to(view.rules, true_count), most - 1))
    shoes = [stepped(view.unseen, steps) for steps in (middle - 1, middle, middle + 1)]
    found = [(counts(shoe)[1], exact_odds(view._replace(unseen=shoe))) for shoe in shoes]
    values = read_off([(count, odds.values) for count, odds in found], true_count)
    chances = read_off([(count, odds.chances) for count, odds in found], true_count)
    return Odds(values, {name: max(0, min(chance, 1)) for name, chance in chances.items()})
