"""The table as a player sees it: the real program in a pty, read through pyte."""

import json
import re

import pytest

from termjack.text.boss import build_log
from tests.support.drivers import F, run_json
from tests.support.player import practice
from tests.support.setups import stack

FOUR_HANDS = "8S 6H 8D TS 8H 3S 8C 2D 4C 5H 9D"


@pytest.fixture
def deal(start):
    """A practice game, with this stake typed and dealt."""

    def deal(cards, table="vegas", stake="10", more="--speed instant", **options):
        game = start(f"--table {table} --deal '{cards}' {more}", **options).see("Stake $0")
        return game.press(f"{stake}\r")

    return deal


def paper(game, text):
    """The background colour under a text on the screen."""
    y = max(y for y, line in enumerate(game.lines) if text in line)
    return game.screen.buffer[y][game.lines[y].index(text)].bg


def test_a_newcomer_plays_quits_and_finds_the_bankroll(start):
    game = start("--speed instant").see("Blackjack in the terminal")
    game.press("25").see("Jacks BlackJack", "$1,000", "F5 Play").press("\r")
    game.press(F[9] + "ss").wait_until(
        lambda: re.search(r"You win|You lose|comes back|In all", game.text)
    )
    bankroll = game.lines[0].split()[-1]
    assert game.press("q").ended() == 0
    assert re.fullmatch(rf"1 round played, .*\. Bankroll \{bankroll}\.", game.text.strip())
    start().see("Place your bet", bankroll)


def test_the_table_and_display_are_chosen_and_remembered(start, home):
    game = start().see("Enter Start").press("t2" + F[5]).see("BJACK", "Place your bet")
    assert json.loads((home / "save.json").read_text())["settings"]["display"] == "text"
    game.press("t").see("Choose a table").press("jj\r").see("Downtown", "dealer hits soft 17")
    game.press("q").ended()
    start().see("Downtown", "Place your bet")


def test_the_two_displays(deal):
    game = deal("AS 9H TD 7C", "ti85").holds("soft 21").see("Computer", "?", "10♦")
    assert "7♣" not in game.text
    game.see("House rule: a blackjack needs a J, Q or K")
    game.press("v").see("Computer 9♥ ? 9", "You A♠ 10♦ soft 21 $10")


def test_chips(start):
    game = start("--table ti85 --money 2000").see("F5 O.K. leaves")
    game.press(F[4] + F[3] * 3 + F[2] * 5 + F[1] * 2).see("Stake $1,352")
    assert "leaves" not in game.text
    game.press(F[4]).see("Another $1,000 is more than your bankroll", "Stake $1,352")
    game.press("25").see("Stake $25 ").press("\x7f").see("Stake $2 ").press("om").see(
        "Stake $2,000"
    )
    game.press("o10.50\r").see("whole dollars", "Stake $10.50 ")
    game.press("o5000\r").see("bankroll is too small")
    game.press(F[9] + "\r").see("Stake $0")
    assert game.press(F[5]).ended() == 0


def test_amiga_has_big_chips_and_cards(start):
    game = start("--seed 1").see("c Cards").press(F[5] + F[6] + F[7]).see("Stake $150")
    game.press("c").see("The cards are shuffled", "Stake $150")


def test_live_keys_stand_out_and_dead_ones_say_why(deal):
    game = deal("TS 9H 3S 9D 2C", "amiga").see("h Hit s Stick")
    assert paper(game, "F1 Hit") == paper(game, "F5 Stick") != paper(game, "F3 Double")
    bar = game.lines[-2:]
    game.press(F[3]).see("Doubling needs 9, 10 or 11").press("H").holds(15)
    game.press("s").see("Dealer's 18 beats 15. You lose $10.")
    assert [key in game.lines[-1] for key in re.findall(r"F\d+ \w+", bar[-1])] == [True] * 7
    assert paper(game, "F8 Again") != paper(game, "F1 Hit")


def test_holding_a_playing_key_never_starts_a_bet(deal):
    game = deal("TS 9H 6S 9D KC  TS 9H 6S 9D", "amiga").holds(16)
    game.press(F[1] * 30 + "hpdsiy" + "".join(F[n] for n in (2, 3, 4, 5, 6, 7, 9)) + "v")
    game.see("You 10♠ 6♠ K♣", "Bust with 26", "$990")
    game.press("\r").see("Stake $0").press(" ").see("h Hit s Stick", "$980")


def test_cards_come_one_at_a_time(deal):
    game = deal("2S KH 3S 9D", more="").see("h Hit s Stand")
    order = [game.raw.index(text.encode()) for text in ("2♠", "K♥", "3♠", "peeks")]
    assert order == sorted(order)


def test_results(deal):
    deal("AH 9H KS 9D", "amiga", "15").see("* * Blackjack! It pays 3:2. You win $22.50. * *")
    deal("AS 9H JS 9D", "amiga", more="").see("* * * * True blackjack! It pays 3:1")
    deal("TS 9H 8S 9D", "ti85").press("s").see("House rule: the dealer wins ties")
    game = deal("TS AH 9S KD", stake="5").see("Insurance for $2.50?", "F7 Yes", "F9 No")
    game.press(F[7]).see("Dealer has blackjack", "Insurance wins $5", "you break even")


def test_going_broke_offers_the_rebuy(deal):
    game = deal("TS 9H 7S 9D", stake="m").press("s").see("You are broke", "F8 Rebuy")
    game.press(" ").see("You rebuy", "$1,000", "Stake $0")


def test_again_says_when_the_bankroll_is_too_small(deal):
    deal("TS 9H 7S 9D", stake="600").press("s ").see("The bankroll is too small")


def test_help_comes_from_the_keys_and_the_rules(deal):
    game = deal("TS 9H 8S 9D", "ti85").press("?").see("How to play", "F3/d D-Dwn")
    game.press(" ").see("The dealer wins ties", "favours the player", "House edge -0.632%")
    assert "Surrender" not in game.text
    game.press("\x1b").see("h Hit s Stand")


def test_the_hint_and_the_coach(deal):
    game = deal("TS TH 6S 9D", stake="100").press(F[6])
    game.see("Surrender -$50.00 Hit -$53.47 Stand -$54.10", "Played on, this loses 53.5%")
    game.open_menu("Coach").choose("Hi-Lo count").go_back().go_back().see("RC -1", "TC -0.2")
    game.press("s").see("Coach: standing on hard 16 against 10 cost $4.10; surrendering was best.")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_chart_marks_the_hand(deal, size):
    game = deal("9S 7H 9D 9C", size=size).press("g").see("► 9,9 P P P P P ►S P P S S")
    assert paper(game, "►S") != paper(game, "P  P") != "default"
    if size == (80, 24):
        game.see("Hard", "Soft", "A,A", "5 H H", "21 S S", "R Surrender")


def test_a_charlie_chart_follows_the_cards_held(deal):
    deal("2S 6H 3S 9C 4S 5S", "ti85").press("hhg").see("4 cards", "► 14 H H H H ►H")


def test_long_work_shows_progress_and_holds_up_no_key(deal, home):
    (home / "cache").unlink()
    game = deal("2S 9H 3S 9D 4C").press("g").see("Working out the odds")
    game.press("gh").holds(9)
    assert len(list(home.glob("cache/*"))) < 10


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_menu(start, size):
    stack("TS 9H QS 9D", "ti85")
    game = start("--speed instant", size=size).see("Stake $0").press("10\rs")
    game.open_menu("Statistics").see("Net +$10 +$10")
    game.see("100.0%").press(" " if size == (40, 12) else "").see("Rebuys").press("n").see(
        "BJACK", "Rounds 1 1"
    )
    game.press("h").see("10♠ Q♠ for $10: win")
    game.press("o").press("nnn").see("1. default (you)", "+$10")
    game.go_back().choose("Learn").choose("Strategy: pairs").see("Drill", "0 of 0 right")
    game.press("s").see("of 1 right", "against")
    game.go_back().go_back().go_back().see("20 beats 18", "$1,010")
    assert run_json("stats")["rounds"] == 1


def test_the_drill_commands(start):
    game = start("drill pairs --table ti85 --seed 1").see("0 of 0 right").press(F[3])
    game.see("No:", "Double costs", "0 of 1 right", "Any key goes on").press("?")
    game.see("Help BJACK").press("\r")
    assert game.press("\t").ended() == 0
    game = start("drill count --pace 0.01 --seed 1").see("The count starts at +0").press("\r")
    game.see("Running count?").press("-99\r").see("No: the running count is", "True count, with")
    game.press("9.5\r").see("No: the true count is", "0 of 2 right")


def test_the_boss_key(deal):
    game = deal("TS 9H 3S 9D", stake="10\rb", more="").see("Building C object")
    game.wait_until(lambda: [line.rstrip() for line in game.lines] == [*build_log(23), ""])
    assert not re.search(r"[$♠┌]|jack|Vegas", game.text, re.IGNORECASE)
    assert {char.bg for row in game.screen.buffer.values() for char in row.values()} == {"default"}
    game.press("hsb").holds(13).see("h Hit s Stand")


def test_a_title_stays_text(deal, tmp_path):
    (path := tmp_path / "wide.toml").write_text('title = "二十一 café"', encoding="utf-8")
    game = deal("TS 9H 3S 9D", str(path)).see("二十一 café Practice", "$990")
    assert game.screen.buffer[0][78].data == "0"


@pytest.mark.parametrize("display", ["cards", "text"])
@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_a_split_hand_that_is_bust_says_so(size, display):
    game = practice("8S 6H 8D TS 9H 3C KD", size=size, display=display).press("10\rph")
    game.see("27 bust", "h Hit").press("s").see("27 bust", "In all")
