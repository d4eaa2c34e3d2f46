"""The repository, on the full screen."""

import re
from concurrent.futures import Future

import pytest

from termjack.modes.shift.content import Content
from termjack.modes.shift.opening import open_shift
from termjack.modes.shift.run import Run
from termjack.tui.draw.style import Basic
from termjack.tui.screens.screen import TerminalSupport
from tests.support.drivers import F
from tests.support.marks import first_quick
from tests.support.night_screen import (
    ALL_SIZES,
    SIZES,
    SMALL,
    holding,
    night_of,
    on_call,
    row_of,
    shopping,
    show,
    with_the_odds,
    words_of,
)
from tests.support.player import practice, sit
from tests.support.setups import saved, stack
from tests.support.shifts import as_stored, own, reach

LEFT, RIGHT = "\x1b[D", "\x1b[C"
FIVE = [f"longest{n}" for n in range(5)]


@SIZES
def test_the_first_picks_need_no_page_to_read(size):
    player = on_call(size).see("Pick free filter 1 of 2", "free")
    night = night_of(player)
    first = night.shelf.filters[1]
    player.see(*night.shelf.filters).press("2").see(f"Take {first}?").press("\r").see(
        first, "2 of 2"
    )
    second = night.shelf.filters[0]
    player.press("1").see("Where does").press(f"{LEFT}{RIGHT}\t").see("2 of 2").press("12\r")
    assert night.build.names == [first, second]
    player.see("Deal")


@ALL_SIZES
def test_the_shelf_has_names_prices_and_the_marked_text_over_the_pipeline(size):
    player = shopping("jackpot plus again", "triple", size=size).see(
        "x20 on 21", "triple", "$1,000"
    )
    for at, item in enumerate(night_of(player).repository.items(), 1):
        player.see(f"{at} {item.name}", f"{item.minutes} min")
    player.press(RIGHT).see("+$90 on any win", "in every win")


def test_no_word_is_in_the_terminals_own_ink_on_a_ground_of_ours():
    player = shopping("plus", "triple", felt=False).see("in every win")
    looks = {look for row in player.frame().rows for char, look in row if char.isalnum()}
    assert not [look for look in looks if look.ink is None and look.paper is not None]


def test_an_edit_shows_what_it_would_make_of_the_deck():
    player = shopping("plus triple jackpot")
    before = row_of(player, "deck")
    assert before == [*"222222222", "8"]
    assert row_of(player.press("4").see("Which cards"), "deck") != before
    assert row_of(player.press("\t"), "deck") == before


@SIZES
def test_an_upgrade_shows_the_next_version(size):
    player = shopping("faint beats room", "plus", "triple", size=size).press(f"6{RIGHT}")
    player.see("Upgrade triple", "triple²").press("\r")
    assert [stage.version for stage in night_of(player).build.pipeline] == [1, 2]


@ALL_SIZES
def test_the_strip_shows_what_the_marked_item_would_cost(size):
    player = shopping("jackpot plus", size=size)
    columns = night_of(player).repository.items()[0].minutes * size[0] / 480
    assert abs(player.lines[1].count("+") - columns) <= 1 and "+" in player.lines[1]
    assert "+" not in player.press("1\r").lines[1]  # it is bought


@SIZES
@pytest.mark.parametrize("keys", ["ss", "  ", "hh", "dd", "s hd", F[1] + F[3] + F[5] + F[8]])
def test_keys_in_a_hurry_after_the_last_hand_neither_leave_nor_buy(size, keys, no_coach):
    player = holding("TT", "huge", size=size, speed="normal").press("s").wait(0.15).press(" ")
    before = as_stored(night := night_of(player))
    for key in [keys] if keys.startswith("\x1b") else keys:
        player.wait(0.15).press(key).wait(0.8).press(key)
    assert night.shelf and as_stored(night) == before
    assert player.game.sessions[-1].run.night is night


@SIZES
def test_a_filter_put_where_it_can_never_fire_says_so(size):
    player = with_the_odds(shopping("again", "plus", size=size).press("1"))
    assert "never fire" not in player.text
    with_the_odds(player.press(LEFT)).see("again can never fire there")
    with_the_odds(player.press("\r")).see("again can never fire there")


@SIZES
def test_a_filter_that_the_next_daemon_blocks_is_shown_as_blocked(size):
    player = shopping("faint", "plus", "triple", rule="blocks", size=size)
    player.see("He blocks it", "plus!" if size == SMALL else "is blocked by")


@SIZES
def test_the_shelf_says_that_the_next_daemon_will_block_a_filter(size):
    shopping("doubles", "plus", rule="forbids", size=size).see("blocked")
    assert "blocked" not in shopping("doubles", "plus", size=size).text


@pytest.mark.parametrize(
    ("new", "held", "after"),
    [
        ("plus", "triple", "plus triple"),
        ("triple", "plus", "plus triple"),
        ("again", "plus", "plus again"),
        ("counts", "plus triple jackpot doubles must", "plus counts jackpot doubles must"),
        ("counts", "triple", "triple counts"),
        ("faint", "plus again triple", "plus faint again triple"),
        ("jackpot", "plus faint room beats triple", "plus faint room beats jackpot"),
    ],
)
def test_the_marked_place_does_no_plain_harm(new, held, after, no_coach):
    player = shopping(new, *held.split(), waits=False).press("1")
    assert player.game.sessions[-1]._state.way.build.names == after.split()


@SIZES
def test_a_full_pipeline_says_what_a_filter_replaces_and_undo_brings_it_back(size, no_coach):
    player = shopping("plus", *FIVE, size=size, waits=False).press("13")
    assert "plus" in night_of(player.see("plus replaces longest2").press("\r")).build.names
    assert night_of(player.press("u")).build.names == FIVE


@SIZES
def test_the_coachs_advice_shows_only_when_asked_for(size):
    player = shopping("triple", "plus", size=size)
    assert "Best:" not in player.text and "saves" not in player.text
    assert "Best:" not in player.press("i").see("Best:").press("r").text


@pytest.mark.parametrize("size", first_quick((80, 24), (60, 20), (160, 48)), ids=str)
def test_a_card_has_the_coachs_rank_and_no_promise_to_save_the_night(size):
    player = shopping("plus", "faint", size=size).press("i").see("Best:")
    assert "saves the night" not in words_of(player)
    assert "Best: take plus" in words_of(player) and "best buy #1" in words_of(player)


@SIZES
def test_a_filter_is_read_in_full_while_it_is_moved(size, no_coach):
    player = shopping("faint", "plus", "jackpot", size=size, waits=False)
    player.press("m2").see("Moving jackpot: x20 on 21")


def test_the_coach_begins_only_after_the_first_frame(monkeypatch):
    player, jobs = practice(), []
    monkeypatch.setattr(player.game.worker, "soon", lambda work: jobs.append(work) or Future())
    player.game.go("shift")
    assert "Pick free filter" in player.wait(0).text and not jobs
    assert player.wait(0.001).window.deadline is None and len(jobs) == 1


def test_each_move_and_purchase_is_saved_before_it_is_shown(no_coach):
    stack("")
    player = sit()
    run = own(reach(Run(player.profile), 1), "plus", "triple")
    run.night.shelf.filters[:] = ["faint"]
    show(player, run)
    for keys, names in [
        (f"m{RIGHT}\r", "triple plus"),
        ("11\r", "faint triple plus"),
        ("g h", None),
    ]:
        player.press(keys).wait(1)
        _, night = open_shift(saved().player.shifts)
        assert as_stored(night) == as_stored(run.night)
        assert not names or night.build.names == names.split()


@SIZES
def test_a_quota_that_should_outlast_the_hands_says_so(size):
    weak, strong = (shopping("beats", name, size=size) for name in ("faint", "huge"))
    weak.see("Behind" if size == SMALL else f"more than your {night_of(weak).hands_left} hands")
    assert "behind" not in strong.text.lower()


def test_the_estimate_says_when_another_order_would_be_quicker():
    assert "reordered" not in shopping("faint", "plus", "triple").text
    player = shopping("faint", "triple", "plus").see("if reordered", "Quicker: plus | triple.")
    assert "reordered" not in with_the_odds(player.press(f"m{RIGHT}\r")).text


def test_a_swap_is_also_priced_in_a_better_order():
    player = shopping("triple", "faint", "plus", "room", "beats", "doubles").press("1")
    with_the_odds(player.press(LEFT * 4)).see("triple replaces faint", "if reordered")


def test_a_daemon_who_runs_first_versions_does_not_hide_how_often_a_filter_fires():
    shopping("plus", "plus", rule="downgrades").see("v1", "in every win")


def test_a_bought_edit_does_not_offer_other_cards():
    player = shopping("plus", "plus")
    assert "Take out two" in words_of(player) or "Put in two" in words_of(player)
    player.press("2\r3\r")
    edits = [ware for ware in night_of(player).repository.items() if ware.kind == "edit"]
    assert [ware.text for ware in edits] == ["Your deck has been changed"] * 2


def test_a_bought_version_is_named_as_it_is_owned():
    player = shopping("plus", "plus").press("1\r").see("bought")
    assert player.text.count("plus²") == 2


def test_the_last_daemons_quota_is_in_view_from_the_start(monkeypatch):
    monkeypatch.setattr(Content, "quota_at", lambda _, hour: (hour + 1) * 500_00)
    on_call().see("DNS, for $4,000")


def test_left_and_right_stop_at_the_ends_of_the_pipeline(no_coach):
    player = shopping("faint room", "plus", "triple", waits=False)
    assert night_of(player.press(f"1{LEFT * 3}\r")).build.names[0] == "faint"
    assert night_of(player.press(f"2{RIGHT * 4}\r")).build.names[-1] == "room"
    player.press(f"m{LEFT}\r").wait(1).press(f"m4{RIGHT}\r")
    assert night_of(player).build.names == ["faint", "plus", "triple", "room"]


@SIZES
@pytest.mark.parametrize(("key", "asked"), [("1", "Take plus v2?"), ("6", "Upgrade plus")])
def test_an_offer_with_one_way_waits_for_enter_like_the_others(size, key, asked, no_coach):
    player = shopping("plus faint room", "must", "plus", size=size, waits=False)
    before = as_stored(night := night_of(player))
    assert "Choose" not in player.press(key).see(asked, "Enter Take").text
    assert as_stored(night_of(player.press("\t"))) == before
    player.press(f"{key}\r")
    assert [stage.version for stage in night.build.pipeline] == [1, 2]


@pytest.mark.parametrize("apart", [0.05, 0.2, 0.3, 0.6])
def test_a_quick_second_press_takes_what_the_first_chose(apart, no_coach):
    player = shopping("faint", "triple", waits=False).tap("\r\r", apart).wait(0.2)
    assert night_of(player).build.names == ["faint", "triple"]
    assert "Let go" not in player.text and player.wait(1).window.deadline is None


def test_steady_enters_go_through_the_free_picks_to_the_first_hand(no_coach):
    night = night_of(on_call().tap("\r" * 5, 0.25))
    assert (len(night.build.names), night.hand) == (2, 1)


def test_a_key_behind_a_quick_second_press_keeps_its_turn(no_coach):
    night = night_of(shopping("faint", "triple", waits=False).press("\r\rg"))
    assert night.build.names == ["faint", "triple"] and not night.shelf


@pytest.mark.parametrize("key", ["\r", "1"])
@pytest.mark.parametrize(("delay", "apart"), [(0.2, 0.03), (0.5, 0.09), (0.66, 0.04)])
def test_a_held_key_buys_nothing(key, delay, apart, no_coach):
    player = shopping("faint", "triple", waits=False).tap([key], delay).tap([key] * 20, apart)
    assert night_of(player.wait(1).see("Where does")).build.names == ["triple"]


def test_enter_held_from_the_last_hand_stops_at_the_shelf(no_coach):
    holding("TT", "huge").press("s").hold("\r", seconds=1).wait(1).see("Go to work")


@SIZES
def test_a_purchase_shows_the_risk_of_falling_before_and_after(size):
    def risks(name):
        player = with_the_odds(shopping(name, "plus", size=size).press("1"))
        found = [int(each) for each in re.findall(r"(\d+)%", player.lines[2])]
        return found if size == SMALL else found[::-1]

    (before, stronger), (_, only_later) = risks("triple"), risks("faint")
    assert stronger < before < only_later


def test_a_narrow_window_says_that_a_purchase_leaves_the_hands_as_they_are():
    player = with_the_odds(shopping("faint", "huge", size=SMALL).press("1"))
    assert re.search(r"Hands still \d+; risk still <1%", player.lines[2])


def test_the_daemon_after_the_next_is_in_view_with_his_rule_and_what_he_would_take():
    def hands(rule):
        player = shopping("triple", "huge", "faint", rule=rule).see("Then atd, for $1,000")
        return int(re.search(r"\$1,000: about (\d+)", words_of(player))[1]), player

    assert (
        hands("none")[0] < 4 and "He forbids it" in words_of(hands("forbids")[1]).split("Then")[1]
    )
    player = with_the_odds(shopping("triple", "plus").press("1"))
    assert re.search(r"Then atd, for \$1,000: about \d+ hands, from \d+", words_of(player))


def test_moving_a_filter_marks_nothing_on_the_shelf(no_coach):
    player = shopping("jackpot", "plus", "triple", size=SMALL, waits=False).see("x20 on 21")
    assert "x20" not in player.press("m").text and "►" not in player.text


def test_eight_colours_keep_a_lit_name_readable_and_the_texts_apart(no_coach):
    support = TerminalSupport(colours=8)
    player = shopping("plus", *FIVE, support=support, waits=False).press("1")
    looks = {look for row in player.frame().rows for _, look in row}
    assert not [look for look in looks if look.ink == Basic.BLACK and look.bold]  # which is grey
    assert [line.count("│") for line in player.lines if "│" in line] == [4] * 3


def test_looking_from_one_offer_to_the_next_by_their_numbers_buys_nothing():
    player = shopping("faint room beats", "plus", "triple").tap("2323", 1)
    assert night_of(player).build.names == ["plus", "triple"]
    assert night_of(player.press("\r")).build.names == ["plus", "triple", "room"]


@SIZES
def test_no_filter_is_replaced_that_the_player_has_not_picked(size):
    player = shopping("plus", *FIVE, size=size).press("1").see("Which does plus replace?")
    assert night_of(player.press("\r").see("First choose")).build.names == FIVE
    assert "longest1" not in night_of(player.wait(1).press("2\r")).build.names
