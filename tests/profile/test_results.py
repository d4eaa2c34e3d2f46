"""The one way that a date's results are kept and read."""

import json
import os
from datetime import date, timedelta

import pytest

from termjack.hosting import host
from termjack.modes.daily.boards import DailyBoards
from termjack.profile import dates
from termjack.profile.boards import board_on
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, KINDS, SHIFT, TWIST, DailyTry
from termjack.store import saves
from termjack.store.paths import profile
from tests.modes.test_colleagues import finishes
from tests.support.guests import admit
from tests.support.shifts import a_run, at_work, fall, last_the_night


def names(kind, day=None):
    [kind] = (each for each in KINDS if each.name == kind)
    return [row.profile for row in board_on(kind, day or dates.today())]


def test_a_prompt_opens_no_save_and_no_file_from_before_yesterday(monkeypatch):
    for name in ("ann", "bob"):
        a_run(name, tonight=True).give_up()
    a_run("cy").give_up()
    [anns], [bobs] = ((profile(name).folder / "shift").iterdir() for name in ("ann", "bob"))
    os.utime(bobs, (0, 0))
    opened, read = [], saves.read
    monkeypatch.setattr(saves, "read", lambda path: opened.append(path) or read(path))
    assert board_on(SHIFT, dates.today(), is_hurried=True) and opened == [str(anns)]


def test_a_shift_that_is_open_or_was_yesterdays_is_not_on_tonights_board(clock):
    a_run("bob", tonight=True).give_up()
    clock("2026-12-26")
    at_work(a_run("ann", tonight=True))
    assert names("shift") == []


def test_a_night_that_is_finished_after_midnight_counts_for_its_own_date(clock):
    shift = at_work(a_run("ann", tonight=True))
    clock("2026-12-26")
    last_the_night(shift)
    assert (names("shift", date(2026, 12, 25)), names("shift")) == (["ann"], [])


def test_a_try_on_a_later_date_leaves_the_earlier_ones_ranked(clock):
    days = [date(2026, 12, 31) + timedelta(days=n) for n in range(2)]
    for day in days:
        clock(str(day))
        fall(a_run("ann", tonight=True)).close()
    assert [names("shift", day) for day in days] == [["ann"], ["ann"]]


def test_a_game_killed_before_it_recorded_the_result_records_it_on_its_return():
    shift = at_work(a_run("ann", tonight=True))
    [path] = (profile("ann").folder / "shift").iterdir()
    before = path.read_bytes()
    fall(shift)
    path.write_bytes(before)
    assert names("shift") == [] and a_run("ann") and names("shift") == ["ann"]


@pytest.mark.parametrize("kind", ["daily", "twist"])
def test_among_those_who_gave_away_as_much_the_most_won_comes_first(kind):
    for name, cost, won in [("ann", 5, -100), ("bob", 5, 300), ("cy", 6, 900), ("di", 5, 0)]:
        results = Results(profile(name), TWIST if kind == "twist" else DAILY)
        path, data = results.record(
            dates.today(), DailyTry(True, [], cost_cents=cost, net_cents=won)
        )
        path.parent.mkdir(parents=True)
        path.write_bytes(data)
    _, day, month = DailyBoards.of(results.kind, dates.today())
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
    [path] = (profile("ann").folder / "daily").iterdir()
    text = json.dumps(json.loads(path.read_text()), indent="\t", sort_keys=True)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert names("daily") == ["ann"]


@pytest.mark.parametrize("entry", ["", "7", '{"ranked": true, "cost_', "[" * 9999], ids=len)
def test_a_damaged_day_is_left_out(entry):
    finishes("ann", 0)
    finishes("bob", 100)
    [path] = (profile("ann").folder / "daily").iterdir()
    path.write_text(f'{{"days": {{"{dates.today()}": {entry}')
    assert names("daily") == ["bob"]
