"""A daemon's hands, on the full screen."""

import re

import pytest

from termjack.engine.filters import VERSIONS, Stage
from termjack.engine.moves import Move
from termjack.modes.shift import dashboard, prospects, telling, words
from termjack.modes.shift.advice import advice
from termjack.modes.shift.coach.playing import Position
from termjack.modes.shift.content import content
from termjack.modes.shift.portraits import portrait_of
from termjack.modes.shift.run import Run
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.text.layout import fold
from termjack.tui.draw.widgets.pipe import TEXT_ROWS
from termjack.tui.draw.widgets.portrait import PORTRAIT
from termjack.tui.screens.screen import TerminalSupport
from tests.support.drivers import F
from tests.support.night_screen import (
    ALL_SIZES,
    SIZES,
    SMALL,
    before_midnight,
    frames,
    has_large_digits,
    holding,
    night_of,
    row_of,
    run_of,
    show,
    words_of,
)
from tests.support.player import Player, practice, sit
from tests.support.shifts import at_work, deal, lose, own, reach


def scene_of(player):
    """As it is drawn now."""
    screen = player.stack.screens[-1]
    return screen.session.scene(*screen._keyframes[:1])


def in_look(player, name, rows=slice(2, None)):
    """The words that have this one of the style's looks."""
    look = getattr(player.stack.screens[-1].style, name)
    cells = (cell for row in player.frame().rows[rows] for cell in row)
    return "".join(char if own == look else " " for char, own in cells).split()


@SIZES
def test_it_leads_the_title_and_the_menu(size):
    player = Player(OpenProfile.open(profile()), size).see("night shift").press("n")
    player.see("Pick free filter 1 of 2")
    assert re.search("► ?n  Night shift", practice(size=size).press("\t").text)


# The stash


@SIZES
@pytest.mark.parametrize("key", ["z", F[4]])
def test_one_key_stashes_and_pops(size, key):
    player = holding("569", size=size).press("h").see("z Stash").press(key).see("z Pop 9")
    night = night_of(player)
    assert (night.view().stash.card[0], len(night.view().hand.cards)) == ("9", 2)
    player.press(key)
    assert (night.view().stash.card, night.view().hand.cards[-1][0]) == (None, "9")


@SIZES
def test_a_bust_that_is_caught_says_so(size):
    holding("T6T", size=size).see("caught").press("h").see("The stash caught the")


@SIZES
def test_the_first_hour_explains_each_thing_as_it_comes(size):
    player = holding("569", "plus", size=size).see("$10 flows through", "Stand", "%")
    player.press("h").see("Stash takes that card back").press("z").see("z Pop 9")
    player = holding("TT", size=size).press("s")
    show(player, deal(run_of(player), "T6")).see("stash catches")


def test_popping_is_explained_to_a_newcomer_alone():
    run = run_of(player := holding("569").press("hz").see("the next bust is real").press("s"))
    show(player, deal(run, "56")).see("Pop plays the stashed card")
    run.record.played = 2
    assert "Pop plays" not in show(player, run).text


# What matters now


@ALL_SIZES
def test_it_says_what_is_needed_and_in_how_many_hands(size):
    player = holding("TT", "plus", size=size).press("s")
    assert re.search(r"need \$900|\$900 to go", player.text) and "11 hands" in player.lines[0]
    assert "01:00" in player.lines[1] and "DNS" in player.lines[1]


def test_a_narrow_top_row_never_cuts_an_amount_short(monkeypatch):
    monkeypatch.setattr("termjack.modes.shift.content.Content.quota_at", lambda _, hour: 405_000_00)
    assert "need $405k  Practice" in holding("TT", size=SMALL).lines[0]


def test_each_card_has_its_count_and_what_it_would_pay():
    player = holding("56", "plus", "jackpot")
    assert row_of(player, "left") == [*"222211222", "8"]
    assert row_of(player, "pays") == [*["$100"] * 9, "$2,000"]


def test_a_narrow_window_joins_like_cards_and_keeps_the_labels():
    player = holding("56", "plus", "jackpot", size=SMALL)
    rows = [row_of(player, heading) for heading in ("draw", "left", "pays")]
    assert rows == [["A-6", "7-9", "10"], ["10", "6", "8"], ["$100", "$100", "$2,000"]]


def test_ten_unlike_payouts_keep_their_labels_and_read_alike():
    player = holding("23", "room", "faint", size=SMALL)
    player.see("A 2 3 4 5 6 7 8 9 10 ▲ draw ▼ pays 66 165 154 143")


@ALL_SIZES
def test_only_the_draws_that_would_finish_stand_out(size):
    assert in_look(holding("56", "plus", "jackpot", size=size), "won") == ["10"]
    assert in_look(holding("56", "plus", size=size), "won") == []


@SIZES
def test_standing_doubling_and_popping_have_their_chances_of_finishing(size):
    player = holding("569", "huge", size=size).press("hz")
    assert len(re.findall(r"\d%(?! to bust| bust)", player.text)) == 3
    assert "inish" in player.text and "% for" not in player.text and "done" not in player.text


@pytest.mark.parametrize("size", [SMALL, (60, 24), (80, 24), (160, 48)], ids=str)
@pytest.mark.parametrize("filters", ["plus jackpot", "plus triple triple doubles"])
@pytest.mark.parametrize(("cards", "keys"), [("56", ""), ("T9", ""), ("565", "hz")])
def test_the_odds_in_one_row_have_one_measure(size, filters, cards, keys):
    said = words_of(holding(cards, *filters.split(), size=size).press(keys))
    # A chance to finish may follow a payout, where there is room for both.
    said = re.sub(r"(\$[\d,]+), \d+% to finish", r"\1", said)
    measures = [r"% (for )?(about |~)?\$", "% to finish", "(To win|Win): ", "(To f|F)inish: "]
    assert sum(bool(re.search(measure, said)) for measure in measures) == 1


def test_a_double_is_priced_as_the_coach_prices_it():
    player = holding("56", "plus")
    chance = int(re.search(r"(\d+)% for \$200", player.text)[1]) / 100
    cents = Position.of(night_of(player)).figures()[Move.DOUBLE].cents
    assert cents == pytest.approx(200_00 * chance, abs=100)


@ALL_SIZES
def test_on_the_last_hand_a_move_that_cannot_meet_the_quota_says_so(size):
    player = holding("T9", "plus", hands_left=1, size=size).see("cannot finish")
    assert "%" not in player.text
    assert "cannot finish" not in holding("T9", "plus", hands_left=2, size=size).text
    assert "cannot finish" not in holding("T9", "huge", hands_left=1, size=size).text


@SIZES
def test_an_average_is_marked_as_one(size):
    player, run = before_midnight(size)
    run.record.played = 2  # or a tip would leave room only for the chances
    show(player, deal(at_work(own(run, "beats")), "T9"))
    assert re.search(r"% (for about |for ~|~)\$", words_of(player))
    assert "~" in row_of(player, "avg")[0]
    player.press("i").see("verage")
    assert "~" not in holding("T9", "plus", size=size).text


@SIZES
def test_a_stand_that_is_forbidden_is_not_priced(size):
    player = holding("36", "must", size=size).see("18")
    assert "hit" in row_of(player, "pays")
    assert "s" not in scene_of(player).dashboard.outlooks


@SIZES
def test_a_huge_payout_fits(size):
    player = holding("45", "huge", size=size)
    pays = {*row_of(player, "pays")}
    assert len(pays) == 1 and re.fullmatch(r"\$(1G|999(\.9)?M|[\d,]{11,13})", pays.pop())
    player.press("i").see("Hit").press("h")


@pytest.mark.parametrize(
    ("filters", "heading", "figures"),
    [("plus room triple again", "pays", ["1.2k", "1.1k", "$1k", "$999", "$900"]),
     ("plus room beats triple again", "avg", ["1.2k", "1.2k", "1.1k", "1.1k", "~$1k"])],
)  # fmt: skip
def test_narrow_payouts_keep_the_digit_that_tells_them_apart(filters, heading, figures):
    assert row_of(holding("T6", *filters.split(), size=SMALL), heading)[:5] == figures


# The pipe


@SIZES
def test_each_filter_can_be_read_in_full(size):
    names = [f"longest{n}" for n in range(5)]
    holding("56", *names, size=size).press("5").see(
        "longest4: +$1111 for each of the cards you hold."
    )


def test_every_filters_name_and_text_fit_the_narrowest_box():
    for name, each in content().filters.items():
        texts = [Stage(each, version).text for version in range(1, VERSIONS + 1)]
        assert len(name) <= 8 and all(len(fold(text, 14)) <= TEXT_ROWS for text in texts), name


def test_a_long_name_gives_way_to_its_figure():
    assert holding("56", *(f"longest{n}" for n in range(5))).text.count("+$2,222") == 5


def test_a_narrow_pipeline_has_room_for_long_names():
    holding("56", "longest0", "longest1", "jackpot", "triple", size=SMALL).see("longest0", "triple")


@pytest.mark.parametrize("colours", [256, 8, 0])
def test_kinds_differ_in_sign_and_colour_and_versions_and_rarity_show(colours):
    second = Stage(content().filters["plus"], version=2)
    player, run = before_midnight(support=TerminalSupport(colours=colours))
    show(player, at_work(own(run, second, "jackpot", "again", "must")))
    y, line = next(each for each in enumerate(player.lines) if "plus²" in each[1])
    assert re.search(r"plus² +\+.*jackpot\*\* +x.*again\* +<>.*must +!.*empty", line)
    looks = {player.frame().rows[y][line.index(name)][1] for name in ("pl", "ja", "ag", "mu")}
    assert len(looks) == (4 if colours else 1)


def test_what_a_filter_has_grown_to_is_shown():
    assert dashboard.tags([Stage(content().filters["grows"], grown=9)])[0].figure == "+$63"


@SIZES
def test_a_win_runs_through_the_pipe_with_its_total_growing(size):
    player, seen = holding("TT", "plus", "jackpot", "triple", size=size, speed="normal"), []
    for _ in frames(player.press("s")):
        lit = [tag.name for tag in scene_of(player).dashboard.tags.tags if tag.state == "lit"]
        seen += [(name, re.findall(r"\$[13]00\b", player.text)) for name in lit]
    assert seen == [("plus", ["$100"]), ("triple", ["$100", "$300"])]
    player.see("You win $300")


@ALL_SIZES
def test_after_a_split_both_hands_run_through_it_and_add_up_to_the_banner(size):
    player = holding("99TA", "beats", "triple", dealer="T7", size=size, speed="normal")
    rows = [scene_of(each).dashboard.tags for each in frames(player.tap("ps", 9).press("s"))]
    lit = [tag.name for row in rows for tag in row.tags if tag.state == "lit"]
    assert lit == ["beats", "triple"] * 2
    player.see("$30", "$40", "$90 + $120 = $210", "you win $210")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=str)
def test_a_split_that_meets_the_quota_shows_its_sum_over_the_large_digits(size):
    player = holding("99TA", "plus", "triple", "triple", dealer="T7", size=size).press("pss")
    assert has_large_digits(player.see("$900 + $900 = $1,800"))


def test_a_split_of_which_one_hand_meets_the_quota_shows_its_way_through():
    player = holding("99T2", "plus", *["triple"] * 3, dealer="T7").press("pss").see("is done")
    assert ["$100", "$300", "$900", "$2,700"] in [line.split() for line in player.lines]


@ALL_SIZES
def test_a_doubled_hand_is_doubled_at_the_end_of_the_pipe(size):
    holding("569", "plus", "triple", size=size).press("d").see("$300 x2", "doubled $600")
    assert "x2" not in holding("TT", "plus", "triple", size=size).press("s").text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=str)
def test_the_pipe_of_a_double_that_meets_the_quota_adds_up_to_the_large_digits(size):
    player = holding("569", "plus", "triple", "triple", size=size).press("d")
    assert has_large_digits(player.see("$900 x2", "$1,800"))


# Big moments


@ALL_SIZES
def test_large_digits_are_only_for_a_hand_that_meets_the_quota(size):
    player = holding("TT", "plus", "triple", "triple", size=size)
    assert not has_large_digits(player) and not has_large_digits(player.press("s").see("$900"))
    show(player, deal(run_of(player), "TT"))
    assert not has_large_digits(player)
    assert has_large_digits(player.press("s").see("is done"))


@ALL_SIZES
@pytest.mark.parametrize("filters", ["longest0 triple triple", "longest0" + " triple" * 4, "huge"])
def test_a_win_of_any_size_has_its_large_digits(filters, size):
    player = holding("99TA", *filters.split(), dealer="T7", size=size)
    assert has_large_digits(player.press("pss").see("is done"))


def test_the_daemon_gloats_and_is_beaten():
    holding("TT", size=SMALL).see("(-_-)").press("s").see("(-_-)")
    holding("T7", size=SMALL).press("s").see("(^_^)")
    holding("TT", "huge", size=SMALL).press("s").see("(x_x)")
    holding("TT", "huge", support=TerminalSupport(unicode=False)).press("s").see("(x_x) atd")


def test_every_daemon_has_three_well_formed_faces():
    for daemon in content().daemons.values():
        portraits = [portrait_of(daemon, mood) for mood in ("rest", "wins", "done")]
        assert len({each.pixels for each in portraits}) == 3, daemon.name
        for face, pixels, colours in portraits:
            assert face.isascii() and len(face) == 5
            assert [len(row) for row in pixels] == [PORTRAIT.width] * 2 * PORTRAIT.height
            assert {*"".join(pixels)} <= {".", *dict(colours)}, daemon.name
            assert all(16 <= number < 256 for _, number in colours)


@pytest.mark.parametrize("size", [(120, 36), (160, 48)], ids=str)
def test_a_large_window_is_filled(size):
    player = holding("56", *(f"longest{n}" for n in range(5)), size=size)
    pipe = next(line for line in player.lines if "longest0" in line)
    assert pipe.index("longest0") < size[0] // 8 < size[0] * 3 // 4 < pipe.index("longest4")
    rows = "".join(" " if len({*row}) == 1 else "x" for row in player.frame().rows)
    assert " " * 4 not in rows


# Animation


@SIZES
@pytest.mark.parametrize("cards", ["TT", "T7"])
def test_no_frame_gives_away_the_result_before_the_last_card(size, cards):
    player = holding(cards, "huge", dealer="T8", hands_left=1, size=size, speed="normal")
    before, count = scene_of(player).dashboard, 0
    top_rows = player.lines[:2]
    for _ in frames(player.press("s")):
        if player.stack.screens[-1].busy:
            board, count = scene_of(player).dashboard, count + 1
            assert (board.portrait, board.meter) == (before.portrait, before.meter)
            assert player.lines[:2] == top_rows and not has_large_digits(player)
            assert not re.search("is done|short|You win|Repository|Go on", player.text)
    assert count


@SIZES
def test_a_key_skips_an_animation_and_then_acts(size):
    player = holding("TT", "plus", size=size, speed="normal").press("s")
    night = night_of(player)
    assert player.stack.screens[-1].busy
    night.table.shoe.cards.sort(key=lambda card: card[0] in "23")
    assert player.press(" ").stack.screens[-1].busy and night.hand == 2
    player.press("h")
    assert len(night.view().hand.cards) == 3


@SIZES
def test_a_key_skips_the_gleam_and_goes_to_the_repository(size):
    holding("TT", "huge", size=size, speed="normal").press("s").wait(0.1).press(" ").see(
        "Go to work"
    )


def test_nothing_is_scheduled_while_idle():
    player = holding("TT", "huge", speed="normal")
    for key in "s g":
        assert player.wait(9).window.deadline is None
        player.press(key)
    assert player.wait(9).window.deadline is None
    run = reach(run_of(player), 2)
    run.give_up()
    assert show(player, run).wait(9).window.deadline is None


@SIZES
def test_a_double_that_busts_says_why_the_stash_did_not_catch_it(size):
    holding("T3T", size=size).press("d").see("not caught")
    assert "not caught" not in holding("T3TT", size=size).press("h").wait(1).press("h").text


def test_the_tip_that_a_hit_is_safe_warns_that_a_double_is_not():
    player, run = before_midnight()
    show(player, deal(lose(at_work(run)), "T3")).see("A hit is safe", "A double is not")


def test_a_blackjack_starts_the_pipe_with_more_while_it_waits_for_a_move():
    assert [line[:3] for line in holding("AT", "plus").lines if " plus " in line] == ["$15"]


def test_the_help_speaks_of_no_stake_but_to_say_that_there_is_none():
    said = " ".join(holding("T3", size=(80, 100)).press("?").see("Double").text.split())
    assert "stake" not in said.replace("Nothing is staked", "").lower()


def test_a_catch_is_told_once_whatever_the_log_calls_it(monkeypatch):
    monkeypatch.setattr("termjack.modes.shift.log._written", lambda move, happened: str(move))
    player = holding("T6T2").press("h").see("The stash caught the")
    assert "stash caught" not in player.press("h").see("18").text
    assert "stash caught" not in holding("569").press("hz").text


@SIZES
def test_a_first_night_goes_on_teaching_until_each_thing_has_come_up(size):
    player, run = before_midnight(size)

    def at(hour, ranks):
        return show(player, deal(at_work(reach(run, hour)), ranks))

    at(4, "569").press("h").see("Stash takes that card back").press("s")
    assert "Stash takes" not in at(5, "569").press("h").text
    player.press("z").see("next bust is real").press("s")
    at(5, "56").see("Pop plays").press("s")
    at(6, "T6").see("stash catches")


def test_a_second_night_teaches_only_at_its_first_daemons():
    player, run = before_midnight()
    run.record.played = 1
    show(player, deal(at_work(run), "569")).press("h").see("Stash takes").press("s")
    assert "stash catches" not in show(player, deal(at_work(reach(run, 2)), "T6")).text


@pytest.mark.parametrize(("cards", "keys"), [("56", ""), ("55", ""), ("T3", ""), ("554", "hz")])
def test_a_long_hint_keeps_its_reason_in_a_small_window(cards, keys):
    player = holding(cards, "jackpot", *(f"longest{n}" for n in range(4)), size=SMALL).press(keys)
    lead, *_ = advice(Position.of(night_of(player))).notes
    player.press("i").wait_until(lambda: "Working" not in player.text)
    assert lead.text in words_of(player) and "h Hit" in player.text


def test_a_small_window_names_the_daemon_who_comes_and_always_says_what_is_needed():
    player = sit(SMALL)
    run = at_work(Run(player.profile))
    assert run.night.daemon.title in show(player, run).lines[2]
    assert "need $1,000" in show(player, deal(run, "56")).lines[0]


def test_payouts_show_unless_any_win_would_finish():
    said = words_of(holding("56", "plus", "triple", "doubles"))  # only a double can finish
    assert "% for $300" in said and "% for $1,200" in said and "0% to finish" not in said


def test_a_hit_that_could_bust_has_a_chance_to_compare_with_standing():
    player = holding("T6", "plus")
    by_move = telling.outlooks(night_of(player), night_of(player).view()).by_move
    hit, stand = (int(by_move[move][1].partition("%")[0]) for move in (Move.HIT, Move.STAND))
    assert hit > stand and player.see(f"{hit}% for $100")  # since the stash catches a bust
    assert "cannot bust" in holding("23", "plus").text


@ALL_SIZES
def test_an_average_that_would_meet_the_quota_never_passes_for_the_chance_of_finishing(size):
    player = holding("569", "beats", "triple", "triple", size=size).press("h")
    night = night_of(player)
    night.money = night.quota - prospects.standing(night.view(), night.need).pays
    said = words_of(player.press("z"))
    pop = prospects.of_moves(night.view(), night.need)[Move.POP]
    assert pop.pays >= night.need and 0 < pop.finishes < pop.wins - 0.02
    assert "inish" in said and words.percent(pop.finishes) in said


def test_a_row_is_shortened_before_it_loses_a_chance_of_finishing():
    player = holding("569", "beats", "triple", "triple", "must").press("h")
    night_of(player).money = 700_00
    assert len(re.findall(r"% ~\$[\d,]+, \d+% to finish", words_of(player.press("z")))) == 2
