"""Several seats. The deal goes round them, then to the dealer, twice."""

import pytest

from termjack.engine import events
from termjack.engine.cards import parse_cards
from termjack.engine.table import Table
from termjack.errors import Refusal
from tests.support.setups import play, rules


def seated(cards, seats=2, base="vegas", **keys):
    table = Table.fresh(rules(base, **keys), 100_000, "tests", parse_cards(cards))
    for _ in range(seats - 1):
        table.sit(100_000)
    return table


def all_bet(table):
    for seat in table.seats:
        play(table, "bet 10", seat)
    return table


def phases(table):
    return [table.view(seat).phase for seat in table.seats]


def test_the_last_bet_brings_the_deal():
    table = seated("TS 9S 7H QS 8S TH")
    assert play(table, "bet 10", seat=1) == []
    play(table, "bet 20", seat=0)
    assert [table.view(seat).hand.cards for seat in (0, 1)] == [["TS", "QS"], ["9S", "8S"]]
    assert [table.view(seat).bankroll for seat in (0, 1)] == [98_000, 99_000]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_seats_act_in_any_order_and_the_dealer_waits_for_all(order):
    table = all_bet(seated("TS 9S 7H QS 7S TH"))
    assert play(table, "stand", order[0]) == []
    with pytest.raises(Refusal, match="others are still playing"):
        play(table, "hit", order[0])
    play(table, "stand", order[1])
    assert [table.view(seat).net for seat in (0, 1)] == [1000, -1000]


def test_the_peek_waits_for_every_answer():
    table = all_bet(seated("TS 9S AH QS 7S KH"))
    assert events.Peeked(blackjack=True) not in play(table, "insure", seat=1)
    assert phases(table) == ["insurance", "wait"]
    assert events.Peeked(blackjack=True) in play(table, "decline", seat=0)
    assert [table.view(seat).net for seat in (0, 1)] == [-1000, 0]


def test_the_dealer_draws_while_any_hand_waits_on_him():
    table = all_bet(seated("TS 9S 6H 6S 9D TH  KS 5H"))
    play(table, "hit", seat=0)
    play(table, "stand", seat=1)
    assert table.dealer == ["6H", "TH", "5H"]


def test_a_deal_can_go_ahead_without_a_seat_whose_late_bet_then_waits():
    table = seated("TS 7H QS TH")
    play(table, "bet 10", seat=1)
    table.deal()
    assert phases(table) == ["bet", "play"]
    assert play(table, "bet 5", seat=0) == []
    play(table, "stand", seat=1)
    assert (table.view(0).hands, table.view(0).bankroll) == ([], 100_000)
    play(table, "bet 10", seat=1)
    assert table.view(0).stake == 500


def test_there_are_five_seats_and_nobody_leaves_in_mid_round():
    table = seated("", seats=5)
    with pytest.raises(Refusal, match="Every seat"):
        table.sit(100)
    assert table.get_up(2) == 100_000
    assert table.sit(100) == 2
    table = all_bet(seated("TS 9S 7H QS 7S TH"))
    with pytest.raises(Refusal, match="Finish"):
        table.get_up(1)


def test_nobody_shuffles_under_an_open_round():
    table = seated("TS 7H QS TH", base="amiga")
    play(table, "bet 10", seat=1)
    table.deal()
    assert "shuffle" not in table.view(0).legal


def test_one_deck_is_never_split_into_more_hands_than_it_can_serve():
    tens = [rank + suit for rank in "TJQK" for suit in "SHDC"]
    cards = [*tens[:5], "5H", *tens[5:10], "6H", *tens[10:]]
    table = all_bet(seated(" ".join(cards), seats=5, decks=1))
    for seat in range(4):
        play(table, "split", seat)
    with pytest.raises(Refusal, match="shoe is too small"):
        play(table, "split", seat=4)
