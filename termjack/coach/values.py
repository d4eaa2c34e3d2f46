"""Each legal move's expected profit, for one unit of the hand's stake."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from termjack.coach.dealer import TOTALS, ShoeTooShort
from termjack.coach.position import legal_plays
from termjack.coach.solver import Solver
from termjack.coach.split import Split
from termjack.engine.cards import DECK, HIDDEN, PIPS, Card
from termjack.engine.money import DOLLAR
from termjack.engine.moves import Move
from termjack.engine.rules import INSURANCE_PAYS, Rules
from termjack.engine.view import View


class Outlook(NamedTuple):
    """More chances, for saying why a move is best."""

    standing_wins: float = 0.0
    one_card_makes: float = 0.0  # a total of 17 to 21
    late_blackjack: float = 0.0  # where the dealer has not peeked


class Odds(NamedTuple):
    values: dict[Move, float]
    chances: dict[str, float]  # those that explain the values
    outlook: Outlook = Outlook()
    exact: bool = True

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)

    def loss(self, move: Move) -> float:
        """How far a move falls short of the best one; rounding error counts as a tie."""
        loss = self.values[self.best] - self.values[move]
        return loss if loss > 1e-9 else 0.0


@lru_cache(maxsize=2)
def stand_ins(rules: Rules) -> dict[Card, Card]:
    """For each card, the one that stands in for all that these rules cannot tell from it."""
    first: dict[object, Card] = {}
    return {
        card: first.setdefault(
            (PIPS[card], *((rules.natural((card, c)), rules.is_pair(card, c)) for c in DECK)), card
        )
        for card in DECK
    }


def move_values(
    solver: Solver,
    cards: list[Card],
    unseen: Counter[Card],
    moves: Iterable[Move],
    hands: int = 1,
    active: int = 0,
) -> dict[Move, float]:
    """The value of these moves, given that a peek found nothing. `unseen` counts stand-ins.

    An early surrender is chosen before the peek, so beside it all are valued from before too.
    """
    rules, shoe = solver.rules, solver.pack(unseen)
    hand, live = solver.holding(cards, split=hands > 1), solver.live(shoe)
    values: dict[Move, float] = {}
    for move in moves:
        if move is Move.SURRENDER:
            values[move] = rules.profit["surrender"] / DOLLAR
        elif move is Move.SPLIT:
            pair = [stand_ins(rules)[card] for card in cards]
            split = Split(solver, pair, unseen, opening=active == 0)
            values[move] = split.profit(rules.split_hands - hands) / live
        else:
            values[move] = solver.profit(move, hand, shoe, opening=active == 0) / live
    if solver.is_before_peek(values):
        lost = (1 - live) * hand.against_blackjack
        values |= {
            move: live * v + lost for move, v in values.items() if move is not Move.SURRENDER
        }
    return values


def insurance_values(chance: float, cost: float = 0.5) -> dict[Move, float]:
    return {Move.DECLINE: 0.0, Move.INSURE: cost * (chance * INSURANCE_PAYS - (1 - chance))}


def exact_odds(view: View) -> Odds:
    """The odds for the decision in view. Raises ShoeTooShort where the cards may run out."""
    unseen = Counter(map(stand_ins(view.rules).__getitem__, view.unseen))
    solver = Solver(view.rules, view.dealer[0], unseen)
    shoe = solver.pack(unseen)
    if view.phase == "insurance":
        chance = solver.blackjack(shoe)
        cost = view.hand.insurance_cost / view.hand.stake_cents
        return Odds(insurance_values(chance, cost), {"dealer_blackjack": chance})
    if view.phase == "surrender":
        return _surrender_odds(view, solver, unseen)
    live = solver.live(shoe)
    values = move_values(solver, view.hand.cards, unseen, view.legal, len(view.hands), view.active)
    hand = solver.holding(view.hand.cards, view.hand.from_split)
    chances, made = {}, 0.0
    if Move.HIT in values:
        draws = solver.draws(hand, shoe)
        safe = sum(chance * solver.live(left) for chance, _, left in draws)
        made = sum(p * solver.live(left) for p, after, left in draws if after.total >= TOTALS[0])
        chances["bust_on_hit"] = max(0.0, 1 - safe / live)
    ends = solver.ends(shoe)
    chances["dealer_busts"] = max(0.0, ends[len(TOTALS) - 1] / live)
    wins = sum(chance for chance, back in zip(ends, hand.returns, strict=True) if back > 1)
    return Odds(values, chances, Outlook(wins / live, made / live, late_blackjack=ends[-1]))


def _surrender_odds(view: View, solver: Solver, unseen: Counter[Card]) -> Odds:
    cards, moves = view.hand.cards, legal_plays(view.rules, view.hand.cards, view.dealer[0])
    if view.bankroll < view.hand.stake_cents:
        moves = [move for move in moves if move not in (Move.DOUBLE, Move.SPLIT)]
    values = move_values(solver, cards, unseen, moves)
    surrender = values.pop(Move.SURRENDER)
    return Odds(
        {Move.DECLINE: max(values.values()), Move.SURRENDER: surrender},
        {"dealer_blackjack": solver.blackjack(solver.pack(unseen))},
    )


def odds(view: View) -> Odds:
    """The odds in play. A shoe too short to finish the round is valued as if refilled."""
    try:
        return exact_odds(view)
    except ShoeTooShort:
        seen = [card for hand in view.hands for card in hand.cards] + view.dealer
        refilled = Counter(view.rules.cards) - Counter(c for c in seen if c != HIDDEN)
        return exact_odds(view._replace(unseen=list(refilled.elements())))._replace(exact=False)
