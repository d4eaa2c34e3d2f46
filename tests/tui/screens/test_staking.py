"""The amount dealt is always the amount on the screen."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termjack.engine.money import dollars, parse_dollars
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from tests.support.drivers import F, run
from tests.support.player import Player, practice
from tests.support.setups import stack

PUSH, LOSS = "TS 9H 8S 9D ", "TS 9H 7S 9D "
UP, DOWN = "\x1b[A", "\x1b[B"


def test_space_deals_the_stake_that_shows_and_not_the_last_one():
    game = practice(PUSH * 2).press("500\rs").see("Again $500").press("10").see("Stake $10 ")
    assert "$500" not in game.text
    assert game.press(" ").view.stake == 1000


@pytest.mark.parametrize("deal", ["\r", " ", F[5], F[8]])
@pytest.mark.parametrize(
    "typed", ["2,50", "2e3", "1m", "1M", "2x", "5s", "2e+3", "50c", "3²", "$", "min", "menu", ",50"]
)
def test_text_that_is_no_amount_shows_as_typed_and_deals_nothing(typed, deal):
    game = practice(PUSH * 2, money=5000).press("5\rs").press(typed)
    game.see(f"Stake ${typed.removeprefix('$')} ").press(deal).see(f"'{typed}' is not an amount")
    assert (game.view.phase, game.view.bankroll) == ("bet", 500_000)


@pytest.mark.parametrize(
    ("typed", "stake"), [("2k", 2000), ("1.5K", 1500), ("1,000", 1000), ("$25", 25), ("10.00", 10)]
)
def test_an_amount_reads_the_same_here_as_in_line_mode(typed, stake):
    assert practice(PUSH, money=5000).press(f"{typed}\r").view.stake == stake * 100
    said = run(f"--plain --money 5000 --deal '{PUSH}'", f"{typed}\ns\n").stdout
    assert f"Your ${stake:,} comes back" in said


def test_a_slip_can_be_erased():
    assert practice(PUSH).press("2x\x7f5\r").view.stake == 2500


def test_after_a_rebuy_the_screen_asks_for_a_stake():
    game = practice(LOSS * 2).tap("m\rs    ", apart=1).see("Type a stake first")
    assert (game.view.phase, game.view.bankroll) == ("bet", 100_000)
    assert game.press("+").see("Stake $1 ").press("5\rs").see("Again $5")


def test_so_does_the_rebuy_at_the_next_start():
    stack(LOSS)
    run("--plain", "m\ns\n")
    game = Player(OpenProfile.open(profile())).see("here is a rebuy", "Stake $0").press(" ")
    assert (game.view.phase, game.view.bankroll) == ("bet", 100_000)


@pytest.mark.parametrize(("more", "less"), [("+", "-"), (UP, DOWN), ("=", "-")])
def test_steps_go_through_round_amounts(more, less):
    game = practice(PUSH, money=120)
    for stake in (1, 2, 5, 10, 15, 20, 25, 50, 75, 100, 100):
        game.tap([more], 0.2).see(f"Stake ${stake} ")
    game.see("more than your bankroll").tap([less], 0.2).see("Stake $75 ")
    game.tap(["33", less], 0.2).see("Stake $25 ").tap([less] * 9, 0.2).see("Stake $1 ")


@pytest.mark.parametrize(("key", "stake"), [("+", 50), ("-", 20)])
def test_from_a_result_steps_start_at_the_last_stake(key, stake):
    practice(PUSH).press("25\rs" + key).see(f"Stake ${stake} ")


def test_a_step_from_a_stake_that_is_now_too_high_lands_on_one_that_is_not():
    practice(LOSS).press("600\rs+").see("Stake $250 ")


KEYS = [*"0125,.$km+-o\x7f \r\rsn", F[1], F[2], F[5], F[8], UP]


@given(st.lists(st.sampled_from(KEYS), max_size=40))
def test_whatever_is_pressed_the_amount_dealt_was_on_the_screen(keys):
    game = practice(money=5000)
    for key in keys:
        shown, before = game.text, (game.view.phase, game.profile.since_start.career.overall.rounds)
        game.tap([key], apart=1)
        ended = game.profile.since_start.career.overall.rounds > before[1]
        if before[0] == "bet" and (game.view.deciding or ended):
            stake = re.search(r"Stake (\$\S*)", shown)
            if stake and stake[1] != "$0":
                assert parse_dollars(stake[1]) == game.view.stake
            else:
                assert f"Again {dollars(game.view.stake)} " in shown


def test_a_stake_with_cents_is_not_offered_for_dealing():
    assert "Enter" not in practice().press("12.50").text


def test_all_in_and_the_steps_keep_to_the_tables_limits(tmp_path):
    (path := tmp_path / "limits.toml").write_text("min_bet = 7\nmax_bet = 60")
    game = practice(table=str(path)).see("$7 to $60").press("+").see("Stake $7 ")
    game.press("+" * 9).see("Stake $60 ", "more than this table takes").press("om").see(
        "Stake $60 "
    )


@pytest.mark.parametrize("apart", [0, 0.012])
@pytest.mark.parametrize("arrow", [UP, DOWN])
@pytest.mark.parametrize("before", ["10", "10\rs"])
def test_a_burst_of_arrows_from_the_wheel_changes_no_stake(before, arrow, apart):
    game = practice(PUSH * 2).press(before).wait(1)
    for _ in range(3):
        game.tap([arrow] * 3, apart).wait(0.1)
    assert game.tap([arrow], 0.1).see("wheel").press(" ").view.stake == 1000


def test_a_held_arrow_still_steps_and_the_wheel_still_scrolls_a_page():
    game = practice().hold(UP, seconds=0.2).see("Stake $25 ").press("?")
    first = game.lines[4]
    assert game.press(DOWN * 3).lines[1] == first


def test_again_is_not_offered_for_a_stake_that_is_no_longer_there():
    game = practice("TS 9H 6S TD", money=150).press("100\rs").wait(5).see("You lose", "New bet")
    assert "Again $100" not in game.text
