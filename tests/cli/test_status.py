"""The line for a prompt."""

import subprocess
import sys

from termjack.profile import dates
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, DailyTry
from termjack.store.paths import profile
from tests.support.company import NAMES, join
from tests.support.drivers import run, run_json
from tests.support.guests import contents


def test_it_makes_no_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMJACK_HOME", str(tmp_path / "none"))
    assert run("status").stdout == "Daily waits.\n"
    assert not (tmp_path / "none").exists()


def test_it_has_the_daily_and_the_table():
    path, data = Results(profile("ann"), DAILY).record(dates.today(), DailyTry(True, cost_cents=0))
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    seated = [join(name) for name in NAMES[:5]]
    line = (
        "Daily done, streak 1. Leading: daily ann. At the table: north, east, south and 2 more.\n"
    )
    assert run("status --profile ann").stdout == line
    there = [session.profile.name for session in seated]
    assert run_json("status") == {
        "daily_finished": False,
        "streak": 0,
        "at_table": there,
        "on_shift": [],
        "leaders": {"daily": ["ann"], "twist": [], "shift": []},
    }


def test_a_killed_game_is_left_out_and_nothing_is_tidied(home, start):
    game = start("join --plain --profile ann").see("Shared table")
    assert run_json("status")["at_table"] == ["ann"]
    game.process.kill()
    game.process.wait()
    (home / "shared/table.json").write_text("{")
    before = contents(home)
    assert run_json("status")["at_table"] == []
    assert contents(home) == before


def test_it_loads_neither_the_game_nor_what_writes():
    code = "import sys, termjack.cli as cli; cli.main(['status']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "termjack.cli.status" in loaded
    assert not {"termjack.engine.rules", "termjack.store.write_guard"} & {*loaded}
