import pytest

from termjack.coach.match.advice import Aim, advise_bets, advise_move, aim_of
from termjack.coach.match.bets import bet_chances
from termjack.coach.match.endless import before_the_deal
from termjack.coach.match.field import Reading
from termjack.coach.match.moves import move_chances
from termjack.coach.match.search import dot
from termjack.game.coaching.chart_cache import full_chart
from termjack.store.tables.loading import load_table
from tests.support.marks import first_quick
from tests.support.matches import posed_match

EQUALS = [Reading()] * 5


@pytest.mark.parametrize("table", first_quick("ti85", "downtown"))
def test_the_quick_model_of_a_hand_is_near_the_real_edge(table):
    ends, hand = before_the_deal(load_table(table))
    assert sum(dot(ends, chances) for chances in hand.values()) == pytest.approx(1)
    edge = -100 * sum(profit * dot(ends, chances) for profit, chances in hand.items())
    assert edge == pytest.approx(full_chart(load_table(table)).house_edge, abs=1.2)


def test_a_leader_who_bets_last_is_told_to_match_the_rival():
    best, *others = advise_bets(posed_match([1100, 1000], [0, 300]).view(0), EQUALS)
    assert 200 < best.cents / 100 < 400 and best.aim is Aim.WIN_OR_LOSE
    assert best.chance > 0.7 and all(other.chance < best.chance for other in others)


def test_a_leader_out_of_reach_is_told_to_bet_little():
    best = advise_bets(posed_match([3000, 400], [0, 400]).view(0), EQUALS)[0]
    assert (best.cents, best.aim) == (1000, Aim.WHATEVER_HAPPENS)
    assert best.chance == pytest.approx(1)


def test_the_smallest_stack_before_a_knock_out_is_told_to_get_clear():
    seen = posed_match([800, 1000, 1000], [0, 10, 10], hand=2).view(0)
    best = advise_bets(seen, EQUALS)[0]
    assert best.cents > 21000 and best.aim is Aim.IF_ALL_WIN


def test_the_match_can_call_for_a_double_on_18():
    seen = posed_match([1000, 1100], [500, 500], "TS TH 7C 9S 8H 9C").view(0)
    found = advise_move(seen, EQUALS)
    assert found.best == "double" and found.exact == set(found.chances)
    assert move_chances(seen, EQUALS).chances == pytest.approx(found.chances, abs=0.01)


def test_nothing_is_exact_before_the_last_hand():
    assert not advise_move(
        posed_match([1000, 1100], [500, 500], "TS TH 7C 9S 8H 9C", hand=5).view(0), EQUALS
    ).exact


def test_insurance_is_advised_when_only_it_keeps_the_lead_against_a_blackjack():
    match = posed_match([1400, 1000], [500, 10], "TS TH AC 7S KH 9C")
    assert advise_move(match.view(0), EQUALS).best == "insure"


def test_the_coach_knows_a_careless_rivals_habit():
    seen = posed_match([975, 1000], [0, 0], first=True).view(0)
    reckless = [Reading(), Reading(habit=lambda seen, seat: 50000)]
    assert (
        bet_chances(seen, reckless, [1000])[1000] > 0.35 > bet_chances(seen, EQUALS, [1000])[1000]
    )


def test_a_reason_holds_whatever_those_still_to_bet_do():
    seen = posed_match([975, 500], [0, 0], first=True).view(0)
    assert aim_of(seen, 20000) is Aim.WIN_OR_LOSE  # a bet of $500 could still win it
    assert aim_of(seen._replace(bets=(0, 10000)), 20000) is Aim.WHATEVER_HAPPENS


def test_no_hopeless_bet_is_offered_beside_a_hopeful_one():
    assert all(
        each.chance > 0 for each in advise_bets(posed_match([600, 1500], [0, 10]).view(0), EQUALS)
    )
    assert [
        each.chance for each in advise_bets(posed_match([600, 3500], [0, 10]).view(0), EQUALS)
    ] == [0]


def test_a_leader_who_bets_first_on_the_last_hand_expects_an_all_out_answer():
    timid = Reading(habit=lambda seen, seat: 1000)

    def chance(chips, own):
        seen = posed_match(chips, [0, 0], first=True).view(0)
        return advise_bets(seen, [own, timid])[0].chance

    assert chance([1600, 1000], Reading(is_wary=True)) < chance([1600, 1000], Reading()) - 0.05
    assert chance([5000, 500], Reading(is_wary=True)) == pytest.approx(1)
