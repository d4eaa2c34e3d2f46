import pytest
from hypothesis import given
from hypothesis import strategies as st

from termjack.engine.cards import parse_cards
from termjack.engine.match import HANDS, LEAST_BET, STACK, Match
from termjack.engine.moves import Bet, Move
from termjack.errors import Refusal
from termjack.store.tables.loading import BUILT_IN, load_table

CARDS = {"W": ("TH", "KH"), "P": ("TD", "8D"), "L": ("TS", "7S")}  # against 18


def begin(players=3, seed="tests"):
    return Match.begin(load_table("vegas"), players, seed)


def play_hand(match, *plans):
    """By seat: a letter for its result and its bet, such as "W50". The rest push $10."""
    if match.hand_is_over:
        match.next_hand()
    plan = {seat: dict(enumerate(plans)).get(seat) or "P10" for seat in match.table.seats}
    rounds = [[CARDS[each[0]][n] for each in plan.values()] for n in (0, 1)]
    match.table.shoe.shuffle(match.table.rules)
    match.table.shoe.stack([*rounds[0], "9C", *rounds[1], "9H"])
    for seat, each in plan.items():
        match.play(Bet(100 * int(each[1:])), seat)
    while match.turn is not None:
        match.play(Move.STAND, match.turn)


def push_until(match, hand):
    while len(match.log) < hand - 1:
        play_hand(match)
    return match


def test_the_button_starts_anywhere_and_moves_round_those_still_in():
    assert {begin(5, str(seed)).turn for seed in range(40)} == set(range(5))
    match = begin(4)
    play_hand(match, "", "L10")
    push_until(match, HANDS + 1)
    firsts = [played.seats[0].seat for played in match.log]
    for hand in range(1, HANDS):
        still_in = [r.seat for r in match.log[hand].seats]
        following = [(firsts[hand - 1] + step) % 4 for step in range(1, 5)]
        assert still_in == [seat for seat in following if seat in still_in]
    assert match.remaining == [0, 2, 3]


def test_everyone_bets_and_plays_in_turn():
    match = begin()
    first, second, third = match.table.seats
    match.table.shoe.stack(parse_cards("2H 3H 4H 9C 2D 3D 4D 9H"))
    for move in (Bet(1000), Move.STAND):
        for seat, early in ((first, second), (second, third)):
            with pytest.raises(Refusal, match="not your turn"):
                match.play(move, early)
            assert not match.view(early).view.legal and not match.view(early).view.may_bet
            match.play(move, seat)
        match.play(move, third)
    assert match.hand_is_over


@pytest.mark.parametrize(
    ("cents", "reason"),
    [(900, "least you can stake is $10"), (50100, "most you can stake is $500"),
     (200000, "most you can stake is $500"), (1050, "whole dollars"), (0, "from $10")],
)  # fmt: skip
def test_a_bet_outside_the_limits_changes_nothing(cents, reason):
    match = begin()
    with pytest.raises(Refusal) as refusal:
        match.play(Bet(cents), match.turn)
    assert reason in str(refusal.value)
    assert match == begin()


@pytest.mark.parametrize("hand", range(1, HANDS))
def test_the_smallest_stack_leaves_only_after_hands_2_and_4(hand):
    match = push_until(begin(), hand)
    play_hand(match, "W10", "L10")
    assert match.log[-1].out == ([1] if hand in (2, 4) else [])
    assert match.places() == ({1: 3} if hand in (2, 4) else {})


def test_a_tie_for_smallest_spares_all():
    match = push_until(begin(4), 2)
    play_hand(match, "W10", "L10", "L10")
    assert match.remaining == [0, 1, 2, 3]


def test_the_last_two_are_not_knocked_out():
    match = push_until(begin(), 2)
    play_hand(match, "W10", "L10")
    push_until(match, 5)
    assert match.remaining == [0, 2] and not match.is_over


def test_whoever_cannot_bet_ten_is_out_and_the_last_one_left_wins():
    match = begin()
    play_hand(match, "L500", "L500")
    play_hand(match, "L491", "L490")
    assert match.remaining == [1, 2]
    match.next_hand()
    while match.turn != 1:
        match.play(Bet(1000), match.turn)
    assert match.why_not(Bet(1100), 1) == "You have only $10 in chips"
    match = begin()
    play_hand(match, "L500", "L500")
    play_hand(match, "L495", "L500")
    assert match.is_over and match.places() == {2: 1, 0: 2, 1: 3}


def test_the_largest_stack_after_the_last_hand_wins():
    match = push_until(begin(), HANDS)
    play_hand(match, "W10", "W11", "L10")
    assert match.is_over and match.places() == {1: 1, 0: 2, 2: 3}
    with pytest.raises(Refusal, match="over"):
        match.next_hand()


def test_those_tied_for_the_lead_play_on_until_it_is_settled():
    match = push_until(begin(), HANDS)
    play_hand(match, "W10", "", "W10")
    assert not match.is_over and match.places() == {1: 3}
    play_hand(match, "L20", "", "L20")  # now below the one who left
    assert not match.is_over
    play_hand(match, "L20", "", "L10")
    assert match.is_over and match.hand == HANDS + 2 and match.places() == {2: 1, 0: 2, 1: 3}


def test_the_stacks_so_far_follow_the_dealers_cards():
    match = begin()
    play_hand(match, "W50", "L20")
    seen = match.view(0)
    assert [seen.net_so_far(seat) for seat in range(3)] == [5000, -2000, 0]

    def while_he_has(*dealer):
        def unsettled(hands):
            return [type(hand)(hand.cards, hand.stake_cents) for hand in hands]

        others = [other._replace(hands=unsettled(other.hands)) for other in seen.view.neighbours]
        view = seen.view._replace(
            dealer=dealer, hands=unsettled(seen.view.hands), neighbours=others
        )
        return [seen._replace(view=view).net_so_far(seat) for seat in range(3)]

    assert while_he_has("9C", "?") == [0, 0, 0]
    assert while_he_has("9C", "5H") == [5000, 2000, 1000]
    assert while_he_has("9C", "5H", "5D") == [5000, -2000, -1000]


@given(st.sampled_from(BUILT_IN), st.integers(2, 5), st.randoms(use_true_random=True))
def test_any_play_ends_with_everyone_placed_and_the_chips_adding_up(table, players, random):
    match = Match.begin(load_table(table), players, str(random.random()))
    while not match.is_over:
        if match.hand_is_over:
            assert all(match.stacks()[seat] >= LEAST_BET for seat in match.remaining)
            match.next_hand()
        view = match.view(match.turn).view
        bet = Bet(random.choice([LEAST_BET, LEAST_BET, view.most_stake]))
        match.play(bet if view.may_bet else random.choice(view.legal), match.turn)
    assert set(match.places()) == set(range(players)) and 1 in match.places().values()
    for number, seat in match.table.seats.items():
        nets = [r.net_cents for played in match.log for r in played.seats if r.seat == number]
        assert seat.bankroll == STACK + sum(nets) == match.stacks()[number] >= 0
