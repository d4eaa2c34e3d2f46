"""The commands, through pipes."""

import csv
import json
import os
import re
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from termjack.cli import main
from tests.support.drivers import TERMJACK, run, run_json, until
from tests.support.marks import first_quick, slow
from tests.support.setups import play_rounds, resume, stack


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ("bnak", "did you mean bank"),
        ("twist", "did you mean daily --twist"),
        ("tour", "did you mean match"),
        ("--tabel vegas", "is it --table"),
        ("chart vegas", "--table before it"),
        ("--table vegs", "did you mean vegas"),
        ("bank --set=--", "has no value"),
        ("bank --seed 1", "not an option here"),
        ("drill --speed instant", "'--speed' is not an option here"),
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
        ("daily --date 2999-01-01", "still to come"),
        ("daily --date 01/02/2026", "not a date"),
        ("daily --date 2026-02-30", "not a date"),
        ("history --json --csv", "choose one"),
    ],
)
def test_a_wrong_call_gets_one_line(home, args, reason):
    done = run(args)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr
    assert done.stderr.removesuffix("\n").isprintable()
    assert os.listdir(home) == ["cache"]


def imported(profile):
    """The modules named in the output of PYTHONPROFILEIMPORTTIME."""
    return set(re.findall(r"^import time:.*\| +(\S+)", profile, re.MULTILINE))


@pytest.mark.parametrize(
    "args", first_quick("--plain", "--help", "--version", "bank", "bot", "edge --table ti85")
)
def test_only_the_screen_imports_blessed(start, monkeypatch, args):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    game = start("--seed 1").see("Stake $0")
    assert "blessed" in imported(game.raw.decode(errors="replace"))
    game = start(args).press("\x04")  # on a terminal too, or there would be no screen to skip
    assert game.ended() == 0
    modules = imported(game.raw.decode())
    assert "termjack.cli" in modules
    assert "blessed" not in modules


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


@pytest.mark.parametrize(("rounds", "error"), [(21_000, 0.86), slow(45_000, 0.59)])
def test_simulation_repeats_whatever_the_jobs(rounds, error):
    one, three = (
        run_json(f"simulate --table ti85 --rounds {rounds} --seed 7 --jobs {n}") for n in (1, 3)
    )
    assert one == three
    assert one["rounds"] == rounds
    assert one["standard_error_percent"] == pytest.approx(error, abs=0.05)
    assert one["house_edge_percent"] == pytest.approx(-0.6, abs=2)


@pytest.mark.parametrize("jobs", first_quick(2, 1))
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
    assert run("history").stdout.count("=1+1") == 5


def test_an_export_ends_quietly_on_a_closed_pipe():
    play_rounds(resume(table="vegas"), 3)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TERMJACK, "history", "--json"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_python_surface():
    code = "import termjack, termjack.cli as c; print(termjack.__version__, c.main(['--version']))"
    version = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert version == ["termjack", version[1], version[1], "0"]


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    return [int(pid) for pid in children.read_text().split()]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize(
    ("whom", "how", "status", "said"),
    [
        ("worker", signal.SIGKILL, 1, "a worker was killed"),
        ("parent", signal.SIGTERM, 0, "then interrupted"),
        ("all", signal.SIGTERM, 0, "then interrupted"),
        ("parent", signal.SIGKILL, -signal.SIGKILL, ""),
    ],
)
@pytest.mark.slow
def test_a_simulation_ends_cleanly_whoever_is_killed(start, whom, how, status, said):
    game = start("simulate --table ti85 --rounds 90,000,000 --jobs 2").see("Simulating [")
    workers = workers_of(game.process)
    os.kill(
        {"worker": workers[-1], "parent": game.process.pid, "all": -game.process.pid}[whom], how
    )
    assert game.ended() == status
    until(lambda: not any(map(is_running, workers)))
    game.see(said)
    assert b"Traceback" not in game.raw


def test_lost_insurance_is_no_longer_on_the_table():
    stack("TS AH 9S 7D")
    run("--plain", "10\ny\n")
    assert run_json("bank") == {"bankroll_cents": 98_500, "on_table_cents": 1000}


def test_a_long_rebuild_shows_progress(home, start):
    play_rounds(resume(table="vegas"), 1)
    entry = json.loads((home / "history.jsonl").read_text())
    lines = (json.dumps(entry | {"n": n, "net_cents": 0}) + "\n" for n in range(1, 4002))
    (home / "history.jsonl").write_text("".join(lines))
    assert run("bank").stderr.count("rebuilding") == 1
    game = start("bank").see("Bankroll")
    assert b"Rebuilding [########--------]  50%" in game.raw


@pytest.mark.slow
def test_a_simulation_ends_when_only_some_workers_can_start():
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))

    for _ in range(8):  # as each is ended, it may be at any point of its birth
        done = run("simulate --table ti85 --jobs 12 --rounds 1,000,000", preexec_fn=few_files)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert "too many open files" in done.stderr


@pytest.mark.parametrize("command", ["tables", "edge", "chart", "simulate --rounds 9 --seed 1"])
def test_a_table_file_may_come_down_a_pipe(home, command):
    (home / "stdin.toml").write_text(text := 'base = "ti85"')
    piped = run(f"{command} --table /dev/stdin", text).stdout
    assert piped == run(f"{command} --table {home / 'stdin.toml'}").stdout != ""
