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
