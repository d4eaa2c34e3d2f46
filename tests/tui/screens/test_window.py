"""What holds for every screen."""

from concurrent.futures import Future
from unittest.mock import Mock

import pytest

from termjack.engine.rules import Rules
from termjack.game.coaching.worker import Job, Worker
from termjack.modes.records.boards import Rankings
from tests.support.marks import first_quick
from tests.support.player import practice

PLACES = {
    "the bet": lambda game: game.press("25"),
    "a hand": lambda game: game.press("25\r"),
    "a hint": lambda game: game.press("25\ri").see("-$"),
    "a result": lambda game: game.press("25\rs"),
    "the lobby": lambda game: game.press("t"),
    "the help": lambda game: game.press("?").wait_until(lambda: "Working" not in game.text),
    "the chart": lambda game: game.press("25\rng").see("Hard"),
    "the menu": lambda game: game.press("\t"),
    "statistics": lambda game: game.press("25\rs").open_menu("Statistics").see("%"),
    "history": lambda game: (
        game.press("25\rs").open_menu("History").wait_until(lambda: "judging" not in game.text)
    ),
    "scores": lambda game: game.press("\tro").see("Nobody"),
    "feats": lambda game: game.press("\trf"),
    "the lesson": lambda game: game.press("\tll"),
    "a drill": lambda game: game.open_menu("Strategy: all").see("0 of 0"),
    "indices": lambda game: game.open_menu("Counting").choose("Plays by").see("True count"),
    "counting": lambda game: game.open_menu("Counting").choose("Counting: slow").press("\r"),
    "the boss": lambda game: game.press("b"),
}


def state_of(thing, seen):
    """All that can be reached from an object, short of the coach's threads, as plain values."""
    if isinstance(thing, Worker | Job | Future | Rankings) or callable(thing) or id(thing) in seen:
        return type(thing)
    if isinstance(thing, Rules):  # which keep what they have worked out
        return thing
    if isinstance(thing, dict):
        return {key: state_of(value, seen) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return [state_of(item, seen) for item in thing]
    if hasattr(thing, "__dict__") and not isinstance(thing, str):
        seen[id(thing)] = thing
        return {name: state_of(value, seen) for name, value in vars(thing).items()}
    return repr(thing)


@pytest.mark.parametrize("size", first_quick((80, 24), (40, 12)))
@pytest.mark.parametrize("place", PLACES)
def test_drawing_changes_nothing(place, size, monkeypatch):
    game = practice("TS 9H 6S 9D", "ti85", size=size)
    game.game.worker.chart(game.view.rules).future.result()
    window = game.window

    def checked(frame):
        before = state_of(window, {})
        window.draw(frame)
        assert state_of(window, {}) == before

    monkeypatch.setattr(game, "window", Mock(wraps=game.window, deadline=None, draw=checked))
    PLACES[place](game)
    assert game.frame().rows == game.frame().rows


def test_the_deal_goes_on_under_another_screen():
    game = practice("TS 9H 6S 9D", speed="normal").press("10\r")
    table = game.stack.screens[0]
    game.game.go("rules")
    game.wait(0)
    assert table.busy
    game.wait(1)
    assert not table.busy


@pytest.mark.parametrize("cover", ["?", "b"])
def test_a_drill_keeps_time_under_another_screen(cover):
    game = practice(table="ti85").open_menu("Counting").choose("Counting: quick").press("\r")
    game.press(cover).wait(10).press(cover).see("Running count?")


def test_a_remark_has_its_row_to_itself():
    game = practice(size=(40, 12)).press("?x")
    assert game.lines[-2].strip() == "x does nothing here."


def test_a_key_builds_no_scene_that_is_covered(no_coach):
    player = practice().press("\tn").see("Pick free filter")
    table, menu, *_, shown = player.game.sessions
    for session in (table, menu, shown):
        session.scene = Mock(wraps=session.scene)
    player.press("1").wait(1).press("\t")
    assert shown.scene.called and not (table.scene.called or menu.scene.called)


def test_a_session_that_starts_covered_builds_no_scene_until_it_is_shown(no_coach):
    player = practice()
    player.game.go("nights")
    lobby = player.game.sessions[-2]
    lobby.scene = Mock(wraps=lobby.scene)
    player.wait(0).see("Pick free filter")
    assert not lobby.scene.called
    player.press("\t").see("Start a shift")
