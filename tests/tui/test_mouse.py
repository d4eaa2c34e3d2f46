import signal

import pytest

from tests.support.marks import first_quick
from tests.support.match_screen import at_match, session_of
from tests.support.player import practice
from tests.support.setups import resume

ON, OFF = b"\x1b[?1000h\x1b[?1006h\x1b[?1004h", b"\x1b[?1004l\x1b[?1006l\x1b[?1000l"
FOCUS_IN, FOCUS_OUT = "\x1b[I", "\x1b[O"
WHEEL_DOWN = "\x1b[<65;5;5M"


def report(game, text):
    """A press and a release on the last place where this text shows."""
    y = max(y for y, line in enumerate(game.lines) if text in line)
    place = f"0;{game.lines[y].rindex(text) + 1};{y + 1}"
    return f"\x1b[<{place}M\x1b[<{place}m"


def click(game, *texts):
    for text in texts:
        game.press(report(game, text)).wait(1)
    return game


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (120, 40)])
def test_a_round_is_played_with_the_mouse_alone(size):
    game = practice("TS 9H 2S 9D 7C", size=size, mouse=True)
    click(game, "$25 ", "$5 ").see("Stake $30")
    click(game, "Deal", "Hit", "Stand").see("You win $30")
    click(game, "+ -").see("Stake $50")


def test_a_dead_key_on_the_bar_is_no_button():
    game = practice(mouse=True).press("10\rns").wait(1).press("\r25")
    click(game, "F8 Again").see("Stake $25")


def test_with_the_mouse_off_a_report_does_nothing():
    game = practice()
    before = game.text
    assert click(game, "$25 ").press(WHEEL_DOWN).text == before


def test_the_older_form_of_report_works_and_leaks_no_key():
    game = practice(mouse=True)
    y = len(game.lines) - 1
    at = chr(33 + game.lines[y].index("F2 $5")) + chr(33 + y)
    game.press(f'\x1b[M {at}\x1b[M#{at}\x1b[M"qq').see("Stake $5")


@pytest.mark.parametrize("sent", [FOCUS_IN + "{}", FOCUS_OUT + "{}" + FOCUS_IN])
def test_the_click_that_focuses_the_window_plays_nothing(sent):
    game = practice("TS 9H KC 7D 5S", mouse=True).press("25\r").wait(1)
    before = game.text
    assert game.press(sent.format(report(game, "Hit"))).wait(1).text == before
    assert click(game, "Hit").view.hands[0].cards == ["TS", "KC", "5S"]


def test_a_click_plays_once_the_window_was_focused_some_other_way():
    game = practice("TS 9H KC 9D", mouse=True).press("25\r").wait(1)
    click(game.press(FOCUS_OUT).wait(5).press(FOCUS_IN).wait(1), "Stand").see("You win $25")


def test_a_terminal_whose_f3_is_a_focus_report_is_asked_for_none(start):
    resume(table="vegas").profile.change(mouse=True)
    game = start(TERM="xterm-sco").see("Stake $0")
    assert b"\x1b[?1000h" in game.raw and b"1004" not in game.raw


def test_a_double_click_is_its_key_twice_and_not_what_comes_under_it():
    game = practice("TS 9H 9S 9D", mouse=True).press("10\r").wait(1)
    twice = report(game, "Stand   ")
    game.press(twice).see("You win $10", "Space Again").wait(0.2).press(twice)
    assert game.profile.since_start.career.overall.rounds == 1 and game.view.phase == "bet"
    game.see("Place a bet first")


def test_a_double_click_on_again_deals_once():
    game = practice("TS 9H 9S 9D  AS 9H KS 9D", mouse=True).press("10\rs").wait(1)
    twice = report(game, "F8 Again")
    game.press(twice).wait(0.2).press(twice).see("Let go")
    assert game.profile.since_start.career.overall.rounds == 2


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_rows_of_menus_are_clicked_and_the_wheel_scrolls_pages(size):
    game = click(practice(size=size, mouse=True), "Menu", "Tables", "BJACK", "Sit down")
    game.see("BJACK", "Stake $0")
    before = game.text
    assert game.press(WHEEL_DOWN).text == before
    lines = click(game, "Help").lines
    assert game.press(WHEEL_DOWN).lines[1] == lines[4]


def test_a_match_is_played_with_the_mouse():
    game = at_match(5, mouse=True)
    click(game, "F3 $25", "Deal $25", "Stand")
    assert session_of(game).seen.log[0].seats[2].stake_cents == 2500


@pytest.mark.parametrize("way", first_quick("q", "\x03", signal.SIGTERM, signal.SIGHUP, "idle"))
def test_every_way_out_switches_the_mouse_off(start, way):
    resume(table="vegas").profile.change(mouse=True)
    game = start("--idle-timeout 1s" if way == "idle" else "")
    game.wait_until(lambda: ON in game.raw)
    if way != "idle":
        game.press(way) if isinstance(way, str) else game.process.send_signal(way)
    game.ended()
    assert game.raw.rindex(OFF) > game.raw.rindex(ON)


def test_the_mouse_is_off_until_the_menu_asks_and_while_suspended(start):
    game = start("--table vegas").see("Stake $0")
    assert ON not in game.raw
    game.press("\tem").wait_until(lambda: ON in game.raw)
    game.press("\x1a").wait_until(lambda: game.raw.count(ON) == 2)
    assert game.raw.count(OFF) == 1
    game.see("Mouse off [on]").press(report(game, "Mouse")).wait_until(
        lambda: game.raw.count(OFF) == 2
    )


def test_a_tab_of_the_records_is_clicked():
    click(practice(mouse=True).press("\t"), "Records", "Feats").see("Still to do")
