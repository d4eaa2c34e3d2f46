"""The count check at the table."""

import re

import pytest

from termjack.coach.counting import counts
from termjack.engine.moves import Bet, Move
from termjack.text.layout import signed
from tests.support.company import screen, settle
from tests.support.drivers import F, run
from tests.support.player import practice
from tests.support.setups import resume, saved, table_file


def play_round(game):
    """Returns whether the count was then asked for."""
    game.do(Bet(100))
    while (view := game.view()).deciding:
        game.do(Move.STAND if view.phase == "play" else Move.DECLINE)
    return game.scene().question.startswith("Running count?")


def until_asked(game, stake="1\r"):
    for _ in range(8):
        game.wait(1).press(stake)
        while game.view.deciding:
            game.press(F[9] + "s")
        if "Running count?" in game.wait(5).text:
            return game
    raise AssertionError(game.text)


def test_it_asks_every_few_rounds_and_never_on_a_fresh_shoe():
    game = resume(table="downtown")
    assert not any(play_round(game) for _ in range(10))
    game.profile.change(count_check=True)
    asked = [game.view().shoe_used for _ in range(120) if play_round(game)]
    assert 120 / 8 <= len(asked) <= 120 / 3
    assert min(asked) > 0


def test_it_never_asks_at_a_shuffling_machine(home):
    game = resume(table=table_file(home / "mine.toml", reshuffle="always"))
    game.profile.change(count_check=True)
    assert not any(play_round(game) for _ in range(12))


@pytest.mark.parametrize("error", [0, 1])
def test_an_answer_must_be_exact(error):
    game = resume(table="vegas")
    game.profile.change(count_check=True)
    while not play_round(game):
        pass
    running = counts(game.view().unseen)[0]
    (checked,) = game.answer_count(f"{running + error:+}")
    verdict = f"{'No' if error else 'Right'}: the running count is {signed(running)}."
    assert checked.text == f"{verdict} That makes {1 - error} of 1."


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_on_the_screen_it_hides_the_count_and_an_answer_is_never_a_stake(size):
    game = practice(size=size, count=True).see("RC +0")
    game.open_menu("Counting").choose("Count check").press("\t\t\t")
    until_asked(game).see("Enter Skip")
    assert "RC " not in game.text
    before, running = game.view, counts(game.view.unseen)[0]
    game.press("5-\r").see("whole number").press(f"\x7f\x7f{running}\r")
    game.see("Right: the running count is", "1 of 1", "Again $1")
    assert game.view == before


@pytest.mark.parametrize(("keys", "stake"), [(" ", 100), ("\r25\r", 2500)])
def test_playing_on_passes_the_question_by(keys, stake):
    game = until_asked(practice(count_check=True))
    left = len(game.view.unseen)
    game.press(keys)
    assert (game.view.stake, "Running count" in game.text) == (stake, False)
    assert len(game.view.unseen) < left


def test_at_the_shared_table_the_question_outlasts_the_others_deal(time):
    north = until_asked(screen("north", count_check=True))
    east = screen("east").press("10\r")
    time.passes(16)
    settle(north, east)
    running = counts(north.view.unseen)[0]
    north.see("Running count?").press(f"{running}\r").see("Right")
    assert "You bet" not in north.text


def test_in_line_mode():
    rounds = "bet 1\nno\nstand\n" * 8
    said = run("--plain --table vegas --seed 1", f"count\ncheck\n{rounds}").stdout
    assert "Running count? Type it" in said
    assert not re.search(r"Running count [-+]", said.partition("The count check is on")[2])
    said = run("--plain --table vegas --seed 1", "check\n" + "bet 1\ns\n-99\n" * 8).stdout
    assert re.search(r"No: the running count is [-+0]\d*. That makes 0 of 1", said)


def test_in_line_mode_a_refused_line_leaves_the_question_standing():
    said = run(
        "--plain --table vegas --seed 1", "check\n" + "bet 1\ns\n" * 4 + "minus 3\n3\n"
    ).stdout
    assert "That makes" in said.partition("'minus' is not a word")[2]
    assert "4 rounds played" in said


def test_enter_skips_it_in_company_too(time):
    north = until_asked(screen("north", count_check=True))
    east = screen("east").press("10\r")
    time.passes(16)
    settle(north, east)
    assert "Type a stake" not in north.press("\r").see("Stake $0").text


def test_the_question_goes_when_the_count_is_shown():
    game = until_asked(practice(count_check=True)).open_menu("Hi-Lo count").press("\t\t")
    assert "Running count?" not in game.see("RC ").text


def test_showing_the_count_ends_the_check():
    run("--plain", "check on\ncount on\n")
    assert (saved().player.settings.count, saved().player.settings.count_check) == (True, False)
