"""The daily command, in line mode and as JSON."""

import json
import os
import re
from datetime import date, datetime, timedelta

import pytest

from tests.support.drivers import run, run_json, until
from tests.support.marks import slow

TIMID = "n\ns\n"  # whichever is not asked for is refused


@pytest.fixture
def a_usual_day(monkeypatch):
    """Forked commands then share the results of `clock`'s day. With --everything it is today."""
    monkeypatch.setenv("STOPPED_CLOCK", str(datetime(2026, 12, 25, 12).timestamp()))


def test_json_plays_and_writes_nothing(home):
    found = run_json("daily")
    assert date.fromisoformat(found.pop("date")) >= date.today() - timedelta(days=1)
    assert found.pop("table") in ("amiga", "ti85", "vegas", "downtown", "european")
    empty = {
        "finished": False,
        "streak": 0,
        "best_streak": 0,
        "cost_cents": 0,
        "net_cents": 0,
        "share": "",
    }
    assert found == empty | {"hands": [], "board": []}
    assert os.listdir(home) == ["cache"]


def test_a_day_in_line_mode_stops_resumes_and_ends_with_a_line_to_share(a_usual_day):
    first = run("daily --plain", "i\nchart\ncount\n" + TIMID * 3).stdout
    assert first.index("$0 is perfect") < first.index("Hand 1 of 20")
    assert first.count("no hints and no chart") == 2
    assert len(run_json("daily")["hands"]) == 3

    second = run("daily --plain --ascii", TIMID * 20).stdout
    day = run_json("daily")
    assert "Hand 4 of 20" in second
    assert "Hand 3 of 20" not in second
    assert "was better" in second
    assert re.fullmatch(
        r"termjack \S+ [#-]{20} \$[\d.,]+ given away \([\w ]+\)", second.splitlines()[-1]
    )
    assert (day["finished"], day["streak"], len(day["hands"])) == (True, 1, 20)
    assert day["cost_cents"] == sum(hand["cost_cents"] for hand in day["hands"]) > 0
    assert day["net_cents"] == sum(hand["net_cents"] for hand in day["hands"])
    assert day["board"] == [
        {"profile": "default", "place": 1} | {k: day[k] for k in ("cost_cents", "net_cents")}
    ]
    assert day["share"].replace("█", "#").replace("░", "-") == second.splitlines()[-1]
    assert run("scores").stdout.startswith("Today")
    assert run_json("stats")["rounds"] == 0
    assert (
        "Today's daily is done. Streak: 1 day."
        in run("--plain", "q\n").stdout + run("--plain").stdout
    )


def test_a_past_day_is_practice_with_hints():
    said = run("daily --plain --date 2020/1/4", "n\ni\n" + TIMID * 20).stdout
    assert "Best: " in said
    assert "That was practice" in said
    assert run_json("daily --date 2020-01-04")["hands"] == []


def test_the_table_offers_the_daily_and_goes_on_afterwards():
    run("--plain")
    said = run("--plain", "daily\nback\n10\n").stdout
    assert said.count("Today's daily waits: type daily.") == 1
    assert said.index("Hand 1 of 20") < said.rindex("Type your bet")


def test_its_rules_say_that_each_hand_has_a_fresh_shoe():
    assert "shuffled for each hand." in run("daily --plain", "rules\n").stdout


@pytest.mark.parametrize(("command", "hands"), [("daily", 20), slow("daily --twist", 10)])
def test_a_try_counts_when_the_game_is_killed_as_its_last_move_is_stored(
    home, start, command, hands, a_usual_day
):
    run(f"{command} --plain", TIMID * (hands - 1))
    (month,) = home.glob("*/????-??.json")
    game = start(f"{command} --plain").see(f"Hand {hands} of {hands}")
    game.press(TIMID)
    until(lambda: "stand" in json.loads(month.read_text())["days"].popitem()[1]["moves"][-1])
    game.process.kill()
    day = run_json(command)
    assert (day["finished"], day["streak"]) == (True, 1)
    assert [row["cost_cents"] for row in day["board"]] == [
        sum(h["cost_cents"] for h in day["hands"])
    ]
    assert run_json("status")["daily_finished"] == (command == "daily")
