"""Watching a night, and being watched."""

import signal

import pytest

from termjack.errors import Refusal
from termjack.modes.shift.run import Run
from termjack.profile import dates
from termjack.store.paths import profile
from tests.support.company import kill
from tests.support.drivers import run, run_json
from tests.support.night_screen import SIZES, night_of, row_of, run_of, show
from tests.support.player import arriving
from tests.support.shifts import a_run, at_work, deal, fall, seen

pytestmark = pytest.mark.usefixtures("same_match", "no_coach")
LEFT = "\x1b[D"


def on_shift(name="ann", size=(80, 24), **wishes):
    """With a hand of 2 3, and a 4 to come."""
    player = arriving(name, size)
    return show(player, deal(at_work(Run(player.profile, **wishes)), "234"))


def watching(whom="ann", name="bob", size=(80, 24)):
    watcher = arriving(name, size)
    watcher.game.go("spectate", whom)
    return watcher.wait(0)


@SIZES
def test_a_watcher_sees_each_move_and_the_player_is_told(size):
    ann = on_shift(size=size)
    bob = watching(size=size).see("Watch", "Deal: 2")
    ann.see("bob is watching", "bob watching").press("h").see("bob watching")
    bob.see("Hit: 4")
    bob.press("\t")
    assert "bob" not in ann.wait(0).text


def test_the_hole_card_is_not_shown():
    ann, bob = on_shift(), watching()
    assert bob.game.sessions[-1].scene().view.dealer[1:] == ["?"] and night_of(ann).table.is_open


def test_one_who_has_gone_back_stays_there_until_they_catch_up():
    ann, bob = on_shift(), watching().press(LEFT).see("atd wants")
    ann.press("h")
    bob.see("atd wants").press("z").see("Hit: 4")


def test_the_ending_comes_too_and_the_next_night_does_not():
    ann, bob = on_shift(), watching()
    ann.press("x").wait(1).see("Give up").press("y").wait(1).press("\r").see("Pick free filter")
    bob.see("Gave up at 00:00")
    assert "bob" not in ann.wait(0).text


@SIZES
def test_a_watcher_can_send_a_remark_but_not_too_often(size):
    ann, bob = on_shift(size=size), watching(size=size)
    bob.press("e").see("Nice one").press("3").see("Watch", "You say")
    ann.see('bob says "Nice one"').press("h")
    bob.press("e3").see("Wait a moment").wait(5).press("3")
    assert "Nice one" in ann.wait(0).text


def test_only_the_six_remarks_get_through(home):
    ann, _ = on_shift(), watching()
    [path] = (home / ".on-shift").glob("*/*")
    path.write_text("1 \x1b[2Jrm -rf")
    assert "says" not in ann.wait(0).text


def test_the_player_can_turn_watching_off_for_good():
    ann, bob = on_shift(), watching()
    ann.see("o stops that").press("o").see("Nobody can watch now")
    bob.see("ann has turned watching off")
    with pytest.raises(Refusal, match="turned watching off"):
        watching(name="cy")
    assert "watching" not in ann.wait(0).lines[0]


def test_a_watcher_changes_nothing_of_the_players():
    def files():
        return {path: path.read_bytes() for path in profile("ann").folder.rglob("*.json")}

    ann, before = on_shift(), files()
    watching().press(f"e1{LEFT}hsdxy")
    assert ann.wait(0) and files() == before


def test_tonights_is_not_shown_to_one_who_could_still_play_it_ranked():
    ann = on_shift(day=dates.today())
    with pytest.raises(Refusal, match="Finish tonight's shift first"):
        watching()
    assert "watching" not in ann.wait(0).text
    seen(fall(a_run("bob", tonight=True)))
    assert "Mark" not in watching().see("Deal: 2").text


def test_a_player_who_steps_away_and_comes_back_is_told_again():
    ann, bob = on_shift(), watching()
    ann.wait(0).press("\t")
    bob.see("ann has stepped away")
    ann.game.go("shift")
    bob.wait(3)
    ann.see("bob is watching")


def test_status_and_the_list_have_those_on_shift_and_no_game_that_was_killed():
    ann, cy = on_shift(), on_shift("cy")
    assert run_json("status")["on_shift"] == ["ann", "cy"]
    assert run("status").stdout.endswith(" On shift: ann, cy.\n")
    watching("").see("On shift", "ann", "cy").press("2").see("Watch: cy")
    kill(cy.game)
    run_of(ann).give_up()
    show(ann.press("\t"), Run(ann.profile)).see("Gave up")
    assert run_json("status")["on_shift"] == []
    with pytest.raises(Refusal, match="Nobody else is on shift"):
        watching()


def test_line_mode_watches_and_is_watched_and_a_frozen_watcher_holds_nobody_up(start):
    at_work(a_run("ann")).profile.close(False)
    ann = start("shift --plain --profile ann").see("Hand 1")
    bob = start("--plain --profile bob").see("bet").press("watch ann\n").see("Type say")
    ann.see("bob is watching. To stop that, type watchers off.")
    bob.press("say 2\n")
    ann.see('bob says "Good luck".').press("stand\n")
    bob.see("Stand. ")
    bob.process.send_signal(signal.SIGSTOP)
    ann.press("watchers off\n").see("The watchers are off.")
    bob.process.send_signal(signal.SIGCONT)
    bob.see("ann has turned watching off.")


def test_the_first_shelf_has_the_deck():
    ann = arriving("ann")
    ann.game.go("shift")
    assert row_of(ann.wait(0), "deck") == row_of(watching(), "deck") == [*"222222222", "8"]
