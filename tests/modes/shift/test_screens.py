"""The night shift on the screen, and in line mode."""

import re
from dataclasses import replace
from random import Random

import pytest
from termjack.coach.own_deck.values import move_values
from termjack.modes.shift.plan import draw_plan

from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.pipeline import MOST_PAYOUT, Filter, Stage
from termjack.modes.shift import dashboard, telling
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.modes.shift.session import session_for
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.tui.screens.screen import TerminalSupport
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.player import FULL_SUPPORT, Player, practice, sit
from tests.support.setups import saved, stack
from tests.support.shifts import a_run, play_on, without_quotas

SIZES = pytest.mark.parametrize("size", [(80, 24), (40, 12)])


def on_call(size=(80, 24), support=FULL_SUPPORT, **settings):
    player = practice(size=size, support=support, **settings)
    player.game.go("shift")
    return player.wait(0)


def night_of(player):
    return player.game.sessions[-1].run.night


def holding(player, cards, *filters):
    """At the table, with these on top of the deck and the first hand still to be dealt."""
    shift = player.press("ss").game.sessions[-1].run
    night, stages = shift.night, (content().filters.get(own, own) for own in filters)
    night.build = night.build._replace(pipeline=tuple(map(Stage, stages)))
    for rank in reversed(cards):
        left = night.table.shoe.cards
        left.append(left.pop(next(at for at, card in enumerate(left) if card[0] == rank)))
    player.game.replace(player.game.sessions[-1], session_for(player.game, shift))
    return player.wait(1)


@SIZES
def test_it_leads_the_title_and_the_menu(size):
    player = Player(OpenProfile.open(profile()), size).see("night shift").press("n")
    player.see("Pick filter 1 of 2")
    assert re.search("► ?n  Night shift", practice(size=size).press("\t").text)


@SIZES
def test_the_offers_show_their_texts_over_the_deck_and_the_pipeline(size):
    player = on_call(size)
    pieces = night_of(player).pieces()
    player.see(*(piece.name for piece in pieces), "2 2 2 2 2 2 2 2 2 8").press("2")
    player.see(pieces[1].name, "2 of 2").press("1").see("Where does")
    new = night_of(player).pieces()[0].name
    player.press("\x1b[D\x1b[C\t").see("Skip").press("12")
    assert night_of(player).build.names == [pieces[1].name, new]


def test_prices_show_only_when_asked_for():
    player = on_call()
    assert "a hand" not in player.text
    player.press("i").see("Best: take", "a hand makes")
    assert "Best:" not in player.press("s").text


@SIZES
def test_the_table_shows_what_a_win_pays_now_and_after_each_card(size):
    wc, seq = (content().filters[name] for name in ("wc", "seq"))
    player = holding(on_call(size), "45", "wc", "seq").press(" ")
    plain, in_a_row = 10 + wc.add, (10 + wc.add) * seq.times
    row = next(line for line in player.lines if str(in_a_row) in line).replace("$", "").split()
    assert row[-10:] == [str(in_a_row if value in (3, 6) else plain) for value in range(1, 11)]
    player.see("wc", "seq", "$10", "2 2 2 1 1 2 2 2 2 8").press("i").see("fires wc", "Double +$")


def test_a_payout_lights_each_filter_in_turn_and_a_key_skips_it():
    filters = [Filter("one", "Adds", add=5), Filter("two", "Triples", times=3)]
    player, seen = holding(on_call(speed="normal"), "AK", *filters).press(" "), []
    while player.stack.screens[-1].busy:
        scene = player.game.sessions[-1].scene(player.stack.screens[-1]._keyframes[0])
        lit = [tag.name for tag in scene.dashboard.tags.tags if tag.state == "lit"]
        seen.append((lit, scene.dashboard.tags.result.text))
        assert "$100," in player.lines[0]
        player.wait(player.window.deadline - player.stack.now)
    assert seen[-3:] == [([], "$15"), (["one"], "$20"), (["two"], "$60")]
    player.see("You win $60", "$160,")
    holding(on_call(speed="normal"), "AK", *filters).press(" ").wait(1).press(" ").see(
        "hand 1/6", "$60"
    )


@SIZES
def test_a_huge_payout_fits(size):
    player = holding(on_call(size), "45", Filter("huge", "Adds", add=MOST_PAYOUT // 100)).press(" ")
    assert player.text.count("999M") >= 10 or player.text.count("1G") >= 10
    player.press("i").see("Hit")


def test_moving_a_filter_is_saved(same_match):
    stack("")
    player = sit()
    player.game.go("shift")
    player.wait(0).press("111")
    shift = play_on(player.game.sessions[-1].run, lambda night: night.hour)
    player.game.replace(player.game.sessions[-1], session_for(player.game, shift))
    first, second = shift.night.build.names
    player.wait(0).press("m\x1b[C\r").see("Skip")
    assert saved().player.shifts.open["lines"][-1] == f"order {second} {first}"


@SIZES
def test_giving_up_asks_and_then_shows_the_line_to_paste_and_the_review(size):
    player = on_call(size).press("x").see("Give up this shift?").press("n").press("1x")
    name = night_of(player).build.names[0]
    player.see("Give up").press("y").see(
        "You gave up at 00:00", "given up at", f"$10 | {name} >"
    ).wait(1).press("\r")
    player.see("Pick filter 1 of 2")


def test_a_colleagues_grave_stands_at_its_hour_and_tonight_has_no_hints():
    a_run("ann", tonight=True).give_up()
    stack("")
    player = sit()
    player.game.go("shift", "tonight")
    player.see("RIP ann").press("i").see("no hints").give_up().see("RIP ann", "Fell to")


def test_the_lobby_has_all_that_was_met():
    (shift := a_run()).give_up()
    stack("")
    player = sit().press("\tn").see("Start a shift", "lasted 0 of 1 night").press("f")
    player.see("Filters: 3 of", "Daemons: 1 of 12", shift.night.pieces()[0].text)


@pytest.mark.parametrize(
    "size", first_quick((40, 12), (59, 16), (64, 19), (79, 23), (80, 24), (130, 45))
)
def test_any_keys_at_any_size_in_ascii(size, no_coach):
    random, player = Random(size[0]), on_call(size, TerminalSupport(unicode=False), speed="fast")
    keys = [*"123123 hhssdpm\r\rvjk?", "\x1b[C", "\x1b[D"]
    for _ in range(400):
        player.wait(random.choice([0.1, 1])).press(random.choice(keys))
        assert player.lines[0].strip()
    assert len(player.profile.player.shifts.daemons_met) > 1


def test_a_whole_shift_in_line_mode():
    said = run("shift --seed 4 --plain", "1\n1\n1\nhint\nchart\n" + "stand\nskip\n" * 70).stdout
    for text in ("Pick filter 2 of 2", "Where does", "Chance if you stand", "On average: "):
        assert text in said
    assert "No chart knows your filters" in said and "Edit your deck" in said
    assert said.count("termjack night shift") == 2  # the second is printed at quitting
    assert "Luck: " in run("shift --seed 4 --plain", "x\nyes\nreview\n").stdout


def test_a_double_is_priced_as_standing_is():
    player = holding(on_call(), "56", Filter("flat", "Adds", add=90)).press(" ")
    chance = int(re.search(r"Double: (\d+)% for about \$200", player.text)[1]) / 100
    worth = move_values(night_of(player).view())[Move.DOUBLE] / 100
    assert 200 * chance - 20 * (1 - chance) - 1.2 <= worth <= 200 * chance + 1.2


def test_the_morning_shows_what_was_left_after_each_quota():
    player = on_call()
    shift = play_on(player.game.sessions[-1].run, lambda night: night.hour == 1)
    left = dollars(shift.night.money)
    player.game.replace(player.game.sessions[-1], session_for(player.game, shift))
    player.wait(0).give_up().see("made quota left", f"$40 {left}")


def test_a_narrow_row_of_payouts_has_dollar_signs_on_all_or_on_none():
    player = holding(on_call((40, 12)), "23", "grep").press(" ")
    assert player.lines[7].split() == [*["10"] * 6, "130", *["10"] * 3]


def test_a_levels_fine_is_told_at_the_table_and_in_the_help():
    said = run("shift --seed 1 --level 4 --plain", "skip\nskip\nhelp\n").stdout
    assert said.count("A bust costs $20 more") == 2


def facing(daemon, *filters):
    """A night's second hand."""
    plan = draw_plan("1", 1, "stable")
    night = Night(replace(plan, daemons=[content().daemons[daemon]] * 8), ["skip", "skip"])
    night.build = night.build._replace(pipeline=filters)
    while night.hand < 2:
        night.do("stand" if night.phase == "play" else "deal")
    return night


@pytest.mark.parametrize(("daemon", "told"), [("logrotate", "nice | wc."), ("dns", "nice (off).")])
def test_line_mode_tells_the_pipeline_that_this_hand_is_paid_through(daemon, told):
    night = facing(daemon, *(Stage(content().filters[name]) for name in ("wc", "nice")))
    assert any(line.endswith(told) for line in telling.whole_table(night, night.view()))


def test_what_a_filter_has_grown_to_is_shown_within_the_daemons_cap():
    picky = replace(content().filters["git"], when={"alike": [2, 9]})
    rules = facing("rsyslogd", Stage(picky, grown=9)).table.rules
    assert dashboard.tags(rules.pipeline, rules.changes)[0].figure == "+$50"


@SIZES
def test_a_stand_that_is_forbidden_is_not_priced(size):
    player = holding(on_call(size), "36", "yes").press(" ").see("hit under 18")
    row = next(line for line in player.lines if "hit hit" in " ".join(line.split()))
    assert row.split()[-10:] == ["$20", *["hit"] * 7, "$20", "$20"]
    assert "Stand now" not in player.text
    said = " ".join(telling.outlook(night_of(player), night_of(player).view()))
    assert "if you stand" not in said and "12 need another card" in said
    assert "A 10 (8 of 24) fires yes" in telling.advice(night_of(player).view()).notes[0].text


def test_a_quota_of_nothing_can_be_drawn():
    night = night_of(player := holding(on_call(), "56"))
    night.plan = without_quotas(night.plan, 0)
    player.press(" ").see("quota $0")


def test_a_narrow_pipeline_has_room_for_seven_letters():
    holding(on_call((40, 12)), "56", "history", "expand").press(" ").see("history|")


def test_line_mode_says_the_hand_and_the_money_with_the_table():
    said = run("shift --seed 4 --plain", "skip\nskip\nlook\n").stdout
    assert "Hand 1 of 6. You have $100, and the quota is $40." in said
