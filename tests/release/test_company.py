"""A shared table that a release left behind, or at which it is still playing."""

import json
import shutil
import signal

import pytest

from termjack.profile.migrations import FORMAT
from tests.release.record import stack
from tests.release.source import LAST_RELEASE, extract, in_history, join_as_released
from tests.release.test_pinned import json_lines, without_additions
from tests.support.drivers import ROOT, run, run_json
from tests.support.marks import first_quick

COMPANIES = sorted((ROOT / "tests/fixtures").glob("release-*/company"))
NEWER = (
    "the shared table is now run by a newer termjack; restart the game, and nothing is lost "
    "(if this comes again, upgrade it)."
)


@pytest.fixture(params=first_quick(*COMPANIES), ids=lambda folder: folder.parent.name)
def company(request):
    return request.param


def stored_table(home):
    return json.loads((home / "shared/table.json").read_text())


def check_accounts(accounts):
    for args, records in accounts.items():
        pinned = [{key: record[key] for key in record if key != "time"} for record in records]
        assert without_additions(json_lines(f"{args} --json"), pinned) == pinned, args


def test_the_recorded_table_has_two_open_hands_and_an_unpaid_result(company):
    table = stored_table(company / "home")
    assert [guest["profile"] for guest in table["guests"] if guest["results"]] == ["west"]
    assert sum(guest["seat"] is not None and bool(guest["cards"]) for guest in table["guests"]) == 2
    west = json.loads((company / "home/profiles/west/save.json").read_text())
    assert west["bankroll_cents"] == 100_000


def test_the_result_is_paid_once_and_the_hands_play_on_to_the_same_end(home, company):
    shutil.copytree(company / "home", home, dirs_exist_ok=True)
    first, *visits = map(json.loads, (company / "played-on.jsonl").read_text().splitlines())
    check_accounts(first["accounts"])
    for visit in visits:
        done = run(f"--plain --profile {visit['profile']}", visit["typed"])
        assert (done.returncode, done.stderr) == (0, "")
        assert "damaged" not in done.stdout
        check_accounts(visit["accounts"])


@pytest.mark.skipif(not in_history(LAST_RELEASE), reason="the history is not here")
@pytest.mark.slow
def test_the_released_game_is_told_to_restart_and_loses_nothing(home, tmp_path, start):
    source = extract(LAST_RELEASE, tmp_path / "released")
    assert join_as_released(source, "old", start).see("Type say").press("quit\n").ended() == 0
    stack(home / "shared/table.json", "5S 9C 4H QD 2D KH")
    old = join_as_released(source, "old", start).see("Type say")
    old.press("25\n").see("surrender").press("hit\n").see("Hit or stand? >")
    assert stored_table(home)["format"] == 4
    heard = len(old.raw)

    # A second change just after it has told of the first would end it, with the same words.
    old.process.send_signal(signal.SIGSTOP)
    assert run("join --plain --profile new").returncode == 0
    old.process.send_signal(signal.SIGCONT)
    assert stored_table(home)["format"] == FORMAT
    table = (home / "shared/table.json").read_bytes()
    # It stays at its prompt, and says this at each change of the table and each move.
    assert old.see(NEWER).press("stand\nquit\n").ended() == 0
    *said, parting = (line.strip("> ") for line in old.raw[heard:].decode().splitlines())
    assert parting.endswith("with a shared hand in play.")
    assert set(said) - {"", "stand", "quit", "Hit or stand?"} == {NEWER}
    assert (home / "shared/table.json").read_bytes() == table

    assert run_json("bank --profile old") == {"bankroll_cents": 97_500, "on_table_cents": 2_500}
    resumed = run("--plain --profile old", "hit\nstand\n").stdout
    assert "You have 5 of spades, 4 of hearts and 2 of diamonds: 11." in resumed
    (entry,) = json_lines("history --all --json --profile old")
    assert (entry["hands"][0]["cards"], entry["dealer"]) == (["5S", "4H", "2D", "KH"], ["9C", "QD"])
    assert run_json("bank --profile old") == {"bankroll_cents": 102_500, "on_table_cents": 0}
