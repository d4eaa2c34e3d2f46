"""The split hand that is marked is the one that the next move is for, in every way to play."""

import re
from unittest.mock import patch

import pytest

from termjack.engine.cards import parse_cards
from termjack.modes.match.rivals import stops
from termjack.modes.match.stored import TourMatch
from termjack.tui.draw.table import dashboard_hands, hands
from tests.support.company import screen, settle, stack_shared
from tests.support.drivers import run
from tests.support.marks import slow
from tests.support.match_screen import at_match, session_of
from tests.support.matches import posed_match
from tests.support.night_screen import fix_the_content, holding
from tests.support.player import practice, sit
from tests.support.setups import stack

LOOKS = [((40, 12), "cards"), slow((80, 24), "cards"), ((80, 24), "text"), slow((40, 12), "text")]
LOOKS += [slow(size, display) for size in [(60, 18), (130, 45)] for display in ("cards", "text")]
DRAWN = "3C 9D"  # to a pair of 8s, so that the first hand has 11 and the second 17


@pytest.fixture(autouse=True)
def fixed_content(monkeypatch):
    fix_the_content(monkeypatch)


def alone(size):
    return practice(f"8S 6H 8D TS {DRAWN}", size=size).press("10\r")


def shared(size):
    stack_shared(f"8S TH 6H 8D TD TS {DRAWN}")
    players = [screen(name, size) for name in ("north", "east")]
    for player in players:
        settle(*players)
        player.press("10\r")
    settle(*players)
    return players[0]


def daily(size):
    stack("")
    (player := sit(size)).game.go("daily", "2026-05-28")  # which begins with a pair of 8s
    session_of(player)._hands[-1].table.shoe.stack(parse_cards(DRAWN))
    return player


def match(size, rivals=2):
    player, stop = at_match(5, size=size), stops()[4]
    cards = f"8S {'TH ' * rivals} 6H 8D {'TD ' * rivals} TS {DRAWN}"
    posed = posed_match([1000] * (rivals + 1), [10] * (rivals + 1), cards, first=True)
    player.game.close(session_of(player))
    playing = TourMatch(stop._replace(rivals=stop.rivals[:rivals]), posed)
    with patch("termjack.modes.match.tour.open_match", return_value=playing):
        player.game.go("match", "5")
    return player


def full_match(size):
    return match(size, rivals=4)


def shift(size):
    return holding("8839", dealer="6T", size=size)


def marked(player):
    """The totals that stand out, and those that the arrow leads to."""
    style, text, strong = player.stack.screens[-1].style, player.text, ""
    for row in player.frame().rows[1:]:
        strong += "".join(char if look == style.marked else " " for char, look in row)
    text = re.sub(r"►(\S+ )?You +(even|\$1,000)", "", text)  # that arrow is for the player's turn
    pointed = re.findall(r"►[^►│\n]*?\b(11|17)\b", text)
    return {*pointed, *re.findall(r"\b(11|17)\b", strong)}


@pytest.mark.parametrize(("size", "display"), LOOKS, ids=str)
@pytest.mark.parametrize("way", [alone, shared, daily, match, slow(full_match), shift])
def test_the_mark_is_on_the_hand_in_play(way, size, display, clock, time, no_coach):
    (player := way(size)).profile.change(display=display)
    assert marked(player.wait(9).press("p").wait(9)) == {"11"}, player.text
    assert marked(player.press("s").wait(9)) == {"17"}, player.text


@pytest.mark.parametrize(("way", "drawing"), [(alone, hands), (shift, dashboard_hands)])
def test_the_cards_that_are_dimmed_are_the_other_hands(way, drawing, no_coach):
    player = way((80, 24))
    for key in "ps":
        with patch.object(drawing, "draw_fan", wraps=drawing.draw_fan) as fan:
            player.wait(9).press(key).wait(9).frame()
        (dimmed,) = (call.args[4] for call in fan.call_args_list if "idle" in call.args[6:])
        assert dimmed != session_of(player).view().hand.cards


def test_line_mode_asks_about_the_hand_in_play():
    said = run(f"--plain --table vegas --deal '8S 6H 8D TS {DRAWN}'", "10\nsplit\nstand\n").stdout
    assert re.findall(r"Hand (\d): [Hh]it", said) == ["1", "2"]
