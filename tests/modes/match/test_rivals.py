from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest

from termjack.coach.match.field import Reading
from termjack.engine.moves import Bet, Move
from termjack.modes.match.rivals import decide, stops
from termjack.modes.match.stored import TourMatch
from termjack.store.tables.loading import BUILT_IN
from tests.support.marks import first_quick
from tests.support.matches import RULES_OF_THUMB, by_rule, play_match, posed_match

RIVALS = {rival.name: rival for stop in stops() for rival in stop.rivals}
EQUALS = [Reading()] * 2
FLAT = by_rule(RULES_OF_THUMB["flat $50"])


def test_the_tour_visits_each_table_and_ends_with_four_strong_rivals():
    assert sorted(stop.rules.name for stop in stops()) == sorted(BUILT_IN)
    assert [rival.sharp for rival in stops()[0].rivals] == [False] * 2
    assert [rival.sharp for rival in stops()[-1].rivals] == [True] * 4
    assert stops()[-1].rules.name == "vegas"
    assert len({rival.face for rival in RIVALS.values()}) == len(RIVALS) == 10


@pytest.mark.parametrize("stop", first_quick(*stops()[::-1]), ids=lambda stop: stop.rules.name)
def test_neither_the_hole_card_nor_the_undealt_cards_change_a_decision(stop):
    playing, random, holes = TourMatch.begin(stop.number, "peek"), Random(1), 0
    match = playing.match
    while not match.is_over:
        if match.hand_is_over:
            match.next_hand()
        turn = playing.rivals_move()
        if turn:
            other = deepcopy(playing)
            table = other.match.table
            random.shuffle(table.shoe.cards)
            table.shoe.seed = "another"
            if table.is_open:
                table.dealer[1], table.shoe.cards[0] = table.shoe.cards[0], table.dealer[1]
                holes += table.dealer != match.table.dealer
            assert other.match.view(turn[1]) == match.view(turn[1])
            assert other.rivals_move() == turn
        match.play(*turn or (FLAT(match.view(0), stop.readings), 0))
    assert holes > 10


def early_bets(stop, name, seed):
    """The rival's results in the hands before the first knock-out, each with its whole hand."""
    stop = stops()[stop - 1]
    seat = 1 + [rival.name for rival in stop.rivals].index(name)
    log = play_match(stop, seed, FLAT).log[:5]
    return [(result, hand) for hand in log for result in hand.seats if result.seat == seat]


@pytest.mark.parametrize("seed", "abc")
def test_the_careless_keep_the_habits_that_the_map_tells_of(seed):
    assert {result.stake_cents for result, _ in early_bets(1, "Cron", seed)} == {10000}
    for name, doubles_after in (("Fork", -1), ("Turbo", 1)):
        results = [result for result, _ in early_bets(2, name, seed)]
        for last, now in pairwise(results):
            if last.net_cents * doubles_after > 0:
                assert now.stake_cents == min(2 * last.stake_cents, 50000)
    for result, hand in early_bets(2, "Echo", seed):
        if at := hand.seats.index(result):
            assert result.stake_cents == hand.seats[at - 1].stake_cents


@pytest.mark.parametrize("name", RIVALS)
def test_no_rival_throws_the_last_hand(name):
    rival, readings = RIVALS[name], EQUALS
    behind = decide(rival, posed_match([1000, 1400], [0, 10]).view(0), readings)
    assert behind.cents >= 20000  # or even a double could not catch up
    sure_to_lose = posed_match([1000, 1100], [500, 500], "TS TH 7C 8S 8H 9C").view(0)
    assert decide(rival, sure_to_lose, readings) is not Move.STAND


@pytest.mark.parametrize("name", [name for name, rival in RIVALS.items() if rival.sharp])
def test_the_strong_mind_their_position(name):
    bet = decide(RIVALS[name], posed_match([1100, 1000], [0, 300]).view(0), EQUALS)
    assert isinstance(bet, Bet) and 20000 < bet.cents < 40000
    cards = "TS TH 7C 9S 8H 9C"
    assert (
        decide(RIVALS[name], posed_match([1000, 1100], [500, 500], cards).view(0), EQUALS)
        == "double"
    )
    early = posed_match([1000, 1100], [500, 500], cards, hand=3).view(0)
    assert decide(RIVALS[name], early, EQUALS) == "stand"
