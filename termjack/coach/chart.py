"""The strategy chart and the house edge, worked out from a full shoe one upcard at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from termjack.coach.position import legal_plays
from termjack.coach.solver import Solver
from termjack.coach.values import move_values, stand_ins
from termjack.engine.cards import PIPS, RANKS, Card
from termjack.engine.moves import Move
from termjack.engine.rules import Rules

UPCARDS = "23456789TA"
SECTIONS = ("hard", "soft", "pairs")
CODES = {
    "H": (Move.HIT,),
    "S": (Move.STAND,),
    "P": (Move.SPLIT,),
    "Dh": (Move.DOUBLE, Move.HIT),
    "Ds": (Move.DOUBLE, Move.STAND),
    "Rh": (Move.SURRENDER, Move.HIT),
    "Rs": (Move.SURRENDER, Move.STAND),
    "Rp": (Move.SURRENDER, Move.SPLIT),
}


class Row(NamedTuple):
    section: str
    label: str  # a total, or a pair's card
    size: int = 2  # cards held; more than 2 only where a Charlie makes it matter

    def __str__(self) -> str:
        return f"{self.section} {self.label}" + (f" of {self.size} cards" if self.size > 2 else "")


@dataclass
class Column:
    """All that is known about one upcard."""

    profit: float  # its share of a round's expected profit
    rows: dict[str, dict[Move, float]]  # each move's mean value over the hands of a row


def heading(card: Card) -> str:
    """A card's column, or a pair's row."""
    return RANKS[PIPS[card] - 1]


def sizes(rules: Rules) -> range:
    """The numbers of cards held that have a chart of their own."""
    return range(2, rules.charlie_cards if rules.charlie_pays else 3)


def row_of(rules: Rules, cards: Sequence[Card], as_pair: bool = True) -> Row:
    if as_pair and len(cards) == 2 and rules.is_pair(cards[0], cards[1]):
        return Row("pairs", heading(cards[0]))
    total, soft = rules.score(cards)
    return Row("soft" if soft else "hard", str(total), len(cards) if rules.charlie_pays else 2)


def row_in_play(rules: Rules, cards: Sequence[Card], legal: Collection[Move]) -> Row:
    """The row to read: a pair that cannot be split now is only its total."""
    may_split = Move.SPLIT in legal or Move.DECLINE in legal  # at once, or after the peek
    return row_of(rules, cards, as_pair=may_split or rules.split_hands == 1)


def deals(shoe: Counter[Card], size: int) -> Iterator[tuple[list[Card], Counter[Card], float]]:
    """Every hand of this size, with the shoe that it leaves and its chance."""
    all_ways = comb(shoe.total(), size)
    for cards in combinations_with_replacement(shoe, size):
        if sum(PIPS[card] for card in cards) <= 21:
            held = Counter(cards)
            if ways := prod(comb(shoe[card], count) for card, count in held.items()):
                yield list(cards), shoe - held, ways / all_ways


def study(rules: Rules, upcard: str) -> Column:
    """Value every opening hand against one of UPCARDS."""
    full = Counter(stand_ins(rules)[card] for card in rules.cards)
    profit = 0.0
    hands: dict[Row, list[tuple[float, dict[Move, float]]]] = defaultdict(list)
    pairs_as_totals: dict[Row, list[tuple[float, dict[Move, float]]]] = defaultdict(list)
    ups = [card for card in full if heading(card) == upcard]
    # To the dealer, ten-values differ only in whether they can make a blackjack.
    solvers = {rules.is_dealer_blackjack(up, "AH"): Solver(rules, up, full) for up in ups}
    for up in ups:
        solver = solvers[rules.is_dealer_blackjack(up, "AH")]
        for size in sizes(rules):
            for cards, unseen, chance in deals(full - Counter([up]), size):
                chance *= full[up] / full.total()
                values = move_values(solver, cards, unseen, legal_plays(rules, cards, up))
                if size == 2:
                    live = 1 if solver.is_before_peek(values) else solver.live(solver.pack(unseen))
                    lost = (1 - live) * solver.holding(cards).against_blackjack
                    profit += chance * (live * max(values.values()) + lost)
                if len(values) > 1:
                    hands[row := row_of(rules, cards)].append((chance, values))
                    if row.section == "pairs":
                        unsplit = dict(values)
                        unsplit.pop(Move.SPLIT, None)
                        pairs_as_totals[row_of(rules, cards, False)].append((chance, unsplit))
    rows = {
        str(row): {
            move: sum(chance * values[move] for chance, values in cases) / sum(c for c, _ in cases)
            for move in cases[0][1]
        }
        for row, cases in (pairs_as_totals | hands).items()
    }
    return Column(profit, rows)


@dataclass
class Chart:
    """A table's basic strategy, with the columns that have been worked out so far."""

    rules: Rules
    columns: Mapping[str, Column]

    @property
    def progress(self) -> float:
        return len(self.columns) / len(UPCARDS)

    @property
    def complete(self) -> bool:
        return len(self.columns) == len(UPCARDS)

    @property
    def house_edge(self) -> float:
        """In per cent of the opening stake, off the top of the shoe, without insurance."""
        return -100 * sum(self.columns[up].profit for up in UPCARDS)

    def rows(self, section: str, size: int = 2) -> list[Row]:
        """The rows that are printed."""
        if section == "pairs":
            return [Row(section, label) for label in UPCARDS] if size == 2 else []
        if size == 2:
            return [Row(section, str(n)) for n in range(5 if section == "hard" else 13, 22)]
        rows = (Row(section, str(total), size) for total in range(2, 22))
        return [row for row in rows if any(self.values(row, up) for up in self.columns)]

    def values(self, row: Row, upcard: str) -> dict[Move, float]:
        return self.columns[upcard].rows.get(str(row), {})

    def code(self, row: Row, upcard: str) -> str:
        values = self.values(row, upcard)
        if not values:  # no hand of this size has that total and a choice
            return "H" if int(row.label) < 17 else "S"
        codes = [code for code, moves in CODES.items() if values.keys() >= set(moves)]
        # By the first move, then the one to fall back on. A plain code, listed first, wins a tie.
        return max(codes, key=lambda code: (values[CODES[code][0]], values[CODES[code][-1]]))

    def move(self, cards: Sequence[Card], up: Card, legal: Collection[Move]) -> Move:
        """What the chart says to do, among the moves that are legal."""
        if Move.INSURE in legal:
            return Move.DECLINE
        if Move.STAND in legal and Move.HIT not in legal:  # a split ace
            return Move.SPLIT if Move.SPLIT in legal else Move.STAND
        code = self.code(row_in_play(self.rules, cards, legal), heading(up))
        return next(move for move in (*CODES[code], Move.HIT, Move.DECLINE) if move in legal)
