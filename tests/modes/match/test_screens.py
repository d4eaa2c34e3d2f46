import re
from collections import Counter
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termjack.engine.money import dollars
from termjack.modes.match.rivals import stops
from termjack.modes.match.stored import TourMatch
from termjack.text.layout import rank
from termjack.tui.draw.table.company_layout import in_columns
from termjack.tui.screens.screen import Leave, TerminalSupport
from tests.support.marks import examples, few_quick, first_quick
from tests.support.match_screen import at_match, play_until, session_of
from tests.support.matches import RULES_OF_THUMB, by_estimates, by_rule, play_match, posed_match
from tests.support.player import practice
from tests.support.setups import saved

SIZES = [(40, 12), (60, 18), (72, 20), (80, 24), (120, 40), (200, 60)]
FLAT = by_rule(RULES_OF_THUMB["flat $50"])


@cache
def seed_where(stop, wanted, choose=by_estimates):
    matches = ((n, play_match(stops()[stop - 1], f"{n}/match/0", choose)) for n in range(99))
    return str(next(n for n, match in matches if wanted(match)))


def won(match):
    return match.places()[0] == 1 and match.hand == 6


def out_early(match):
    return not match.is_over


def all_differ(match):
    """After the first hand."""
    return len(set(match.stacks(1))) == 5


def place_of(player, name):
    """A player's column, or else their line."""
    size, text = player.stack.size, player.profile.settings.display == "text"
    names = session_of(player).playing.names
    if layout := not text and in_columns(size, len(names)):
        area, width = layout.player, layout.player.width // len(names)
        x = area.x + names.index(name) * width
        return "\n".join(line[x : x + width] for line in player.lines[area.y : area.bottom])
    return next(line for line in player.lines[1:] if name in line)


def deciding(seen):
    return seen.view.phase == "play"


@pytest.mark.parametrize("size", few_quick(SIZES, (40, 12), (80, 24)))
@pytest.mark.parametrize("look", [{}, {"deck": "ascii"}, {"display": "text"}], ids=str)
def test_the_screen_has_the_hand_the_turn_the_leader_and_everyones_cards(size, look):
    player = at_match(5, seed_where(5, all_differ, FLAT), size=size, **look)
    play_until(player, lambda seen: len(set(seen.chips)) == 5 and deciding(seen), FLAT)
    seen, text = session_of(player).seen, player.text
    assert re.search(f"{seen.hand}( of |/)6", text) and "lead" in player.lines[0]
    assert text.count("►") == 1 and "You" in text.partition("►")[2][:10]
    assert text.count("▲") >= 1 and text.count("▼") >= 1
    for seat, name in enumerate(session_of(player).playing.names):
        (hand,) = seen.at(seat).hands
        place = place_of(player, name)
        assert dollars(seen.chips[seat])[1:] in place
        assert str(seen.bets[seat] // 100) in place.replace(",", "")
        corners = Counter(re.findall(r"(?<![$,\d])(10|[2-9AJQK])(?![a-z\d,])", place))
        assert Counter(map(rank, hand.cards)) <= corners


def test_rivals_act_one_at_a_time_at_the_pace_of_the_speed_setting():
    def watched(speed):
        player = play_until(at_match(5, speed=speed), deciding)
        began, said = player.press("s").stack.now, []
        while player.stack.screens[-1].busy:
            said += [line.strip() for line in player.lines if line.strip().endswith("stands.")]
            player.wait(player.window.deadline - player.stack.now)
        return player.stack.now - began, said

    (normal, said), (fast, _) = watched("normal"), watched("fast")
    assert said and normal > 1 and fast == pytest.approx(0.4 * normal)
    assert watched("instant") == (0, [])


@pytest.mark.parametrize("key", "hsdpyni m+x\r")
def test_a_key_skips_ahead_without_making_a_move(key):
    player = play_until(at_match(5, speed="normal"), lambda seen: seen.view.may_bet)
    player.press("50\r")
    seen = session_of(player).seen
    assert player.stack.screens[-1].busy and deciding(seen)
    player.press(key)
    assert not player.stack.screens[-1].busy and session_of(player).seen == seen
    assert "h Hit" in player.text


def test_the_stacks_move_as_the_dealers_cards_fall_and_nothing_is_given_away_early():
    player = at_match(5, seed_where(5, won), speed="normal")
    session, frames = session_of(player), []
    play_until(player, lambda seen: seen.hand == 6 and seen.view.may_bet)
    before = session.seen.chips[0]
    play_until(player, frames=frames)
    dealt = [text for text in frames if "Dealer" in text]
    assert all(dollars(before) in text for text in dealt if " ? " in text.partition("Tab")[0])
    assert len({text.splitlines()[17] for text in dealt}) > 3
    assert not any("WINNER" in text or "win the match" in text for text in dealt)
    player.see("WINNER", "You win the match by")


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
def test_a_first_match_teaches_itself_and_a_win_leads_on_to_the_map(size):
    player = at_match(1, seed_where(1, won), size=size)
    player.see("Have the most chips after 6 hands.", "Your bet, $10 to $500")
    play_until(player, lambda seen: seen.hand == 2).see("Smallest stack after this hand is out.")
    assert size == (40, 12) or player.see("It pays to bet last.")
    play_until(player, lambda seen: seen.turn is None).see("is knocked out.")
    play_until(player, lambda seen: seen.hand == 6).see("Last hand")
    play_until(player).press(" ").see("You win at Downtown, without hints!", "That was practice")
    player.wait(5).press("\r").see("The tour", "stop 2 of 5", "won", "Fork")
    player.wait(1).press("\r").see("1 of 6" if size[0] > 40 else "1", "Turbo")
    assert "most chips" not in player.text


def test_one_who_is_out_may_watch_or_go():
    player = play_until(at_match(5, seed_where(5, out_early)))
    player.see("Space Watch the next hand", "Enter Your result", "KNOCKED OUT")
    while "Watch" in player.text:
        player.press(" ").wait(1)
    player.see("wins the match by").press("\r").see("You finish", "Enter Again", "Hand 2")
    player.wait(1).press("\r").see("Hand 1 of 6")


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
def test_i_gives_the_chances_of_bets_and_of_moves(size):
    player = at_match(5, size=size).press("i").see("%:", "about")
    assert sum("about" in line for line in player.lines) >= 2
    player.press("2i5").see("Stake $25", "about").press("\r").wait(1).press("i").see(
        "to win the match", "Hit:", "Stand:", "chart's move"
    )


def test_giving_up_is_asked_twice():
    player = at_match().press("x").see("counts as a loss").press("h")
    assert not session_of(player).result
    player.give_up().see("You gave up")
    assert player.profile.player.tour.at(1).played == 1


def test_the_tour_is_a_key_away_and_the_map_goes_back():
    for keys in ("u", "tu", "\tu"):
        player = practice().press(keys).see("The tour", "Cron", "not met yet")
        player.press("\r").see("Hand 1 of 6").press("?").see("A match", "tie for it is played off")
        player.press("\t\t").see("Enter Play")


def test_the_real_program_resumes_a_match_and_keeps_closed_stops_closed(start):
    game = start("--speed instant").see("press u").press("u").see("The tour", "closed")
    game.press("3\r").see("Stop 3 is closed").press("1\r").see("Your bet").press("77\r").see(
        "Dealer"
    )
    game.hang_up()
    game.process.wait()
    assert saved().player.tour.match
    start("match --speed instant").see("Welcome back", "Hand 1 of 6", "Dealer")


@examples(25)
@pytest.mark.usefixtures("no_coach")
@given(
    st.integers(1, 5),
    st.sampled_from(SIZES[:5]),
    st.sampled_from([TerminalSupport(), TerminalSupport(False, 0), TerminalSupport(True, 8)]),
    st.randoms(use_true_random=True),
)
def test_any_keys_leave_a_screen_that_can_be_drawn(stop, size, support, random):
    player = at_match(stop, str(random.random()), size, support, speed="fast")
    keys = [*"   \r\r\r\rssshhdpnyrmmm+-159ovx?", "10\r", "\t"]
    try:
        for _ in range(120):
            player.press(random.choice(keys)).wait(random.choice([0.1, 1, 9]))
            assert player.text.strip()
    except Leave:
        pytest.fail("no key here should quit")


def test_those_who_share_a_win_are_not_called_knocked_out():
    player = at_match(5)
    match = posed_match([10, 10, 10], [10, 10, 10], "TS TH TD KS 7S 7H 7D KH")
    player.game.close(session_of(player))
    playing = TourMatch(stops()[4]._replace(rivals=stops()[4].rivals[:2]), match)
    with patch("termjack.modes.match.tour.open_match", return_value=playing):
        player.game.go("match", "5")
    player.wait(0).press("s").see("share the match", "WINNER")
    assert "OUT" not in player.text


@pytest.mark.parametrize("seed", first_quick(*"0123"))
def test_a_rival_repeats_no_line_and_only_a_winner_smiles_at_the_end(seed):
    player, said = at_match(2, seed, speed="instant"), []
    session = session_of(player)
    while not session.result:
        hand = session.seen.hand
        play_until(player, lambda seen: seen.turn is None, FLAT)
        said += re.findall(r'\w+: ".*"', player.text)
        play_until(player, lambda seen, hand=hand: seen.hand > hand, FLAT)
    assert said and len(said) == len(set(said))
    while "Watch" in player.text:
        player.press(" ").wait(1)
    assert player.text.count("^_^") == player.text.count("WINNER") >= 1


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
def test_space_goes_on_from_the_result_once_it_has_all_been_shown(size):
    player = at_match(5, size=size).press("10\r").wait(1).give_up().see("You gave up")
    while "Space More" in player.text:
        player.wait(1).press(" ")
    player.wait(1).press(" ").see("Your bet")
