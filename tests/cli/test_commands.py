"""The commands, the bot and line mode, through pipes."""

import csv
import json
import os
import re
import subprocess
import sys

import pytest

from termjack.cli import main
from tests.support.drivers import TERMJACK, no_room, run, run_json
from tests.support.setups import audit, play_rounds, resume, stack


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ("bnak", "did you mean bank"),
        ("--tabel vegas", "is it --table"),
        ("chart vegas", "--table before it"),
        ("--table vegs", "did you mean vegas"),
        ("bank --set=--", "has no value"),
        ("bank --seed 1", "not an option here"),
        ("--table reno", "choose amiga"),
        ("--table ''", "choose amiga"),
        ("--table /", "is a directory"),
        ("--table /dev/zero", "64 KB"),
        ("--speed warp", "instant"),
        ("--seed x", "whole number"),
        ("--deal 'AS 1H'", "'1H' is not a card"),
        ("--table ti85 --deal 'AS AS'", "that many of AS"),
        ("--money lots", "not an amount"),
        ("--idle-timeout 0", "not a time"),
        ("--profile '\x1b[2J'", "cannot name a profile"),
        ("bank --set -5", "not an amount"),
        ("bank --set 1,000,000,000,001", "the limit"),
        ("odds --hand T", "--up"),
        ("odds --hand T --up T", "at least two"),
        ("odds --hand 'T 6' --up 'T T'", "one face-up"),
        ("odds --hand 'T T T' --up T", "bust"),
        ("odds --table ti85 --hand 'A A A A' --up A", "that many"),
        ("odds --table ti85 --hand 'A A 2 2 3 3' --up 5", "5 cards"),
        ("odds --hand 'T 6' --up T --unseen 1,2,3", "give ten"),
        ("odds --hand 'T 6' --up T --unseen 17,0,0,0,0,0,0,0,0,9", "the most is 16"),
        ("odds --hand 'T 6' --up T --unseen 0,0,0,0,0,0,0,0,0,0", "hole card"),
        ("odds --hand 'T 6' --up T --unseen 9,0,0,0,0,0,0,0,0,0", "gives the dealer blackjack"),
        ("odds --hand 'T 6' --up 2 --unseen 0,2,0,0,0,0,0,0,0,0", "run out"),
        ("simulate --rounds 0", "out of range"),
        ("history --json --csv", "choose one"),
    ],
)
def test_a_wrong_call_gets_one_line(home, args, reason):
    done = run(args)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr
    assert done.stderr.removesuffix("\n").isprintable()
    assert os.listdir(home) == ["cache"]


@pytest.mark.parametrize(
    "args", ["--help", "--version", "bank", "bot", "--plain", "edge --table ti85"]
)
def test_only_the_screen_imports_blessed(args):
    done = run(args, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert "termjack.cli" in done.stderr
    assert "blessed" not in done.stderr


def test_windows_gets_advice(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        status = main([])
    assert status == 1
    assert "WSL" in capsys.readouterr().err


def test_bank():
    assert run_json("bank")["bankroll_cents"] == 100_000
    assert run("--profile two bank --set '$1,234.5'").stdout == "Bankroll $1,234.50.\n"
    assert run_json("bank --profile two")["bankroll_cents"] == 123_450
    assert run_json("bank")["bankroll_cents"] == 100_000


def test_tables():
    assert [table["name"] for table in run_json("tables")] == [
        "amiga",
        "ti85",
        "vegas",
        "downtown",
        "european",
    ]
    assert "Jack Pritchard" in run("tables").stdout
    assert "favours the player" in run("tables TI85").stdout
    assert "AS with JS or JC" in run("tables amiga --ascii").stdout


def test_odds():
    found = run_json(
        "odds --table vegas --hand 'T 6' --up T --unseen 24,24,24,24,24,23,24,24,24,94"
    )
    assert (found["best"], found["ev"]["stand"]) == ("surrender", pytest.approx(-0.540954439))
    assert run_json("odds --table vegas --hand 10,9 --up a")["insurance_ev"] == pytest.approx(
        (3 * 95 / 309 - 1) / 2
    )
    assert run_json("odds --hand 'AS JC' --up 5")["ev"] == {"stand": pytest.approx(3)}
    assert re.search(r"double +\+\d+.*best", run("odds --hand '5 6' --up 6").stdout)


def test_chart_and_edge():
    chart = run_json("chart --table ti85")
    assert list(chart) == ["hard", "soft", "pairs", "by_cards"]
    assert chart["by_cards"]["4"]["soft"]["21"] == " ".join("H" * 10)
    assert run_json("edge --table ti85")["house_edge_percent"] == pytest.approx(-0.632, abs=0.001)
    assert "With 4 cards" in run("chart --table ti85").stdout


def test_simulation_repeats_whatever_the_jobs():
    one, three = (
        run_json(f"simulate --table ti85 --rounds 45000 --seed 7 --jobs {n}") for n in (1, 3)
    )
    assert one == three
    assert one["rounds"] == 45_000
    assert one["standard_error_percent"] == pytest.approx(0.59, abs=0.05)
    assert one["house_edge_percent"] == pytest.approx(-0.6, abs=2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupted_simulation_gives_what_it_has(start, jobs):
    game = start(f"simulate --table ti85 --rounds 3,000,000 --jobs {jobs}").see("Simulating [")
    assert game.press("\x03").ended() == 0
    game.see("then interrupted", "House edge")
    assert "Traceback" not in game.text


def test_history_exports(home, tmp_path):
    (path := tmp_path / '=1+1,"x\x1b.toml').write_text("")
    play_rounds(resume(table=str(path)), 5)
    rounds = [json.loads(line) for line in run("history --json").stdout.splitlines()]
    rows = list(csv.DictReader(run("history --csv --last 3").stdout.splitlines()))
    assert [int(row["net_cents"]) for row in rows] == [entry["net_cents"] for entry in rounds[2:]]
    assert rows[0]["table"] == 'file:=1+1,"x?'
    assert run("history").stdout.count("file:=1") == 5


def test_an_export_ends_quietly_on_a_closed_pipe():
    play_rounds(resume(table="vegas"), 3)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TERMJACK, "history", "--json"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_bot(home):
    lines = ["bet $10", "split", "", "bet 5", "x" * 200_000, "\udcff", "hit 2", "DOUBLE\r"]
    done = run("bot --deal '5S 9H 6D 8C TD'", "\n".join(lines))
    start, dealt, *refused, ended = map(json.loads, done.stdout.splitlines())
    assert (start["phase"], start["legal"], start["hands"]) == ("bet", ["bet", "shuffle"], [])
    assert (dealt["bankroll_cents"], dealt["legal"]) == (99_000, ["hit", "stand", "double"])
    assert dealt["dealer"] == ["9H", "?"]
    assert dealt["hands"] == [
        {"cards": ["5S", "6D"], "total": 11, "soft": False, "stake_cents": 1000}
    ]
    assert len(refused) == 6
    for state in refused:
        assert state.pop("error")
        assert state == dealt | {"events": []}
    assert (ended["phase"], ended["bankroll_cents"], ended["dealer"]) == (
        "bet",
        102_000,
        ["9H", "8C"],
    )
    assert os.listdir(home) == ["cache"]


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
    assert "Best: Hit +$" in second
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


def test_python_surface():
    code = "import termjack, termjack.cli as c; print(termjack.__version__, c.main(['--version']))"
    version = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert version == ["termjack", version[1], version[1], "0"]
