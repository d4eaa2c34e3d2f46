"""The three decks and the five themes."""

import re
from collections import Counter
from itertools import product

import pyte
import pytest

from termjack.engine.cards import DECK, PIPS
from termjack.game.coaching.chart_cache import full_chart
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.store.tables.loading import BUILT_IN
from termjack.text.layout import SUIT_SIGNS
from termjack.tui.draw.cards.faces import Face, Tier
from termjack.tui.draw.cards.fans import card_sprite
from termjack.tui.draw.style import style_for
from termjack.tui.draw.table.chips import one_pile
from termjack.tui.screens.screen import TerminalSupport
from tests.support.drivers import run
from tests.support.marks import first_quick, slow
from tests.support.player import Player, practice, ranks_in, ranks_shown
from tests.support.setups import rules, stack
from tests.tui.screens.test_window import PLACES

DECKS = ["pictures", "lines", "ascii"]
QUICK_LOOKS = [("vegas", "pictures"), ("ti85", "lines"), ("vegas", "ascii")]
SIZES = [(80, 24), (120, 40), (200, 55), (50, 20), (40, 12)]
FOUR_HANDS = "8S 6H 8D TS 8H 3S 8C 2D 4C 5H 9D"
TEN_DRAWS = "AH AD AC AS AH AD AC 3H AS AH"
OLD_FONT = set("▀▄█▌▐░▒▓♠♥♦♣─│┌┐└┘┤═║╔╗╚╝►▲▼·")


def text_of(card, deck="pictures", tier=Tier.FULL, theme="vegas"):
    sprite = card_sprite(style_for(theme, deck, 256, True), Face(card, tier))
    return ["".join(char for char, _ in row) for row in sprite]


@pytest.mark.parametrize("card", [card for card in DECK if card[0] not in "AJQK"])
def test_a_card_has_as_many_pips_as_it_counts(card):
    sign, pips = SUIT_SIGNS[card[1]], PIPS[card]
    for deck, tier in [
        ("pictures", Tier.MEDIUM),
        ("pictures", Tier.FULL),
        ("lines", Tier.FULL),
        ("lines", Tier.LARGE),
    ]:
        assert "".join(text_of(card, deck, tier)).count(sign) == pips + 2
    assert len(re.findall("[v^o&]", "".join(text_of(card, "ascii")))) == pips


@pytest.mark.parametrize("tier", [Tier.MEDIUM, Tier.FULL, Tier.LARGE])
def test_no_two_pictures_are_alike_even_without_their_corners(tier):
    style = style_for("vegas", "pictures", 256, True)
    middles = {repr(card_sprite(style, Face(card, tier))[1:-1]) for card in DECK}
    assert len(middles) == len(DECK)


@pytest.mark.parametrize("theme", ["vegas", "ti85"])
@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("tier", Tier)
def test_every_back_is_marked(tier, deck, theme):
    assert "".join(text_of("?", deck, tier, theme)).count("?") == 1


@pytest.mark.parametrize(
    ("size", "card"), [((80, 24), (11, 7)), ((80, 23), (11, 7)), ((120, 40), (21, 14))]
)
def test_cards_grow_with_the_window(size, card):
    rows = practice("2S 3H 4S 5H", size=size).press("1\r").frame().rows
    top = next(y for y, row in enumerate(rows) if ("2", (16, 231, True, False)) in row)
    left = rows[top].index(("2", (16, 231, True, False))) - 1
    white = [[look.paper == 231 for _, look in row[left:]] for row in rows[top:]]
    assert (white[0].index(False), [row[0] for row in white].index(False)) == card


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("display", ["cards", "text"])
def test_four_hands_and_a_huge_bankroll_fit(size, deck, display):
    game = practice(FOUR_HANDS, money=999_999_999_999, size=size, deck=deck, display=display)
    game.press("10\rppps").see("$999,999,999,959")
    assert ranks_in(game.view) <= ranks_shown(game)
    assert game.text.count("►") == 1
    game.press("sss").see("In all, you win $40")
    assert game.text.count("+$10") == 4


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("split", [False, True])
def test_every_rank_of_twelve_cards_is_readable(size, deck, split):
    cards = "2S 9H 2D 9D 2H 3S 2C 4S AS 5S" if split else "2S 9H AS 9D"
    game = practice(f"{cards} {TEN_DRAWS}", size=size, deck=deck)
    game.press("10\r" + ("ppp" if split else "") + "h" * 10)
    assert len(game.view.hand.cards) == 12
    assert ranks_in(game.view) <= ranks_shown(game)


@pytest.mark.parametrize("size", SIZES)
def test_nothing_jumps_for_a_hint_or_a_remark(size):
    game = practice("8S KH 8D 9C", size=size).press("10\r")
    before, inside = game.lines, slice(max(0, size[0] // 2 - 60), size[0] // 2 + 60)  # the rim
    for key, said in (("i", "Split -$4."), ("z", "does nothing")):
        changed = [y for y, line in enumerate(game.press(key).see(said).lines) if line != before[y]]
        assert not any(re.search("[♠♥♦▄]|Quit|h Hit", before[y][inside]) for y in changed)


@pytest.mark.parametrize(
    ("cards", "prompt"),
    [
        ("8S 9H 8D 9D", "h Hit s Stand d Double p Split r Surrender i Hint"),
        ("TS 9H 3D 9D", "h Hit s Stand d Double r Surrender i Hint"),
        ("TS AH 3D 9D", "y Yes n No i Hint"),
    ],
)
def test_the_prompt_lists_the_legal_moves(cards, prompt):
    assert " ".join(practice(cards).press("10\r").lines[-3].split()) == prompt


def test_the_rail_and_the_strip_show_how_the_sitting_goes():
    game = practice("TS 9H QS 9D  TS 9H 7S 9D  TS 9H 8S 9D").press("25\rs10\rs5\rs")
    top_bar = "Vegas Strip Practice 6 decks, dealer stands on 17 +$15 $1,015"
    assert " ".join(game.lines[0].split()) == top_bar
    assert game.lines[-2].startswith(" Last hands ▲▼= ")
    game.see("96%")


@pytest.mark.parametrize(("stake", "colour"), [(1, 255), (5, 160), (25, 35), (100, 234)])
def test_the_stake_stays_on_the_felt_in_casino_colours(stake, colour):
    game = practice("TS 9H QS 9D").press(f"{stake}\r")
    (y,) = [y for y, line in enumerate(game.lines) if f"${stake} " in line and y]
    assert game.frame().rows[y][game.lines[y].index("$")][1].paper == colour


def test_a_pile_that_is_cut_short_keeps_each_colour():
    assert one_pile(rules(), 7_500, most=3) == (25, 25, 25)
    assert one_pile(rules(), 43_000, most=3) == (5, 25, 100)


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(pyte.graphics.FG_BG_256[colour])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(look):
    darker, lighter = sorted(map(luminance, (look.ink, look.paper)))
    return (lighter + 0.05) / (darker + 0.05)


MORE_PLACES = {
    "a loss": lambda game: game.press("25\rh1234").press("o5\rs5\rs5\rs"),
    "a rack": lambda game: game.press("668"),
    "the look": lambda game: game.open_menu("Settings"),
}


def check_contrast_and_font(game, felt):
    style = game.stack.screens[-1].style
    exempt = [style.dead_key, style.lettering]
    if not felt:  # there, a court's face is drawn with letters in its suit's colour
        exempt += [style.red_suit, style.card_back]
    cells = {cell for row in game.frame().rows for cell in row}
    assert {char for char, _ in cells if not char.isascii()} <= OLD_FONT
    for char, look in cells:
        if (char.isalnum() or char in "▲▼?") and look not in exempt:
            assert look[:2] == (None, None) or contrast(look) >= 4.5, (char, look)


@pytest.mark.parametrize(
    ("table", "deck"),  # every deck is quick, at the tables whose charts other tests need too
    [case if case in QUICK_LOOKS else slow(*case) for case in product(BUILT_IN, DECKS)],
)
@pytest.mark.parametrize("felt", first_quick(True, False))
def test_text_has_a_contrast_of_4_5_and_keeps_to_the_old_font(table, deck, felt):
    full_chart(rules(table))  # or each of these games would work it out, all at once
    for name, place in (PLACES | MORE_PLACES).items():
        if name != "indices":
            place(game := practice("TH 9H 6S 9D KD", table, deck=deck, felt=felt))
            check_contrast_and_font(game, felt)


@pytest.mark.parametrize(
    "table",  # only one deck's indices are quick to work out
    [pytest.param(name, marks=[] if name == "ti85" else [pytest.mark.slow]) for name in BUILT_IN],
)
def test_so_does_the_index_drill(table):
    for deck, felt in product(DECKS, [True, False]):
        PLACES["indices"](game := practice("TH 9H 6S 9D KD", table, deck=deck, felt=felt))
        check_contrast_and_font(game, felt)


def test_solid_cells_are_background():
    assert "█" not in "".join(
        row for card in DECK for tier in Tier for row in text_of(card, tier=tier)
    )


def felt_of(game):
    return Counter(look.paper for row in game.frame().rows for _, look in row).most_common(1)[0][0]


def test_each_table_has_its_own_felt_and_a_file_can_name_one(tmp_path):
    felts = {table: felt_of(practice(table=table)) for table in BUILT_IN}
    assert len(set(felts.values())) == len(BUILT_IN)
    (path := tmp_path / "own.toml").write_text('theme = "Amiga"')
    assert felt_of(practice(table=str(path))) == felts["amiga"]
    assert felt_of(practice(felt=False)) is None


def test_the_calculator_has_two_tones():
    game = practice("2C QH 4D 9S", "ti85").press("352\r").see("Computer")
    assert {colour for row in game.frame().rows for _, look in row for colour in look[:2]} == {
        151,
        235,
    }


@pytest.mark.parametrize(
    ("support", "sign"),
    [
        (TerminalSupport(), "▄"),
        (TerminalSupport(colours=8), "┌"),
        (TerminalSupport(unicode=False), ".-------."),
    ],
)
def test_the_deck_follows_the_terminal(support, sign):
    assert sign in practice("AS 9H 3D 9D", support=support).press("1\r").text


def test_the_deck_is_chosen_in_the_menu_and_remembered():
    stack("AS 9H 3D 9D")
    Player(OpenProfile.open(profile())).open_menu("Cards").see("[lines]")
    assert "┌" in Player(OpenProfile.open(profile())).press("1\r").wait(1).text


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
@pytest.mark.parametrize(
    "place", ["the lobby", "the help", "the chart", "the menu", "statistics", "a drill", "counting"]
)
def test_each_screen_shows_its_way_back(place, size):
    game = practice("TS 9H 6S 9D", "ti85", size=size)
    PLACES[place](game)
    top = game.see("Tab Back").stack.screens[-1]
    assert top not in game.go_back().stack.screens and game.window.in_use


@pytest.mark.parametrize(
    ("table", "rows"),
    [("vegas", ["Pushed"]), ("amiga", ["Pushed", "True"]), ("ti85", ["Charlies"])],
)
def test_statistics_hide_what_a_table_cannot_have(table, rows):
    assert re.findall("Pushed|True|Charlies", run(f"stats --table {table}").stdout) == rows


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_past_hands_are_letters_in_ascii(size):
    game = practice("TS 9H KS 9D TS 9H 7S 9D", size=size, deck="ascii")
    game.press("10\rs").wait(1).press("10\rs").see("Last hands WL" if size[0] == 80 else "WL")


@pytest.mark.parametrize("width", [40, 50])
def test_the_label_of_past_hands_gives_way_to_the_keys(width):
    game = practice("TS 9H KS 9D", size=(width, 24)).press("10\rs")
    assert game.lines[-2].startswith(" ▲ ") and "Tab Menu" in game.lines[-2]
