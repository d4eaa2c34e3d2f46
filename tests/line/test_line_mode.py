"""Line mode, through pipes."""

import re
from unittest.mock import Mock

import pytest

from termjack.cli import main
from termjack.errors import Refusal
from termjack.game.browsing import TextPage
from termjack.line.console import Quit
from tests.support.drivers import no_room, run
from tests.support.marks import slow
from tests.support.setups import audit, saved, stack


def test_line_mode_plays_and_resumes():
    stack("8S AH 8D 6C 3S TD 9C  AS 9H JC 7D")
    first = run("", "$1,0\n25\nY\np\n")
    assert "ssh -t" in first.stdout
    assert "not an amount" in first.stdout
    assert "Insurance loses $12.50." in first.stdout
    assert "6 of clubs" not in first.stdout
    assert first.stdout.endswith(
        "0 rounds played, broke even. Bankroll $937.50, with a hand waiting.\n"
    )
    second = run("--plain", "i\nd\nstand\nagain\nq\nagain\n").stdout
    assert "Hand 1 has 8 of spades and 3 of spades: 11." in second
    assert "Best: Hit. " in second and "On average: Hit +$" in second
    assert "Hand 2: 18 beats 17. You win $25." in second
    assert second.endswith("2 rounds played, won $100. Bankroll $1,100.\n")
    assert "\x1b" not in first.stdout + second
    audit()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("?", "s or stick"),
        ("rules", "House edge -0.632%"),
        ("5\nchart", "The chart says Hit on hard 5 against 9"),
        ("count\n5", "Running count +2, true +2.1"),
        ("m\ns\nrebuy", "You rebuy for $1,000"),
        ("5\nd-dwn\nhistory", "for $10: "),
        ("5\ns\nstats ti85", "Wagered"),
        ("5\ns\nscores", "1. default (you)"),
        ("table vegas", "Vegas Strip. Blackjack pays 3:2"),
        ("table /etc/passwd", "There is no table"),
        ("b\n", "Building C object"),
        ("0\n5", "Type your bet.\n0 rounds played"),
        ("drill soft\ns\nback", "of 1 right"),
        ("x" * 5000 + "\n5", "You have 2 of spades"),
    ],
    ids=lambda text: text[:20],
)
def test_line_mode_has_the_whole_game(typed, said):
    stack("2S 9H 3S 9D", "amiga" if typed == "?" else "ti85")
    done = run("--plain", typed + "\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert said in done.stdout


def test_the_counting_drill_in_line_mode():
    said = run("drill count --plain --pace 0.001 --seed 1", "99\n99\n").stdout
    ranks = re.findall(r"^(\w+) of [a-z]+$", said, re.MULTILINE)
    count = sum((rank in list("23456")) - (rank == "10" or rank.isalpha()) for rank in ranks)
    assert f"No: the running count is {count:+}." in said
    assert "True count, with 4 decks left?" in said or "3.5 decks" in said


def test_line_mode_offers_to_play_unsaved(home):
    stack("AS 9H KS 9D")
    before = (home / "save.json").read_bytes()
    refused = run("--plain", "no\n", preexec_fn=no_room)
    assert (refused.returncode, "cannot save" in refused.stderr) == (1, True)
    assert run("--plain", "yes\n10\n", preexec_fn=no_room).stdout.endswith("$1,015 (not saved).\n")
    assert run("bank --set 5", preexec_fn=no_room).returncode == 1
    assert (home / "save.json").read_bytes() == before


def test_again_never_stakes_a_rebuy():
    said = run("--plain --table vegas --deal 'TS 9H 7S 9D'", "m\ns\nrebuy\nagain\n").stdout
    assert "no stake to repeat" in said
    assert "again for $1,000" not in said
    assert said.endswith("Bankroll $1,000 (not saved).\n")


@pytest.mark.parametrize(("answer", "net"), [("yes", "broke even"), ("no", "lost $10")])
def test_yes_insures_and_no_declines(answer, net):
    said = run("--plain --table vegas --deal 'TS AH 9S KD'", f"10\n{answer}\n").stdout
    assert f"1 round played, {net}." in said


def test_one_who_began_at_the_shared_table_is_no_newcomer_once_alone():
    run("join --plain", "back\n")
    assert saved().player.presence == "left"


def test_a_page_that_refuses_to_be_left_is_closed(monkeypatch, capsys):
    def way_out(self):
        assert len(asked) < 3, "it goes round and round"
        return [self.way_back()._replace(act=refuse)]

    def refuse(_):
        asked.append(_)
        raise Refusal("No")

    asked = []
    monkeypatch.setattr(TextPage, "offers", way_out)
    monkeypatch.setattr(
        "termjack.line.console.Console.ask_among_news", Mock(side_effect=["filters", Quit])
    )
    assert main(["--plain", "--seed", "1"]) == 0 and capsys.readouterr().out.count("No.") == 1


@pytest.mark.parametrize("away", ["lesson", slow("drill count quick"), "match", "shift"])
def test_an_open_hand_is_said_again_on_coming_back_to_it(away):
    said = run("--plain --deal TS,9H,6C,7D", f"10\n{away}\nback\n").stdout
    assert any("10 of spades and 6 of clubs" in line for line in said.splitlines()[-5:])


@pytest.mark.parametrize(
    ("args", "typed", "said"),
    [
        ("", "help me", "Words and their letters"),
        ("", "look here", "The shoe is"),
        ("", "coach\nsettings", "coach: Coach, on."),
        ("", "learn", "drills: Counting."),
        ("", "records", "Type stats, history, reports, scores, calendar or feats."),
        ("daily", "help", "back: leave this."),
    ],
)
def test_each_word_that_lists_leads_on(args, typed, said):
    assert said in run(f"{args} --plain", f"{typed}\n").stdout
