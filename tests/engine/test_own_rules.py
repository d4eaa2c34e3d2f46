"""The rules that only a table file can ask for. The deal goes player, dealer up, player, down."""

import pytest

from termjack.engine import events
from termjack.engine.moves import Move
from tests.support.setups import dealt, play


@pytest.mark.parametrize(
    ("totals", "hand", "reason"),
    [
        ("8-11", "5S 3S", None),
        ("8-11", "5S 6S", None),
        ("8-11", "5S 2S", "Doubling needs 8 to 11"),
        ("8-11", "5S 7S", "Doubling needs 8 to 11"),
        ("11", "5S 5D", "Doubling needs 11"),
        ("9-16", "TS 6S", None),
        ("9-16", "AS 5S", "Doubling needs hard 9 to 16"),
    ],
)
def test_any_doubling_range(totals, hand, reason):
    table = dealt("vegas", hand.replace(" ", " 9H ") + " 9D", double_on=totals)
    assert table.why_not(Move.DOUBLE) == reason


def test_a_machine_shuffles_after_every_round_and_never_within_one():
    table = dealt("vegas", "TS 9H 2S 9D 3S", "hit", reshuffle="always")
    assert len(table.shoe.cards) == 312 - 5
    assert play(table, "stand")[-1] == events.Shuffled()
    assert len(table.view().unseen) == 312


@pytest.mark.parametrize("cards", [6, 7])
def test_a_longer_charlie(cards):
    hits = ["hit"] * (cards - 3)
    table = dealt(
        "vegas", "2S TH 2H TD 2D 2C 3S 3H 3D", *hits, charlie_pays="1:1", charlie_cards=cards
    )
    assert table.view().phase == "play"
    play(table, "hit")
    assert (table.view().hand.outcome, table.view().net) == ("charlie", 1000)


@pytest.mark.parametrize(
    ("base", "cards", "moves", "nets"),
    [
        ("european", "5S KH 6S AD 9D", "double", [-10]),
        ("european", "8S KH 8D AD 3S TD 9C", "split double stand", [-10, 0]),
        ("european", "8S KH 8D AD TS 6D KC", "split stand hit", [-10, 0]),
        ("european", "8S KH 8D AD 6D TS KC", "split hit stand", [-10, 0]),
        ("amiga", "AH AC AS KD 5S JS", "split stand", [-10, 30]),
        # With no blackjack, every stake is lost as usual.
        ("european", "8S KH 8D QD 3S TD 2C", "split double stand", [-20, -10]),
    ],
)
def test_a_late_blackjack_takes_only_the_opening_stake(base, cards, moves, nets):
    view = dealt(base, cards, *moves.split(), original_bets_only=True).view()
    assert [hand.net_cents / 100 for hand in view.hands] == nets
    assert view.bankroll == 100 * (1000 + sum(nets))
