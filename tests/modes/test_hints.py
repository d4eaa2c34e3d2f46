"""A hint is for one decision. It goes with the move, whether or not the coach has answered."""

from concurrent.futures import Future

import pytest

from termjack.game.coaching.worker import _Queue
from tests.support.company import screen, stack_shared
from tests.support.match_screen import at_match, play_until
from tests.support.matches import RULES_OF_THUMB, by_rule
from tests.support.night_screen import fix_the_content, holding, on_call, run_of, show
from tests.support.player import practice, sit
from tests.support.setups import stack
from tests.support.shifts import own, reach

THINKING = "Working out the odds"


@pytest.fixture
def answer(monkeypatch):
    """The coach works only when this is called."""
    jobs = []

    def submit(_, work):
        jobs.append((future := Future(), work))
        return future

    def answer(player):
        while jobs:
            future, work = jobs.pop(0)
            future.set_result(work())
        return player.wait(1)

    monkeypatch.setattr(_Queue, "submit", submit)
    return answer


def alone():
    return practice("2S 9H 3S 9D 4C")


def shared():
    stack_shared("2S 9H 3S 9D 4C")
    return screen("north")


def daily():
    stack("")
    (player := sit()).game.go("daily", "2026-12-20")  # a past one, which has hints
    return player


def match():
    flat = by_rule(RULES_OF_THUMB["flat $50"])
    return play_until(at_match(), lambda seen: seen.view.phase == "play", flat)


def at_the_offers():
    """With two filters, which a key can then reorder."""
    player = on_call()
    return show(player, own(reach(run_of(player), 1), "plus", "triple"))


# Where, the keys that lead to a decision, the key that makes it, and words that only a hint has.
DECISIONS = {
    "alone": (alone, "10\r", "h", "Best:"),
    "shared": (shared, "10\r", "h", "Best:"),
    "daily": (daily, "", "h", "Best:"),
    "match bet": (at_match, "", "10\r", "Chances are of winning"),
    "match move": (match, "", "h", "to win the match"),
    "shift": (lambda: holding("234"), "", "h", "On average"),
    "shift offers": (on_call, "", "1\r", "Best:"),
    "shift order": (at_the_offers, "", "ml\r", "Best:"),
}


@pytest.fixture(params=DECISIONS)
def decision(request, answer, clock, time, monkeypatch):
    fix_the_content(monkeypatch)
    begin, keys, move, words = DECISIONS[request.param]
    return begin().wait(9).press(keys).wait(1), move, words


def test_a_hint_goes_with_its_move(decision, answer):
    player, move, words = decision
    assert words in answer(player.press("i")).text
    assert words not in player.press(move).wait(1).text


def test_a_hint_that_is_ready_only_after_its_move_is_not_shown(decision, answer):
    player, move, words = decision
    assert THINKING in player.press("i").text
    assert THINKING not in player.press(move).wait(1).text
    assert words not in answer(player).text
