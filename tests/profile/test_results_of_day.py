"""The day's results, as a prompt reads them."""

import json
from datetime import timedelta

import pytest

from termjack.hosting import host
from termjack.profile import dates
from termjack.profile.daily_boards import boards
from termjack.profile.daily_results import DailyResults, Day
from termjack.profile.results_of_day import results_on
from termjack.store import saves
from termjack.store.paths import profile
from tests.modes.test_colleagues import finishes
from tests.support.guests import admit
from tests.support.shifts import a_run


def names(kind):
    return [result.profile for result in results_on(dates.today())[kind]]


def test_only_the_saves_of_those_who_began_tonights_shift_are_read(monkeypatch):
    a_run("ann", tonight=True).give_up()
    a_run("bob").give_up()
    opened, read_part = [], saves.read_part
    monkeypatch.setattr(saves, "read_part", lambda *args: opened.append(args) or read_part(*args))
    assert names("shift") == ["ann"]
    assert [path for path, _ in opened] == [str(profile("ann").save)]


def test_a_shift_that_is_open_or_was_yesterdays_is_no_result(monkeypatch):
    a_run("ann", tonight=True)
    with monkeypatch.context() as patch:
        yesterday = dates.today() - timedelta(days=1)
        patch.setattr(dates, "today", lambda: yesterday)
        a_run("bob", tonight=True).give_up()
    assert names("shift") == []


def test_a_game_killed_before_it_marked_the_shift_marks_it_on_its_return():
    a_run("ann", tonight=True).profile.close(got_up=False)
    profile("ann").tonight.unlink()
    a_run("ann").give_up()
    assert names("shift") == ["ann"]


@pytest.mark.parametrize("kind", ["daily", "twist"])
def test_among_those_who_gave_away_as_much_the_most_won_comes_first(kind):
    for name, cost, won in [("ann", 5, -100), ("bob", 5, 300), ("cy", 6, 900), ("di", 5, 0)]:
        results = DailyResults(profile(name), kind == "twist")
        path, data = results.record(dates.today(), Day(True, [], cost_cents=cost, net_cents=won))
        path.parent.mkdir(parents=True)
        path.write_bytes(data)
    day, month = boards(dates.today(), twist=kind == "twist")
    for order in ([row.profile for row in day], [row.profile for row in month], names(kind)):
        assert order == ["bob", "di", "ann", "cy"]


def test_results_follow_a_new_name():
    admit("ann").close(True)
    finishes("ann", 0)
    a_run("ann", tonight=True).give_up()
    host.rename("ann", "anna")
    assert names("daily") == names("shift") == ["anna"]


def test_a_month_that_was_tidied_in_an_editor_still_counts():
    finishes("ann", 0)
    [path] = profile("ann").dailies.iterdir()
    text = json.dumps(json.loads(path.read_text()), indent="\t", sort_keys=True)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert names("daily") == ["ann"]


@pytest.mark.parametrize("entry", ["", "7", '{"ranked": true, "cost_', "[" * 9999], ids=len)
def test_a_damaged_day_is_left_out(entry):
    finishes("ann", 0)
    finishes("bob", 100)
    [path] = profile("ann").dailies.iterdir()
    path.write_text(f'{{"days": {{"{dates.today()}": {entry}')
    assert names("daily") == ["bob"]
