"""Text that is pasted with no brackets, and keys that come before a question has been seen."""

import pytest

from termjack.tui.term.decoder import PASTE
from termjack.tui.term.paste import PasteFilter
from tests.support.drivers import no_room
from tests.support.player import sit
from tests.support.setups import saved, stack

OPEN = {
    "n1\r": lambda player: not player.shifts.played,
    "u\r10\r": lambda player: player.tour.match,
}


@pytest.mark.parametrize("keys", OPEN)
def test_giving_up_takes_no_key_from_before_the_question(keys):
    stack("")
    game = sit().tap(keys, 1).press("xy").see("Give up this")
    for _ in range(50):  # the rest of a slow paste
        game.wait(0.02).press("y").see("Give up this")
    assert OPEN[keys](saved().player)
    game.wait(0.2).press("y")
    assert not OPEN[keys](saved().player)


def test_a_question_that_is_asked_again_waits_again():
    stack("")
    game = sit().tap("n1\rx", 1).see("Give up this").wait(1).press("nxy").see("Give up this")
    assert saved().player.shifts.open and game


@pytest.mark.parametrize("text", ["check the proxy", "s" * 1001])
def test_a_paste_is_one_key_however_it_is_cut_up(text):
    pastes = PasteFilter()
    assert pastes.filtered(list(text), 0) == [PASTE] == pastes.filtered(["q"], 0.2)
    assert pastes.filtered(["Ctrl-C"], 0.3) == ["Ctrl-C"] and pastes.filtered(["h"], 1) == ["h"]


def test_a_paste_that_comes_a_letter_at_a_time_is_stopped():
    pastes = PasteFilter()
    passed = [pastes.filtered([key], 0.02 * at) for at, key in enumerate("check the proxy")]
    assert passed[-2:] == [[PASTE], [PASTE]]


def test_typing_ahead_is_no_paste():
    keys = ["2", "5", "Enter", *"nhhdpsrs", "Space"] * 20
    assert PasteFilter().filtered(keys, 0) == keys


@pytest.mark.parametrize("text", ["check the proxy", "check the proxy, then hit it. " * 700])
def test_a_paste_on_a_vt100_plays_no_move(start, text):
    stack("TS 9H 2S 9D")
    game = start("--speed instant", TERM="vt100").see("Stake").press("10\r").see("Hit")
    game.press(text).see("A paste does nothing here")
    assert saved().table.view().hand.cards == ["TS", "2S"]


def test_line_mode_on_a_terminal_forgets_what_came_before_the_question(start):
    stack("")
    game = start("--plain").see("Bankroll").press("match\n10\ngive up\nyes\n").see("Type yes or no")
    game.press("no\nquit\n").ended()
    assert saved().player.tour.match


def test_a_key_that_was_typed_ahead_does_not_answer_for_a_full_disk(start):
    stack("TS 9H 2S 9D")
    game = start("", before=no_room).press("n").see("cannot save")
    assert game.read(0.3) == b"" and game.process.poll() is None
