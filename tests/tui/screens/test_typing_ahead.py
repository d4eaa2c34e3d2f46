"""Quick fingers get what they meant, at every speed."""

from random import Random

import pytest

from tests.support.drivers import F
from tests.support.marks import first_quick, slow
from tests.support.player import practice

SPEEDS = pytest.mark.parametrize("speed", ["normal", "fast", "instant"])
DEALING_KEYS = pytest.mark.parametrize("key", [" ", "\r", F[5], F[8]])


@SPEEDS
def test_a_key_during_the_deal_skips_it_and_acts(speed):
    game = practice("5S 9H 6C 8D TC", speed=speed).tap("10\rhs", apart=0.25)
    game.wait(2).see("21 beats 17")


@SPEEDS
def test_a_stake_typed_during_the_dealers_turn_keeps_all_its_digits(speed):
    game = practice("TS 9H TC 8D 5C 6C 7C 8C", speed=speed).press("10\r").wait(2)
    assert game.tap("s25\r", apart=0.2).view.stake == 2500


@pytest.mark.parametrize("seed", first_quick(*range(5)))
def test_the_same_keys_give_the_same_game_at_every_speed(seed):
    random = Random(seed)
    keys = [key for _ in range(80) for key in random.choice([*"hsdp", [F[9]], "s", "5\r", "12\r"])]
    views = [practice(speed=speed).tap(keys, 0.1).view for speed in ("normal", "fast", "instant")]
    assert views[0].bankroll != 100_000
    assert views[0] == views[1] == views[2]


@pytest.mark.parametrize("key", [" ", "\r", F[8]])
@pytest.mark.parametrize(("cards", "moves"), [("TS 6H 9S 2D 3C 4C 5C", "s"), ("AS 6H KS 2D", "")])
def test_in_the_dealers_turn_a_dealing_key_only_skips(cards, moves, key):
    game = practice(cards, speed="normal").press("10" + F[5] + moves).wait(0.1).press(key)
    game.see("Again $10", "2♦")
    assert game.profile.since_start.career.overall.rounds == 1
    assert game.view.phase == "bet"


@pytest.mark.parametrize("speed", ["normal", slow("fast"), "instant"])
@DEALING_KEYS
@pytest.mark.parametrize("cards", ["TS 9H 3S 9D", "AS 9H KS 9D TS 9H 3S 9D"])
@pytest.mark.parametrize("how", ["twice", "held"])
def test_the_key_that_dealt_neither_plays_nor_deals_again(cards, key, how, speed):
    game = practice(cards, speed=speed).press("10")
    if how == "twice":
        game.tap([key, key], apart=0.15)
    else:
        game.hold(key, seconds=4)
    assert game.view.hand.cards == cards.split()[0:3:2]
    assert game.profile.save.seat.round.moves == []
    assert "Stake $0" not in game.text


def test_a_key_held_to_hurry_the_dealer_does_not_go_on_to_deal():
    game = practice("TS 6H 9S 2D 3C 4C 5C", speed="normal").press("10\r").wait(1).press("s")
    assert game.hold(" ", seconds=2).view.hand.cards == ["TS", "9S"]


def test_once_let_go_it_works_again():
    game = practice("TS 9H QS 9D").press("10").tap([F[5], F[5]], apart=0.2).see("Let go of F5")
    game.wait(1).press(F[5]).see("20 beats 18")


def test_holding_the_lobbys_key_does_not_leave_the_calculator():
    practice(table="ti85").press("t").hold(F[5], seconds=1).see("Stake $0")


@pytest.mark.parametrize(
    ("before", "key", "said"),
    [
        ("", "z", "z does nothing here"),
        ("10\r", "Z", "Z does nothing here"),
        ("10\r", "5", "Finish this round first"),
        ("10\rs", F[1], "Place a bet first"),
        ("", F[7], "Insurance is not on offer"),
        ("", "\r", "Type a stake first"),
        ("", "\x7f", "nothing to erase"),
        ("10\r", "р", "the F-keys work under any layout"),
        ("10\r", "\x1b[P", "use its letter"),
        ("10\r", "\x1b[Q", "use its letter"),
        ("10\r", "\x1b[H", "That key does nothing"),
        ("", "\x1b[200~25\r\x1b[201~", "A paste does nothing"),
        ("\t", "x", "x does nothing here"),
        ("t", "z", "z does nothing here"),
        ("?", "z", "z does nothing here"),
    ],
)
@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_a_key_that_does_nothing_says_so(before, key, said, size):
    game = practice("8S 9H 8D 9D", size=size).press(before)
    view = game.view
    game.press(key).see(said)
    assert game.view == view


@SPEEDS
@pytest.mark.parametrize("apart", [0.35, 0.6, 0.7])
def test_steady_taps_are_not_a_held_key(speed, apart):
    game = practice("TS 6H 9S 2D 3C 4C 5C 8S 9H 8D 9D", speed=speed).press("10\r").wait(1)
    assert game.press("s").tap("    ", apart).view.hand.cards == ["8S", "8D"]


@pytest.mark.parametrize("before", ["", "5", "10\rs", "t"])
@pytest.mark.parametrize("key", "éàèçě&")
def test_a_digit_row_that_needs_shift_is_told_so(before, key):
    practice("TS 9H 8S 9D").press(before).press(key).see("hold Shift")


def test_a_latin_letter_is_never_told_to_use_a_latin_layout():
    practice("TS 9H 8S 9D").press("10\ré").see("That key does nothing here")
