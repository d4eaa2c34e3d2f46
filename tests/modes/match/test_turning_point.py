"""Where a match turned."""

import pytest

from termjack.engine.match import HandResult, SeatResult
from termjack.engine.seat import Hand
from termjack.modes.match.stored import Chances, Decision, TourMatch
from termjack.modes.match.turning_point import where_it_turned
from tests.support.match_screen import at_match, play_until


def two_hands(dealer, outcome, own_net, rival_net):
    """The chance falls from 71% to 10% on the first."""
    playing = TourMatch.begin(1, "seed")
    own = SeatResult(0, 50000, [Hand(["TS", "KS"], 50000, outcome=outcome)], own_net)
    rival = SeatResult(1, 1000, [], rival_net)
    playing.match.log += [HandResult(dealer.split(), [own, rival], [])] * 2
    playing.chances = [Chances(1, 0.4, 0.71), Chances(2, 0.1, 0.1)]
    return playing


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (("6H 5H TH", "lose", -50000, -1000), "the dealer drew to 21"),
        (("AH KH", "dealer-blackjack", -50000, -1000), "the dealer had a blackjack"),
        (("6H 5H", "bust", -50000, 1000), "you bust"),
        (("6H TH TD", "win", 1000, 50000), "Cron won $500"),
    ],
)
def test_a_loss_by_the_cards(hand, cause):
    said = where_it_turned(two_hands(*hand), won=False, gave_up=False)
    assert said == f"You had about\xa071% to win until {cause} on hand 1."


def test_a_loss_by_choice_and_a_win():
    playing = two_hands("6H 5H TH", "lose", -50000, -1000)
    playing.costliest = Decision(2, [], "", 1000, 50000, 0.1, 0.5)
    assert "You chose a bet of $10" in where_it_turned(playing, won=False, gave_up=False)
    assert where_it_turned(playing, True, False) == "You came back from about\xa010% on hand 2."


def test_a_played_loss_says_where_it_turned():
    for seed in "012345":
        player = play_until(at_match(5, seed, speed="instant")).press("\t")
        if "You finish" in player.text:
            player.see("You had about", "until")
            return
    pytest.fail("every match was won")
