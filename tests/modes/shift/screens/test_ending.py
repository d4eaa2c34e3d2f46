"""The page after a night, its review, and the lobby."""

import pytest

from termjack.errors import Refusal
from termjack.modes.shift.commands import Step
from termjack.modes.shift.content import content
from termjack.modes.shift.run import Run
from termjack.modes.shift.unlocks import why_deck_closed
from termjack.profile import dates
from termjack.profile.open_profile import OpenProfile
from termjack.profile.shifts import HOURS, ShiftRecord
from termjack.store.paths import profile
from termjack.tui.screens.screen import Leave
from tests.support.marks import first_quick
from tests.support.night_screen import (
    ALL_SIZES,
    SIZES,
    SMALL,
    before_midnight,
    ended,
    frames,
    night_of,
    on_call,
    run_of,
    show,
)
from tests.support.player import Player, sit
from tests.support.setups import saved, stack
from tests.support.shifts import a_run, at_work, deal, fall, last_the_night, own, play_on, reach

SUN, STONE = 230, 248


def colours_of(player):
    cells = (cell for row in player.frame().rows for cell in row)
    return {look.paper for _, look in cells}


def colleague(name, how):
    how(a_run(name, tonight=True)).profile.close(got_up=False)


def seated(size):
    stack("")
    return sit(size)


@ALL_SIZES
def test_a_win_has_a_sunrise_and_a_fall_has_a_grave(size):
    won = ended(last_the_night, size=size).see("In bed by 00:40", "Overtime")
    fell = ended(lambda run: fall(run, 2, 0.5), size=size).see("got you at 03:00, $500 short")
    assert "Overtime" not in fell.text
    if size != SMALL:
        assert SUN in colours_of(won) and STONE in colours_of(fell) - colours_of(won)


def test_the_sun_rises_and_a_key_acts_meanwhile():
    player = ended(last_the_night, speed="normal")
    assert len({player.text for _ in frames(player)}) > 2
    player = ended(last_the_night, speed="normal")
    assert (
        player.window.deadline
        and player.press("o").see("Go to work").wait(0.01).window.deadline is None
    )


@ALL_SIZES
def test_the_line_to_paste_is_one_line(size):
    player = ended(lambda run: fall(own(run, *(f"longest{n}" for n in range(5))), 2), size=size)
    (line,) = (line.strip() for line in player.lines if "termjack" in line)
    assert line.startswith("termjack ██░░░░░░") and line.endswith(("03:00", "longest4"))
    assert "longest0 | longest1" in player.game.last_words["shift"]


@SIZES
def test_the_ending_waits_until_it_is_seen(size):
    player = seated(size)
    run = reach(Run(player.profile), 7)
    show(player, deal(at_work(run), "TT"))
    run.night.money = run.night.quota
    with pytest.raises(Leave):
        player.press("s").press("q")
    player.game.end(got_up=True)

    player = Player(OpenProfile.open(profile()), size)
    player.game.go("shift")
    player.see("is done").press(" ")
    player.see("You won the night", "evel 2")
    assert saved().player.shifts.open and saved().player.shifts.played == 1
    player.wait(1).press("\t")
    assert not saved().player.shifts.open


@SIZES
def test_keys_in_a_hurry_do_not_lose_the_ending(size):
    player, run = before_midnight(size)
    show(player, fall(run)).tap("  sshd", 0.15).wait(1).press(" ").wait(1)
    player.press("\x0c").see("termjack ░")


@SIZES
def test_giving_up_asks_and_then_shows_the_line_to_paste(size):
    player = on_call(size).press("x").see("Give up this shift?").press("n").press("1\rx")
    player.see("Give up").press("y").see("You gave up at 00:00", "termjack ░").wait(1).press("\r")
    player.see("Pick free filter 1 of 2")


@pytest.mark.slow
@SIZES
def test_the_review_is_one_key_away_and_starts_with_what_went_well(size):
    player, run = before_midnight(size)
    play_on(run, until=lambda night: night.hand == 2 and night.phase == "bet")
    run.give_up()
    show(player, run).press("v").see("as good as the coach's")
    assert "moves" in next(line for line in player.lines[1:] if line.strip())
    player.wait_until(lambda: "going through" not in player.text).press("j" * 30)
    player.see("hands made quota", "$1,000").press("\t").see("You gave up")


@ALL_SIZES
def test_a_colleagues_grave_stands_on_the_strip_and_tonight_has_no_hints(size):
    colleague("ann", lambda run: fall(run, 3))
    player = seated(size)
    player.game.go("shift", "tonight")
    player.wait_until(lambda: "†ann" in "".join(player.lines[1:3])).press("i").see("no hints")
    show(player, at_work(run_of(player)))
    assert "†ann" in "".join(player.lines[1:3])
    player.give_up().see("†ann")


def test_the_repository_names_those_who_fell_in_its_hour():
    colleague("ann", fall)
    player = seated((80, 24))
    player.game.go("shift", "tonight")
    player.see("RIP ann")


@pytest.mark.parametrize("size", first_quick((80, 24), (60, 20), (120, 36)), ids=str)
def test_a_board_of_four_is_whole_beside_all_that_has_opened(size):
    for name, how in [("north", last_the_night), ("east", fall), ("west", fall)]:
        colleague(name, how)
    player = seated(size)
    run = last_the_night(Run(player.profile, day=dates.today()))
    run.do(Step.DEAL)
    show(player, run).see("Fell to", "(you)", "north", "3. east", "3. west", "evel 2")


@SIZES
def test_the_lobby_has_all_that_was_met(size):
    (run := a_run()).give_up()
    run.close()
    run.profile.close(got_up=False)
    player = seated(size).press("\tn").see("Start a shift", "won 0 of 1 night")
    assert ("▄" in player.text or "▀" in player.text) == (size != SMALL)  # his portrait
    player.press("f").see("Filters: 3 of", min(run.night.shelf.filters))
    names = {daemon.name for daemon in content().daemons.values()}
    player.press("j" * 30).see(f"Daemons: 1 of {len(names)}")


def test_overtime_goes_on_from_a_win():
    player = ended(last_the_night).press("o").see("Go to work")
    assert night_of(player).hour == 8


def test_a_night_is_won_and_never_lasted():
    player = seated((80, 24)).press("\t").see("win a night")
    with pytest.raises(Refusal, match="win a shift at level 1 first"):
        Run(player.profile, level=2)
    record = ShiftRecord(best_hours=HOURS)
    closed = [why_deck_closed(record, deck) for deck in content().decks.values()]
    assert any(closed) and all("; win a shift at" in why for why in closed if why)


@ALL_SIZES
def test_several_things_that_have_opened_are_a_line_each_or_else_one_list(size):
    player, run = before_midnight(size)
    last_the_night(run).do(Step.DEAL)
    run.rewards[:] = [
        "Level 2 is open. A bust costs more.",
        "The red deck is open. It is small. Nothing splits.",
        "The blue deck is open. It has no stash.",
        "Feat: Sunrise (a night won).",
    ]
    show(player, run)
    if size[1] < 24:
        player.see("Now open: level 2, the red deck and the blue deck.")
    else:
        assert [line.count("is open") for line in player.lines if "is open" in line] == [1, 1, 1]
        player.see("It is small. Nothing splits.", "Feat: Sunrise")


def test_a_small_ending_shows_every_key_and_has_the_board_a_key_away():
    colleague("north", fall)
    player = seated(SMALL)
    run = last_the_night(Run(player.profile, day=dates.today()))
    run.do(Step.DEAL)
    show(player, run).see("Enter Level 2", "o Overtime", "v Review", "r Ranking", "Tab", "q Quit")
    player.press("r").see("Tonight", "(you)", "2. north").press("\t").see("You won the night")
    assert "Ranking" not in ended(fall, size=SMALL).text
