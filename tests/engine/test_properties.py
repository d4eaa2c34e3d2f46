"""What must hold under any rules, at any number of seats, in any order of play."""

from collections import Counter
from copy import deepcopy

import pytest

from termjack.engine import events
from termjack.engine.cards import DECK, HIDDEN
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import steps
from termjack.engine.validate_table import is_valid
from termjack.errors import Refusal
from tests.support.games import games, plays
from tests.support.marks import examples
from tests.support.setups import play

MONEY = events.Settled | events.InsuranceSettled | events.Rebought


def worth(seat):
    now = seat.round
    staked = sum(hand.stake_cents for hand in now.hands if not hand.outcome)
    insured = 0 if now.insurance_net_cents else now.insurance_cents
    return seat.bankroll + staked + insured


@games
def test_money_is_conserved_and_no_card_is_in_two_places(rules, random, seats):
    for table, move, number in plays(rules, random, seats):
        expected = {seat.number: worth(seat) for seat in table.seats.values()}
        for event in play(table, move, number):
            if isinstance(event, MONEY):
                expected[event.seat] += event.cents
        for seat in table.seats.values():
            assert worth(seat) == expected[seat.number]
            assert type(seat.bankroll) is int and seat.bankroll >= 0
        hands = [hand for seat in table.seats.values() for hand in seat.round.hands]
        held = table.dealer + [card for hand in hands for card in hand.cards]
        in_use = table.shoe.cards + held if table.is_open else table.shoe.cards
        assert Counter(in_use) <= Counter(DECK * rules.decks)
        assert is_valid(table)


@games
def test_an_open_round_always_waits_on_somebody(rules, random, seats):
    for table, move, number in plays(rules, random, seats, steps=20):
        play(table, move, number)
        views = [table.view(seat) for seat in table.seats]
        assert table.is_open == any(view.deciding for view in views)
        assert all(view.legal for view in views if view.deciding)


@examples(50)
@games
def test_an_illegal_move_changes_nothing(rules, random, seats):
    for table, move, number in plays(rules, random, seats, steps=10):
        before = deepcopy(table)
        for seat in table.seats:
            view = table.view(seat)
            illegal = [move for move in Move if move not in view.legal]
            for wrong in [*illegal, Bet(150 if view.may_bet else 100)]:
                with pytest.raises(Refusal):
                    table.play(wrong, seat)
        assert table == before
        table.play(move, number)


@examples(50)
@games
def test_nothing_reveals_the_hole_card_or_the_order_of_the_shoe(rules, random, seats):
    for table, move, number in plays(rules, random, seats, steps=20):
        table.play(move, number)
        dealers = [event.card for event in table.events if isinstance(event, events.DealerDealt)]
        assert dealers[1:2] in ([], [HIDDEN])
        if table.is_open:
            assert all(table.view(seat).dealer[1:] == [HIDDEN] for seat in table.seats)
            assert not any(isinstance(event, events.Revealed) for event in table.events)
        if table.is_open and table.shoe.cards:
            twin = deepcopy(table)
            twin.dealer[1], twin.shoe.cards[0] = twin.shoe.cards[0], twin.dealer[1]
            random.shuffle(twin.shoe.cards)
            assert all(twin.view(seat) == table.view(seat) for seat in table.seats)


@examples(50)
@games
def test_every_seat_sees_the_same_table(rules, random, seats):
    for table, move, number in plays(rules, random, seats, steps=10):
        table.play(move, number)
        views = {seat: table.view(seat) for seat in table.seats}
        for view in views.values():
            assert (view.dealer, view.unseen) == (views[0].dealer, views[0].unseen)
            shown = {other.seat: other.hands for other in view.neighbours}
            assert shown == {seat: views[seat].hands for seat in views if seat != view.seat}


def cards_and_money(view):
    others = [other._replace(phase="") for other in view.neighbours]
    return view._replace(phase="", active=0, may_bet=False, legal=[], neighbours=others)


@examples(50)
@games
def test_following_the_events_leads_every_seat_to_the_table_as_it_is(rules, random, seats):
    for table, move, number in plays(rules, random, seats, steps=20):
        before = [table.view(seat) for seat in table.seats]
        happened = [*table.play(move, number), events.Peeked(False)]  # which changes nothing
        for view in before:
            followed = steps(view, happened)[-1].view
            assert cards_and_money(followed) == cards_and_money(table.view(view.seat))
