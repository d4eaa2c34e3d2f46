"""Working out the indices, one upcard at a time.

Every hand that the chart leads to is solved on five typical shoes. A choice's index is the count
at which its best move changes, on average over the hands that have that choice. As a true count
is rounded down, +2 is judged at +2.5.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod, sqrt
from statistics import NormalDist, fmean

from termjack.coach.chart import Chart, deals, heading
from termjack.coach.counting import TAGS, counts
from termjack.coach.indices import COUNTS, Index, card_for, choices_in_turn, hand_name
from termjack.coach.position import has_choice, legal_plays
from termjack.coach.solver import Solver
from termjack.coach.typical import read_off, stepped, steps_to
from termjack.coach.values import insurance_values, move_values, stand_ins
from termjack.engine.cards import DECK, PIPS, Card
from termjack.engine.moves import ANSWERS, Move
from termjack.engine.rules import Rules

_SOLVED_NEAR = (5, 10)  # true counts, either way
_RAREST = 1e-5  # the chance, against one upcard, below which a longer hand is left out
_EXAMPLES = 6
_FIRST_CARDS = 4  # that are out before any choice

Cards = tuple[Card, ...]
Values = dict[Move, float]


@dataclass
class _Choice:
    """Whether to make one move. The sums are of each value times its chance, by true count."""

    hand: str
    about: Move
    on_chart: bool
    chances: dict[Cards, float] = field(default_factory=dict)
    sums: dict[int, Values] = field(default_factory=lambda: {n: defaultdict(float) for n in COUNTS})

    def rival(self, count: int) -> Move:
        values = self.sums[count]
        return max((move for move in values if move is not self.about), key=values.__getitem__)

    def gain(self, count: int) -> float:
        return self.sums[count][self.about] - self.sums[count][self.rival(count)]


def find_indices(chart: Chart, upcard: str) -> list[Index]:
    """The chart needs only this upcard's column."""
    rules, alike = chart.rules, stand_ins(chart.rules)
    up = alike[card_for(upcard)]
    rest = list((Counter(rules.cards) - Counter([up])).elements())
    hands = _hands_met(chart, up, Counter(map(alike.__getitem__, rest)))
    shows = fmean(heading(card) == upcard for card in DECK)
    choices: dict[tuple[str, Move], _Choice] = {}
    for cards, points in _solved(rules, up, rest, list(hands)).items():
        values = {count: read_off(points, count + 0.5) for count in COUNTS}
        for about, moves in _choices_met(chart, cards, up):
            hand, on_chart = hand_name(rules, cards, moves), chart.move(cards, up, moves) is about
            choice = choices.setdefault((hand, about), _Choice(hand, about, on_chart))
            choice.chances[cards] = hands[cards]
            for count in COUNTS:
                chance = shows * hands[cards] * _likelier([*cards, up], count + 0.5)
                for move in moves:
                    choice.sums[count][move] += chance * values[count][move]
    found = (_index_of(choice, rules, upcard) for choice in choices.values())
    return [index for index in found if index]


def _hands_met(chart: Chart, up: Card, shoe: Counter[Card]) -> dict[Cards, float]:
    """Each opening hand, and each that the chart hits its way to, with its chance."""
    rules = chart.rules
    met: dict[Cards, float] = {}
    dealt = {tuple(cards): chance for cards, _, chance in deals(shoe, 2)}
    while dealt:
        met |= dealt
        longer: dict[Cards, float] = defaultdict(float)
        for cards, chance in dealt.items():
            if chart.move(cards, up, legal_plays(rules, cards, up)) is Move.HIT:
                left = shoe - Counter(cards)
                for card, count in left.items():
                    longer[_by_value(rules, (*cards, card))] += chance * count / left.total()
        dealt = {
            cards: chance
            for cards, chance in longer.items()
            if chance > _RAREST and has_choice(rules, cards)
        }
    return met


def _by_value(rules: Rules, cards: Cards) -> Cards:
    """The hand by its values alone, since suits and ranks do not matter past two cards."""
    return tuple(
        stand_ins(rules)[heading(card) + "H"] for card in sorted(cards, key=PIPS.__getitem__)
    )


def _solved(
    rules: Rules, up: Card, rest: list[Card], hands: list[Cards]
) -> dict[Cards, list[tuple[float, Values]]]:
    """Each hand's true count and values on each typical shoe, all from before any peek."""
    upward = {max(1, steps_to(rules, count)) for count in _SOLVED_NEAR}
    points = defaultdict(list)
    for steps in sorted({0, *upward, *(-steps for steps in upward)}):
        shoe = Counter(map(stand_ins(rules).__getitem__, stepped(rest, steps)))
        solver = Solver(rules, up, shoe)
        for cards in hands:
            unseen = shoe - Counter(cards)
            left = solver.pack(unseen)
            values = move_values(solver, list(cards), unseen, legal_plays(rules, cards, up))
            if not solver.is_before_peek(values):  # only their differences are wanted
                values = {move: value * solver.live(left) for move, value in values.items()}
            values |= insurance_values(solver.blackjack(left))
            points[cards].append((counts(list(unseen.elements()))[1], values))
    return points


def _choices_met(chart: Chart, cards: Cards, up: Card) -> Iterator[tuple[Move, list[Move]]]:
    """The choices that this hand faces in turn, up to the first move that the chart makes."""
    rules = chart.rules
    if len(cards) == 2 and rules.offers_insurance(up, rules.natural(cards)):
        yield Move.INSURE, list(ANSWERS)
    if has_choice(rules, cards):
        for about, moves in choices_in_turn(legal_plays(rules, cards, up)):
            yield about, moves
            if chart.move(cards, up, moves) is about:
                return


def _likelier(cards: list[Card], true_count: float) -> float:
    """Each point of the count moves a tenth of a card a deck from each low rank to a high one."""
    return prod(1 - TAGS[card] * true_count / 40 for card in cards)


def _index_of(choice: _Choice, rules: Rules, upcard: str) -> Index | None:
    made = {count: choice.gain(count) > 1e-12 for count in COUNTS}
    changes = [count for count in COUNTS[1:] if made[count] != made[count - 1]]
    if not changes:
        return None
    index = min(changes, key=abs)
    made_above = made[index]
    commonest = sorted(choice.chances, key=lambda cards: -choice.chances[cards])
    return Index(
        hand=choice.hand,
        up=upcard,
        index=index,
        move=choice.about if made_above else choice.rival(index),
        below=choice.rival(index - 1) if made_above else choice.about,
        worth=_worth(choice, rules, index, made_above),
        examples=[list(cards) for cards in commonest[:_EXAMPLES]],
    )


def _worth(choice: _Choice, rules: Rules, index: int, made_above: bool) -> float:
    """Over 100 rounds, what the index gains at the counts where it leaves the chart."""
    worth = 0.0
    for count, share in _shares(rules.decks, rules.cut).items():
        made = made_above if count >= index else not made_above
        if made != choice.on_chart:
            units_bet = max(count, 1)
            gain = choice.gain(count) if made else -choice.gain(count)
            worth += 100 * share * units_bet * gain
    return worth


@lru_cache(maxsize=1)
def _shares(decks: int, cut: int) -> dict[int, float]:
    """How often each true count comes up before the cut. The farthest take in all beyond."""
    size, variance = len(DECK) * decks, fmean(tag**2 for tag in TAGS.values())
    spreads = [
        sqrt(variance * out * (size - out) / (size - 1)) * len(DECK) / (size - out)
        for out in range(_FIRST_CARDS, min(cut + _FIRST_CARDS, size))
    ]
    under = {count: fmean(NormalDist(0, s).cdf(count) for s in spreads) for count in COUNTS[1:]}
    return {count: under.get(count + 1, 1) - under.get(count, 0) for count in COUNTS}
