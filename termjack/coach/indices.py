"""Playing by the count: the chart, and the Hi-Lo counts at which its moves change.

A player asks in turn whether to insure, surrender, split, double and stand, and each of those
choices may have an index. A true count is rounded down.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from termjack.coach.chart import Chart, heading, row_in_play, row_of
from termjack.engine.cards import Card
from termjack.engine.moves import Move
from termjack.engine.rules import Rules

COUNTS = range(-10, 11)  # that are looked at; a count beyond them is played as the nearest
WORTH_LEARNING = 40  # indices; at six decks, all the rest gain a tenth as much
INSURANCE = "insurance"  # in place of a hand
IN_TURN = (Move.INSURE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND)


@dataclass
class Index:
    """The true count at which the best move for one hand and upcard changes."""

    hand: str  # a chart's row, or INSURANCE
    up: str
    index: int
    move: Move  # at that count or above
    below: Move
    worth: float  # over the chart, in units for each 100 rounds
    examples: list[list[Card]]  # the commonest hands that it applies to

    @property
    def about(self) -> Move:
        """The move that is made on one side of the index, and passed over on the other."""
        return next(move for move in IN_TURN if move in (self.move, self.below))

    @property
    def upcard(self) -> Card:
        return card_for(self.up)

    def move_at(self, true_count: int) -> Move:
        return self.move if true_count >= self.index else self.below


def card_for(upcard: str) -> Card:
    """A card that stands for a chart's column. Most ten-values are faces."""
    return "KH" if upcard == "T" else upcard + "H"


def hand_name(rules: Rules, cards: Sequence[Card], moves: Collection[Move]) -> str:
    """The hand's name in an index: its row in the chart, or its total where nothing splits."""
    if Move.INSURE in moves:
        return INSURANCE
    splits = rules.split_hands > 1
    return str(row_in_play(rules, cards, moves) if splits else row_of(rules, cards, as_pair=False))


def choices_in_turn(legal: Collection[Move]) -> Iterable[tuple[Move, list[Move]]]:
    """Each move to consider, with all that are still open by then."""
    still_open = list(legal)
    for move in IN_TURN:
        if move in still_open:
            yield move, list(still_open)
            still_open.remove(move)


class Indices:
    """A chart and its indices, which together give the move at any true count."""

    def __init__(self, chart: Chart, found: Iterable[Index]) -> None:
        self.chart = chart
        self.by_worth = sorted(found, key=lambda index: -index.worth)
        self._by_choice = {(index.hand, index.up, index.about): index for index in self.by_worth}

    def plan(self, cards: Sequence[Card], up: Card, legal: Collection[Move]) -> dict[int, Move]:
        """The move at each of COUNTS."""
        usual = self.chart.move(cards, up, legal)
        if Move.STAND in legal and Move.HIT not in legal:  # a split ace, which no index is for
            return dict.fromkeys(COUNTS, usual)
        plan: dict[int, Move] = {}
        for move, still_open in choices_in_turn(legal):
            if usual not in still_open:
                usual = self.chart.move(cards, up, still_open)
            choice = (hand_name(self.chart.rules, cards, still_open), heading(up), move)
            if index := self._by_choice.get(choice):
                plan = {count: move for count in COUNTS if index.move_at(count) is move} | plan
            elif move is usual:
                return dict.fromkeys(COUNTS, move) | plan
        return dict.fromkeys(COUNTS, Move.DECLINE if Move.DECLINE in legal else Move.HIT) | plan
