from collections import Counter
from math import prod

import pytest

from termjack.engine import events
from termjack.engine.cards import DECK
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.errors import Refusal
from tests.support.setups import dealt, play, rules


def shuffled(base, seed):
    shoe = Shoe(str(seed))
    shoe.shuffle(rules(base))
    return shoe


def test_a_seed_always_deals_the_same_cards():
    assert shuffled("vegas", 1).cards[:-9:-1] == ["TH", "2H", "7D", "8D", "2S", "9D", "5C", "9C"]


def test_the_shuffle_is_fair():
    table, shoe, places = rules("ti85"), Shoe("fair"), Counter()
    for _ in range(5200):
        shoe.shuffle(table)
        places.update(enumerate(shoe.cards))
    chi_squared = sum((places[at, card] - 100) ** 2 / 100 for at in range(52) for card in DECK)
    assert 2350 < chi_squared < 2950  # 2,652 is expected, give or take 73


@pytest.mark.parametrize(
    ("base", "cut"), [("amiga", 156), ("vegas", 234), ("downtown", 68), ("european", 234)]
)
def test_the_cut_card(base, cut):
    for out, shuffles in ((cut - 1, False), (cut, True)):
        table = dealt(base, "TS 9H 9S 9D")
        del table.shoe.cards[: out - 4]
        assert (events.Shuffled() in play(table, "stand")) == shuffles
        assert len(table.shoe.cards) == 52 * table.rules.decks - out * (not shuffles)


def test_ten_misses():
    table, shoe, lasted = rules("ti85"), Shoe("misses"), Counter()
    for _ in range(4000):
        shoe.shuffle(table)
        lasted[52 - shoe.reserve] += 1
    assert set(lasted) <= set(range(40, 53))
    for out in range(40, 53):
        chance = (out / 52) ** 10 * prod(1 - (n / 52) ** 10 for n in range(40, out))
        assert lasted[out] / 4000 == pytest.approx(chance, abs=0.02)


@pytest.mark.parametrize("base", ["ti85", "vegas"])
def test_a_reshuffle_in_mid_hand_leaves_the_table_out(base):
    table = dealt(base, "2S 9H 3S 9D", decks=1)
    del table.shoe.cards[table.shoe.reserve :]
    assert [type(event) for event in play(table, "hit")] == [events.Shuffled, events.Dealt]
    assert sorted(table.shoe.cards + table.dealt) == sorted(DECK)


def test_amiga_shuffles_on_request():
    table = dealt("amiga", "TS 9H 9S 9D", "stand", "shuffle")
    assert len(table.shoe.cards) == 208


def test_stacking_cannot_invent_cards():
    with pytest.raises(Refusal, match="AS"):
        Table.fresh(rules("ti85"), 100, "", ["AS", "AS"])
