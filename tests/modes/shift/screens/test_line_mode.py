"""The night shift in line mode."""

import re

import pytest

from termjack.engine.filters import Stage
from termjack.modes.shift import telling
from termjack.modes.shift.content import content
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.night_screen import holding, night_of, shopping
from tests.support.shifts import deal, lose


def outlook(*arguments, **options):
    night = night_of(holding(*arguments, **options))
    return telling.outlook(night, night.view())


def test_a_whole_shift():
    typed = "1\n1\n1\nhint\nchart\nlook\nx\nyes\nreview\n"
    said = run("shift --seed 4 --plain", typed).stdout
    for text in ("Pick free filter 2 of 2", "Where does", "Best: ", "verage", "Left to draw: "):
        assert text in said
    assert "No chart knows your filters" in said and "due at 01:00" in said
    assert said.count("gave up at 00:") == 3  # told, to paste, and again at quitting
    assert "purchase" in said.partition("Type review")[2]


@pytest.mark.slow
def test_a_night_can_be_played_to_its_end():
    said = run("shift --seed 4 --plain", "1\n1\n1\n" + "stand\nhit\nskip\n" * 150).stdout
    assert re.search("got you at|You won the night", said)


@pytest.mark.parametrize("words", first_quick("night shift", "night", "shift"))
def test_night_shift_is_understood(words):
    assert "Pick free filter 1 of 2" in run("--plain", f"{words}\n").stdout


def test_placing_a_filter_reads_out_one_pipeline():
    player = shopping("faint", "plus", "triple", "jackpot").press("1")
    assert player.game.sessions[-1].scene().question == (
        "Where does faint go? You have plus | triple | jackpot. Type 1 to 4, done for 2, or back."
    )


def test_a_decision_is_two_lines_with_like_draws_together():
    moves, draws = outlook("56", "plus", "jackpot")
    assert re.fullmatch(r"Stand: \d+% for \$100\. Double: [^.]*to finish\.", moves)
    assert draws == "Of 24 cards to hit, 16 pay $100 (A to 9) and 8 pay $2,000 (10)."


def test_an_average_is_called_one():
    moves, draws = outlook("T9", "beats")
    assert "for about $" in moves and "pay about $" in draws


def test_the_last_hand_says_what_cannot_finish():
    assert "Stand: cannot finish" in outlook("T9", "plus", hands_left=1)[0]


def test_a_stand_that_is_forbidden_is_not_priced():
    moves, draws = outlook("36", "must")
    assert "Stand:" not in moves and "12 need another" in draws


def test_a_grown_filter_says_what_it_is_worth_now():
    grown = Stage(content().filters["grows"], grown=3)
    night = night_of(holding("56", grown))
    assert "grows: +$7 for each win so far; now +$21." in telling.whole_table(night, night.view())
    said = shopping("faint", grown).game.sessions[-1].scene().spoken(80)
    assert any("now +$21" in line for line in said)


@pytest.mark.parametrize(
    ("rule", "told"), [("turns", "triple | plus"), ("blocks", "plus (blocked) | triple")]
)
def test_it_tells_the_pipeline_that_this_hand_is_paid_through(rule, told):
    night = night_of(holding("T7", "plus", "triple", rule=rule).press("s"))
    deal(night, "56")
    assert f"Your pipeline: {told}." in telling.whole_table(night, night.view())


def test_look_says_the_money_and_the_hands_left():
    night = lose(night_of(holding("TT", "plus").press("s")))
    told = "You have $100 of $1,000, due at 01:00. 10 hands left."
    assert told in telling.whole_table(night, night.view())


def test_a_levels_conditions_are_told_at_the_table_and_in_the_help():
    said = " ".join(run("shift --seed 1 --level 2 --plain", "skip\nhelp\n").stdout.split())
    assert said.count(content().levels["2"].text) == 2
