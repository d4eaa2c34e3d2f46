"""Motion is brief, and can be done without."""

import pytest

from termjack.game.animation import at_speed, keyframes
from termjack.profile.open_profile import OpenProfile
from tests.support.player import practice
from tests.support.setups import AtTable, dealt, do


def screens_until_rest(game):
    shown = [game.text]
    while game.window.deadline is not None:
        game.window.advance(game.window.deadline)
        shown.append(game.text)
    return shown


def test_a_round_pauses_for_under_a_second_and_a_half_and_a_hit_not_at_all():
    table = dealt("vegas", "TS 9H 9S 9D 2S KH 3S 2D 4C AC 2C AD 3C", "stand")
    game = AtTable(OpenProfile.for_practice(table))
    deal, hit, stand = (
        sum(keyframe.seconds for keyframe in at_speed(keyframes(do(game, move)), "normal"))
        for move in ("bet 1", "hit", "stand")
    )
    assert hit == 0
    assert 1 < deal + stand < 1.5


def test_a_hit_that_ends_the_round_still_shows_at_once():
    game = practice("TS 9H 6S 9D KC", speed="normal").press("10\r").wait(1).press("h")
    assert "K♣" in game.text
    assert "Bust" not in game.text


@pytest.mark.parametrize("cards", ["TS 9H QS 9D", "AS 9H JS 9D"])
def test_instant_has_no_motion(cards):
    game = practice(cards, "amiga")
    assert [game.press(key).window.deadline for key in "10\rs"] == [None] * 4


def test_the_bankroll_counts_up_once_the_result_is_out():
    game = practice("TS 9H QS 9D", speed="normal").press("100\r").wait(1).press("s")
    shown = screens_until_rest(game)
    figures = [text.splitlines()[0].split()[-1] for text in shown]
    assert list(dict.fromkeys(figures)) == ["$900", "$940", "$1,000", "$1,060", "$1,100"]
    assert all(("beats" in text) == ("+$100" in text) == ("▲" in text) for text in shown)


def test_a_true_blackjack_gets_more_fuss_than_a_blackjack_and_that_more_than_a_win():
    def length(cards):
        game = practice(cards, "amiga", speed="normal").press("10\r")
        return len(set(screens_until_rest(game) + screens_until_rest(game.press("s"))))

    assert length("TS 9H QS 9D") < length("AH 9H QS 9D") < length("AS 9H JS 9D")


@pytest.mark.parametrize(("hole", "net"), [("KD", 1000), ("8D", -500)])
def test_keyframes_show_the_insurance_that_was_bought_and_what_it_came_to(hole, net):
    game = AtTable(OpenProfile.for_practice(dealt("european", f"TS AH 9S {hole}")))
    moved = [do(game, "insure")]
    if game.view().deciding:
        moved.append(do(game, "stand"))
    views = [step.view for each in moved for step in each.steps]
    views += [keyframe.view for keyframe in keyframes(moved[-1])]
    assert {(view.insurance, view.insurance_net) for view in views} == {(500, 0), (500, net)}


def flashed(game):
    """The words that change their look before the screen comes to rest, and how often."""
    frames = [game.frame().rows]
    while game.window.deadline is not None:
        game.window.advance(game.window.deadline)
        frames.append(game.frame().rows)
    rows = zip(frames[0], frames[-1], strict=True)
    changed = "".join(a[0] if a != b else " " for x, y in rows for a, b in zip(x, y, strict=True))
    return set(changed.split()), len(frames) - 1


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_jacks_blackjack_flashes_play_for_a_stake_and_three_keys_for_a_pair(size):
    game = practice("8S 6H 8D TS", "amiga", size=size, speed="normal")
    words, changes = flashed(game.press("10"))
    assert "Play" in words and "Quit" not in words and changes == 5
    game.press("\r").wait_until(lambda: "p Split" in game.wait(0.01).text)
    assert (
        {"Hit", "Split", "Stick"}
        <= flashed(game)[0]
        <= {*"hps", "Hit", "Split", "Stick", "F1", "F2", "F5"}
    )


@pytest.mark.parametrize(("table", "speed"), [("amiga", "instant"), ("vegas", "normal")])
def test_nothing_flashes_elsewhere_or_at_the_instant_speed(table, speed):
    assert flashed(practice("", table, speed=speed).press("10")) == (set(), 0)
