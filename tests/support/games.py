"""Random games, for the property tests."""

from hypothesis import given
from hypothesis import strategies as st

from termjack.engine.moves import Bet, Move
from termjack.engine.table import Table
from tests.support.setups import any_rules

BANKROLLS = [250, 2_050, 100_000]

solo_games = given(any_rules, st.randoms(use_true_random=True))
games = given(any_rules, st.randoms(use_true_random=True), st.integers(1, 5))


def plays(rules, random, seats=1, steps=40):
    """A table, a legal move and the seat to make it, over and over. The caller makes the move."""
    table = Table.fresh(rules, random.choice(BANKROLLS), str(random.random()))
    for _ in range(seats - 1):
        table.sit(random.choice(BANKROLLS))
    if random.random() < 0.5:  # aces, tens and pairs, where the quirks are
        table.shoe.cards.sort(key=lambda card: card[0] in "A8TJ")
    for _ in range(steps * seats):
        views = [table.view(number) for number in table.seats]
        view = random.choice([view for view in views if view.legal or view.may_bet])
        stake = 100 * random.randint(1, max(1, min(15, view.bankroll // 100)))
        moves = [*view.legal, Bet(stake)] if view.may_bet else view.legal
        yield table, Move.SPLIT if Move.SPLIT in moves else random.choice(moves), view.seat
