"""What a new player meets: the menu, the first bet, the first hint and the first daily."""

import re

import pytest

from termjack.game.table import KEYS
from termjack.modes.lesson.hands import PARTS
from termjack.profile.open_profile import OpenProfile
from termjack.profile.results import Results
from termjack.profile.tries import DAILY
from termjack.store.paths import profile
from termjack.store.tables.loading import BUILT_IN, load_table
from termjack.text.differences import differences
from termjack.tui.screens.screen import TerminalSupport
from tests.support.dailies import open_daily, play_hands
from tests.support.drivers import run
from tests.support.marks import slow
from tests.support.match_screen import at_match, play_until
from tests.support.player import Player, practice
from tests.support.setups import stack, table_file

SIZES = pytest.mark.parametrize("size", [(80, 24), (40, 12)])
NO_COLOUR = TerminalSupport(colours=0)


def sit(size=(80, 24), name="default", join=False):
    opened = OpenProfile.open(profile(name))
    opened.change(speed="instant")
    return Player(opened, size, join=join)


@SIZES
def test_the_menu_begins_with_the_ways_to_play_and_their_states(clock, size):
    stack("")
    others = [sit(name=name, join=True) for name in ("east", "west")]
    game = sit(size).see("t Tables").press("\t")
    game.see("Vegas Strip", "stop 1 of 5", "still to play", "2 at the table")
    assert game.text.index("Shared table") < game.text.index("Records")
    game.press("s").see("Shared table", "east").press("\t").see("you and 2 more")
    game.press("t").see("Choose a table").press("2\r").see("BJACK", "Stake $0")
    assert others


def test_the_menu_knows_that_the_daily_is_done(clock):
    stack("")
    play_hands(open_daily())
    sit().press("\t").see("done, streak 1")


@pytest.mark.parametrize(
    ("key", "shown"),
    [("r", "all tables"), ("rh", "newest first"), ("ro", "the daily"),
     ("rhs", "Sitting All time"), ("rf", "Still to do"), ("ll", "Lesson 1"),
     ("lg", "Strategy Vegas"), ("lp", "0 of 0"), ("lc", "Count check"), ("ec", "Coach off [on]"),
     ("eh", "count off [on]"), ("es", "[normal]"), ("eg", "[terminal]")],
)  # fmt: skip
def test_the_menus_keys(key, shown):
    practice().press("\t" + key).see(shown)


@SIZES
def test_the_first_bet_says_what_to_do(size):
    game = practice(size=size).see(
        "type an amount, then Enter" if size[0] > 40 else "Type your bet"
    )
    assert (
        "Enter" not in game.press("10\rns").wait(1).press("\r").text.partition("Stake $0")[2][:99]
    )


@pytest.mark.parametrize("table", BUILT_IN)
@pytest.mark.parametrize("keys", ["", "10", "10\r"])
def test_no_label_is_on_the_bar_twice_or_runs_into_the_next(table, keys):
    bar = practice("TS 9H 6S 9D", table).press(keys).lines[-1]
    labels = [label.strip(" │") for label in re.split(r"F\d+ ", bar)[1:]]
    assert len(set(labels)) == len(labels) > 3
    assert not re.search(r"\S F\d", bar)


@SIZES
def test_a_hint_leads_with_the_move_and_its_reason(size):
    game = practice("TS 6H 3S 9D", size=size).press("10\ri").see("A hit busts")
    assert game.text.index("Stand") < game.text.index("A hit busts") < game.text.index("-$")


def test_titles_and_plain_words_stand_where_a_person_reads():
    stack("5S 6H 6S 9D 9C 9H", "ti85")
    told = run("--plain", "10\nhint\nh\ns\nhistory\nstats bjack\nstats\n").stdout
    assert "Best: Double." in told and "Rounds" in told
    assert not re.search("ti85|d-dwn", told, re.IGNORECASE)
    assert "3:2, or 3:1 for A♠" in run("tables").stdout
    practice(table="amiga").press("t").see("pays 3:2, or 3:1")


@pytest.mark.parametrize(
    ("surrender", "cards", "typed", "moves"),
    [(True, "TS AH 6S 9D", "n\ns", "no insurance, stand"),
     ("early", "TS KH 6S 9D", "n\ns", "no surrender, stand"),
     slow("early", "TS AH 6S 9D", "n\nn\ns", "no insurance, no surrender, stand")],
)  # fmt: skip
def test_the_history_says_what_was_declined(tmp_path, surrender, cards, typed, moves):
    table = table_file(tmp_path / "own.toml", surrender=surrender)
    told = run(f"--plain --table {table} --deal '{cards}'", f"10\n{typed}\nhistory\n").stdout
    assert moves in " ".join(told.split())


def test_accuracy_shows_with_the_coach_off():
    stack("TS 6H 3S TD KD  TS 6H 9S TD 2D")
    said = "Accuracy 50.0% in the last 2 rounds"
    assert said in run("--plain", "10\nh\n10\ns\nstats\n").stdout
    assert said in run("stats").stdout and "Accuracy" not in run("stats --table amiga").stdout
    sit().press("\tr").see(said, "Poor moves: 1 of 2")


def take_the_lesson(game):
    for part in PARTS:
        game.press("".join(KEYS[move][0] for move, _ in part.steps)).wait(1).press(" ").wait(1)
    return game


@SIZES
def test_a_newcomers_lesson_ends_at_its_own_rules_and_is_not_offered_again(size):
    game = take_the_lesson(sit(size).press("ll")).see("Vegas Strip", "Stake $0")
    assert "lesson" not in game.text


@SIZES
def test_at_another_table_the_lesson_says_what_differs(size):
    game = take_the_lesson(practice(table="amiga", size=size).press("\tll"))
    game.see("Jacks", "Unlike the lesson: double only on 9, 10 or 11")
    typed = "\n".join(["lesson", *(move for part in PARTS for move, _ in part.steps)])
    assert "insurance only on a blackjack" in run("--plain", typed).stdout


def test_only_the_rules_that_differ_are_told():
    assert differences(load_table("vegas")) == []
    assert differences(load_table("downtown")) == ["dealer hits soft 17", "no surrender", "2 decks"]


@SIZES
def test_the_daily_opens_at_its_first_hand_and_a_look_begins_no_try(clock, size):
    stack("")
    clock("2026-12-26")
    game = sit(size).press("a").see("1 of 20", "2♣", "$0 is perfect", "no hints", "Here: double")
    assert not Results(profile(), DAILY).open_day()
    game.press("\r").wait(1).press("s").wait(1).press(" ").see("2 of 20")
    assert "perfect" not in game.go_back().press("a").see("2 of 20").text


@pytest.mark.parametrize(("deck", "colours"), [("pictures", 256), ("lines", 256), ("lines", 8)])
@pytest.mark.parametrize("display", ["cards", "text"])
def test_four_colour_suits(deck, colours, display):
    def inks(four):
        look = {"deck": deck, "display": display, "four_colours": four}
        game = practice("2S 5H 3D 9D 4C", support=TerminalSupport(colours=colours), **look)
        cells = [cell for row in game.press("10\rh").frame().rows for cell in row]
        return {
            suit: next(look.ink for char, look in reversed(cells) if char == suit)
            for suit in "♠♥♦♣"
        }

    assert len(set(inks(False).values())) == 2 and len(set(inks(True).values())) == 4


def plain(game):
    assert {(look.ink, look.paper) for row in game.frame().rows for _, look in row} == {
        (None, None)
    }
    return game


def look_of(game, text):
    y = max(y for y, line in enumerate(game.lines) if text in line)
    return game.frame().rows[y][game.lines[y].index(text)][1]


@SIZES
def test_every_state_can_be_told_apart_with_no_colour(size):
    def table(cards, keys):
        return plain(practice(cards, size=size, support=NO_COLOUR).press(keys))

    table("TS 9H KS 9D", "10\rs").see("You win", "▲")
    table("TS 9H 7S 9D", "10\rs").see("You lose", "▼")
    table("TS 9H 8S 9D", "10\rs").see("push", "=")
    first, second = (table("8S 6H 8D TD TS 9S", keys).text for keys in ("10\rp", "10\rps"))
    assert "►18" in first and "►17" in second and first.count("►") == second.count("►") == 1
    table("", "\tjjj").see("► u The tour")
    table("", "\te").see("[pictures]", "[2 colours]")
    if size == (80, 24):
        game = table("TS 9H 6S 9D", "10\r")
        assert look_of(game, "F1 Hit") != look_of(game, "F2 Split")
    match = at_match(5, size=size, support=NO_COLOUR)
    plain(play_until(match, lambda seen: seen.hand == 2)).see("▲", "▼", "►")


@pytest.mark.parametrize("keys", ["", "l", "lc", "e", "r"])
def test_each_key_is_a_letter_of_its_label(keys):
    player = practice().press("\t" + keys)
    scene = player.game.sessions[-1].scene()
    entries = scene.header.tabs or [(item.offer.key, item.offer.label) for item in scene.items]
    assert len(entries) == len(dict(entries)) <= 9
    assert all(key.isalpha() and key in label.lower() for key, label in entries)
    assert not {"b", "q", "j", "k"} & set(dict(entries))


@SIZES
def test_the_calendar_is_a_tab_like_the_others(clock, size):
    stack("")
    sit(size).press("\trc").see("Calendar", "daily 2026-12").press("f").see("Done: 0 of")


def test_a_slip_from_s_to_a_in_mid_hand_does_not_begin_the_daily():
    stack("TS 9H 8S 9D")
    game = sit().press("10\ra").see("Finish this round first").press("s").see("a push")
    assert not Results(profile(), DAILY).open_day() and game.press("a").see("1 of 20")


def test_a_table_that_is_refused_changes_no_setting():
    stack("TS 9H 8S 9D")
    game = sit().press("10\rtx").see("Finish this round first")
    assert game.profile.settings.display == "cards"


@pytest.mark.parametrize(("tip", "shown"), [("broken?", "Suits"), ("blackjack?", "Lesson 1")])
def test_the_keys_in_a_first_tip_do_what_it_says(tip, shown):
    game = sit().press("\r").see(tip)
    keys = re.search(rf"{re.escape(tip)} .*?Tab, (\w), (\w)", game.text).groups()
    game.press("\t" + "".join(keys)).see(shown)
    assert game.profile.settings.deck == ("lines" if tip == "broken?" else "pictures")


@pytest.mark.parametrize(
    ("where", "text"),
    [
        ("daily", "one ranked try"),
        ("twist", "odd rule"),
        ("lesson", "no money"),
        ("drill", "no money"),
    ],
)
def test_the_help_explains_whatever_is_being_played(where, text):
    stack("")
    (game := sit()).game.go(where)
    game.wait_until(lambda: "Working" not in game.text).press("?").see(text)


@pytest.mark.parametrize(("where", "key"), [("drill count", "Enter Deal"), ("shift", "Enter Take")])
def test_the_help_away_from_the_table_lists_no_betting_keys(where, key):
    stack("")
    (game := sit((80, 70))).game.go(*where.split())
    text = game.wait(0).press("?").see(key).text
    assert "Keys: betting" not in text and "v View" not in text


def test_the_help_says_what_a_tables_own_words_mean():
    practice(table="amiga", size=(80, 70)).press("?").see("c Cards (shuffle)", "Stick (stand)")
