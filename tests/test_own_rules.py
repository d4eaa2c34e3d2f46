"""Each rule that a table file adds, in every way of playing."""

import json
from typing import NamedTuple

import pytest

from termjack.engine.moves import Bet, Move
from tests.support.company import join, screen, settle, stack_shared
from tests.support.drivers import run, run_json
from tests.support.player import practice
from tests.support.setups import audit, saved, stack, table_file

KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r", "decline": "n"}


class Case(NamedTuple):
    keys: dict
    page: str  # on the rules page
    cards: str
    moves: str
    result: str
    net: int  # dollars, on a stake of $10


CASES = {
    "early surrender": Case(
        {"surrender": "early"},
        "before any peek",
        "TS AH 6S KD",
        "decline surrender",
        "Surrendered. You lose $5.",
        -5,
    ),
    "playing on": Case(
        {"surrender": "early-ten"},
        "not offered against an ace",
        "TS KH 6S 9D 5D",
        "decline hit",
        "21 beats 19.",
        10,
    ),
    "original bets only": Case(
        {"peek": "never", "original_bets_only": True},
        "takes only the opening stake",
        "5S KH 6S AD 9D",
        "double",
        "his blackjack takes only the opening stake",
        -10,
    ),
    "a longer Charlie": Case(
        {"charlie_pays": "1:1", "charlie_cards": 6},
        "Six cards, not bust, pay 1:1",
        "2S TH 2H TD 2D 2C 3S 3H",
        "hit hit hit hit",
        "Six-card Charlie!",
        10,
    ),
    "a doubling range": Case(
        {"double_on": "8-11"}, "On hard 8 to 11", "5S 9H 3S 9D AD", "double", "19 beats 18.", 20
    ),
    "a shuffling machine": Case(
        {"reshuffle": "always"}, "after every round", "TS 9H QS 9D", "stand", "20 beats 18.", 10
    ),
}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


@each_case
def test_the_rules_page(home, case):
    page = run(f"tables {table_file(home / 'mine.toml', **case.keys)}").stdout
    assert case.page in " ".join(page.split())


@each_case
@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_full_screen(home, case, size):
    game = practice(case.cards, table_file(home / "mine.toml", **case.keys), size=size)
    game.press("10\r" + "".join(KEYS[move] for move in case.moves.split())).see(case.result)
    assert game.view.net == 100 * case.net
    assert "shuffled" not in game.text


@each_case
def test_line_mode_with_a_new_start_before_each_move(home, case):
    stack(case.cards, table_file(home / "mine.toml", **case.keys))
    for line in ["10", *case.moves.split()]:
        said = run("--plain", line + "\n").stdout
    assert case.result in said
    assert "shuffled" not in said
    assert [entry.net_cents for entry in audit()] == [100 * case.net]


@each_case
def test_the_bot(home, case):
    path = table_file(home / "mine.toml", **case.keys)
    lines = run(
        f"bot --table {path} --deal '{case.cards}'", "\n".join(["bet 10", *case.moves.split()])
    )
    states = [json.loads(line) for line in lines.stdout.splitlines()]
    assert not any("error" in state for state in states)
    assert states[-1]["bankroll_cents"] == 100 * (1000 + case.net)


@each_case
def test_the_shared_table(home, time, case):
    table_file(home / "shared.toml", **case.keys)
    north = join("north")
    stack_shared(case.cards)
    for command in [Bet(1000), *map(Move, case.moves.split())]:
        north.do(command)
    assert [entry.net_cents for entry in audit("north")] == [100 * case.net]


def test_the_shared_peek_waits_for_an_answer_until_time_runs_out(home, time):
    table_file(home / "shared.toml", surrender="early")
    north, east = screen("north"), screen("east")
    stack_shared("TS 9S KH 6S 9D AD")
    north.press("10\r")
    east.press("10\r")
    settle(north, east)
    north.see("Surrender before the dealer peeks?").press("r").see("Waiting for east")
    time.passes(21)
    settle(north, east)
    assert [saved(name).worth for name in ("north", "east")] == [99_500, 99_000]


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_coach_on_early_surrender(home, size):
    path = table_file(home / "mine.toml", surrender="early")
    game = practice("9S KH 5S 9D", path, size=size, coach=True).press("10\r")
    game.see("r Surrender", "n Play on").press("i").see("Surrender -$5.00", "Play on -$5.0")
    game.press("n").see("keeping hard 14 against K cost", "surrendering was best")


def test_a_missed_early_surrender_is_marked_in_the_history(home):
    stack("8S AH 8D 9D", table_file(home / "mine.toml", surrender="early"))
    run("--plain", "10\nno\nplay on\nstand\n")
    assert "surrender was better than playing on on a pair of 8s" in run("history").stdout


def test_odds_are_from_before_the_peek_beside_an_early_surrender(home):
    hand = "--hand '9 5' --up T"
    late = run_json(f"odds --table vegas {hand}")
    early = run_json(f"odds --table {table_file(home / 'mine.toml', surrender='early')} {hand}")
    assert (late["best"], early["best"], early["ev"]["surrender"]) == ("hit", "surrender", -0.5)
    blackjack = 24 / 309
    assert early["ev"]["hit"] == pytest.approx((1 - blackjack) * late["ev"]["hit"] - blackjack)


@pytest.mark.parametrize(
    ("size", "shown"), [((80, 24), "STAKES $10 TO $500"), ((40, 12), "your bet, $10 to $500")]
)
def test_limits_show_and_all_in_stops_at_the_maximum(home, size, shown):
    path = table_file(home / "mine.toml", min_bet=10, max_bet=500)
    game = practice("TS 9H QS 9D", path, size=size).see(shown)
    game.press("600").see("The limit is $500").press("o5\r").see("least you can stake is $10")
    assert game.press("om\r").view.stake == 50_000


def test_limits_in_line_mode(home):
    path = table_file(home / "mine.toml", min_bet=10, max_bet=500)
    said = run(f"--plain --table {path} --deal 'TS 9H QS 9D'", "all in\nstand\n").stdout
    assert "Type your bet, $10 to $500." in said
    assert "You win $500." in said


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_a_player_under_the_minimum_is_told_where_else_to_play(home, size):
    game = practice("TS 9H 7S 9D", table_file(home / "mine.toml", min_bet=25), 40, size)
    game.press("25\rs").see("You lose $25", "under the $25 minimum. Press t for a $1 table")
    game.wait(1).press(" ").see("the built-in tables take $1")
    game.press("t").choose("Vegas Strip").press("\r").press("5\r")
    assert game.view.stake == 500


@pytest.mark.parametrize("command", ["--plain", "bot", "join --plain"])
def test_so_is_one_who_types(home, command):
    path = table_file(home / "shared.toml", min_bet=2000)
    said = run(command if "join" in command else f"{command} --table {path}", "bet 5\n").stdout
    assert "$2,000 minimum; the built-in tables take $1" in said
    assert command == "bot" or "Type tables for a $1 table" in said


def test_again_is_not_offered_past_the_limit(home):
    table_file(home / "tables/small.toml", max_bet=50)
    game = practice("TS 9H QS 9D").press("500\rs").see("Again $500")
    assert "Again $" not in game.press("t").choose("small").press("\r").see("Stake $0").text
    said = run("--plain --deal 'TS 9H QS 9D'", "500\ns\ntable small\n").stdout
    assert "Type your bet, $1 to $50.\n" in said


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize(
    ("cards", "keys", "shown"),
    [
        ("TS KH 6S 9D 5D", "h", "21 beats 19"),
        ("5S KH 6S AD", "d", "Dealer has blackjack. You lose $10."),
        ("TS KH 6S AD", "pr", "Surrendered"),
        ("TS AH 9S 7D", "ys", "Insurance loses $5"),
    ],
)
def test_a_playing_key_says_no_to_early_surrender(home, time, shared, cards, keys, shown):
    path = table_file(home / "shared.toml", surrender="early")
    game = screen("north", speed="normal") if shared else practice(cards, path, speed="normal")
    if shared:
        stack_shared(cards)
    game.press("10\r" + keys).wait(5).see(shown)


def test_in_line_mode_yes_surrenders(home):
    path = table_file(home / "mine.toml", surrender="early")
    assert "Surrendered." in run(f"--plain --table {path} --deal 'TS KH 6S AD'", "10\nyes\n").stdout
