"""A date's night: the same for all, ranked once, and in nobody's way."""

import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import date

import pytest

from termjack.engine.moves import Move
from termjack.errors import Refusal
from termjack.modes.shift import content as content_module
from termjack.modes.shift import dated, opening, words
from termjack.modes.shift.commands import Step
from termjack.modes.shift.content import content, tables
from termjack.modes.shift.run import Run
from termjack.profile import dates
from termjack.profile.boards import board_on, shifts_in_play
from termjack.profile.nights import Nights
from termjack.profile.open_profile import OpenProfile
from termjack.profile.tries import DAILY, SHIFT
from termjack.store.paths import profile
from termjack.store.write_guard import WriteGuard
from tests.support.drivers import run, run_json
from tests.support.guests import admit
from tests.support.player import sit
from tests.support.setups import saved, stack
from tests.support.shifts import a_run, as_stored, at_work, deal, fall, reach, seen

pytestmark = pytest.mark.usefixtures("no_coach")
CHRISTMAS = date(2026, 12, 25)


def board(day=None):
    return [(row.profile, row.played.ending.hours) for row in board_on(SHIFT, day or dates.today())]


def edit_the_save(home, change):
    data = json.loads((home / "save.json").read_text())
    change(data)
    (home / "save.json").write_text(json.dumps(data))


def remove_both_saves(home):
    for name in ("save.json", "backup.json"):
        (home / name).unlink()


def damage_the_shift(home):
    edit_the_save(home, lambda data: data["shifts"]["open"]["night"].update(hour=99))


@pytest.fixture
def disk(monkeypatch):
    """Call it to fill the disk, and with False to free it."""
    replace = WriteGuard.replace

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda is_full=True: monkeypatch.setattr(
        WriteGuard, "replace", full if is_full else replace
    )


# One ranked try


@pytest.mark.parametrize("lose_it", [remove_both_saves, damage_the_shift])
def test_a_try_that_is_lost_from_the_save_counts_to_its_last_quota(home, lose_it):
    reach(a_run(tonight=True), 2)
    lose_it(home)
    again = a_run(tonight=True)
    assert not again.is_ranked and "is lost or too old" in again.notice
    fall(again, 5)
    assert board() == [("default", 2)]


def test_an_older_copy_of_the_save_cannot_change_the_result(home):
    shift = reach(a_run(tonight=True), 1)
    copy = (home / "save.json").read_bytes()
    fall(shift, 1)
    (home / "save.json").write_bytes(copy)
    assert not fall(a_run(), 4).is_ranked and board() == [("default", 1)]


@pytest.mark.parametrize("kind", [DAILY, SHIFT])
def test_a_damaged_month_gives_no_second_try(home, kind):
    stack("")
    player = sit()
    if kind is SHIFT:
        fall(Run(player.profile, day=dates.today())).close()
    else:
        player.press("a").wait(1).press("ns")
    [path] = (home / kind.name).iterdir()
    path.write_text("{")
    assert not sit().profile.may_rank(kind, dates.today())


@pytest.mark.parametrize("wish", [("shift", "tonight"), ("daily",), ("twist",)], ids=str)
def test_a_try_that_cannot_be_recorded_is_not_dealt(disk, wish):
    stack("")
    player = sit()
    disk()
    player.press("10\r").see("Play on unsaved").wait(1).press("y").wait(1).press("ns").wait(1)
    with pytest.raises(Refusal, match="only once the game can save"):
        player.game.go(*wish)
    disk(False)
    player.profile.save_again()
    player.game.go(*wish)
    assert player.game.sessions[-1].is_ranked


def test_a_move_that_cannot_be_saved_is_not_shown_until_it_is(disk):
    stack("")
    player = sit()
    deal(at_work(Run(player.profile, day=dates.today())), "23")
    player.game.go("shift")
    player.wait(0).see("h Hit")
    disk()
    assert "unsaved" not in player.press("h").see("no space", "Try again").text
    player.wait(1).press("y").see("A ranked try cannot go on unsaved", "Try again")
    disk(False)
    player.wait(1).press("r").see("Tonight")
    assert a_run().night.log[-1].moves[-1].startswith(Move.HIT)


def test_line_mode_shows_no_card_of_a_try_whose_result_cannot_be_written(home):
    (home / "shift").write_text("in the way")
    done = run("shift --tonight --plain", "1\nyes\n")
    assert "A ranked try cannot go on unsaved" in done.stdout and done.returncode == 1
    assert "Pick free filter 2" not in done.stdout


# One night for the home


def test_a_home_with_guests_has_a_night_of_its_own_and_its_line_says_so(home):
    worlds = fall(a_run("ann", tonight=True))
    shutil.rmtree(home / "dates"), shutil.rmtree(home / "profiles")
    assert a_run("bob", tonight=True).night.seed == worlds.night.seed
    shutil.rmtree(home / "dates")
    admit("cy").close(True)
    own = fall(a_run("cy", tonight=True))
    assert worlds.night.seed != own.night.seed == a_run("di", tonight=True).night.seed
    assert ["house" in words.share_lines(each.ending)[0] for each in (worlds, own)] == [False, True]


@pytest.mark.parametrize(("name", "is_house"), [("ann", True), ("default", False)])
def test_a_named_profile_over_ssh_is_a_guest(monkeypatch, name, is_house):
    monkeypatch.setenv("SSH_CONNECTION", "192.0.2.1 1 192.0.2.2 22")
    assert dated.fix(CHRISTMAS, name).is_house == is_house


def test_a_first_guest_in_the_middle_of_the_day_changes_nothing_until_tomorrow(clock):
    seed = at_work(a_run("ann", tonight=True)).night.seed
    admit("bob").close(True)
    assert a_run("bob", tonight=True).night.seed == seed
    assert dated.fix(date(2026, 12, 26), "bob").is_house


def test_those_who_start_at_once_get_one_night():
    admit("ann").close(True)
    for day in (date(2026, 12, n) for n in range(1, 6)):
        with ThreadPoolExecutor(6) as pool:
            assert len({night.seed for night in pool.map(dated.fix, [day] * 6, "abcdef")}) == 1


def test_an_upgrade_changes_nothing_in_a_night_that_has_been_tried(monkeypatch):
    before, later = reach(a_run("ann", tonight=True), 2), deepcopy(tables())
    later.quotas[1] += 1
    del later.filters[before.night.shelf.filters[0]]
    for module in (content_module, dated, opening):
        monkeypatch.setattr(module, "content", later.read)
    monkeypatch.setattr(dated, "tables", lambda: later)
    after = reach(a_run("bob", tonight=True), 2)
    assert after.is_ranked and as_stored(after.night) == as_stored(before.night)
    assert as_stored(a_run("ann").night) == as_stored(before.night)
    assert dated.night_on(CHRISTMAS).content.quotas != content().quotas


def test_nobody_is_ranked_beside_those_whose_night_cannot_be_dealt_again(home):
    fall(a_run("ann", tonight=True))
    for path in (home / "dates").rglob("*.json"):
        path.write_text("{")
    late = a_run("bob", tonight=True)
    assert "so this is practice" in late.notice
    assert not fall(late, 3).is_ranked and board() == [("ann", 0)]


# Other dates, and other nights


def test_a_past_dates_night_is_practised_as_it_was_dealt(clock):
    admit("ann").close(True)
    first = as_stored(a_run("ann", tonight=True).night)
    clock("2026-12-26")
    practice = a_run("bob", day=CHRISTMAS)
    assert as_stored(practice.night) == first and not practice.why_no_hints
    fall(practice).close()
    clock("2026-12-25")
    assert board() == [] and not a_run("bob", tonight=True).is_ranked


def test_the_command_takes_a_past_date_and_refuses_one_to_come():
    assert "Pick free filter" in run("shift --date yesterday --plain").stdout
    assert saved().player.shifts.open["date"] == str(dates.parse_date("yesterday"))
    for args in ("--date 2999-01-01", "--date yesterday --level 1", "--date yesterday --tonight"):
        done = run(f"shift {args}")
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert run_json("shift --date 2020-01-01")["board"] == []


def test_yesterdays_untouched_night_is_not_tonights(clock):
    yesterdays = a_run(tonight=True).night.seed
    clock("2026-12-26")
    assert (a_run().day, a_run(tonight=True).is_ranked) == (None, True)
    assert a_run().night.seed != yesterdays and a_run().day == date(2026, 12, 26)


def test_yesterdays_open_try_is_headed_by_its_date(clock):
    stack("")
    player = sit()
    at_work(Run(player.profile, day=CHRISTMAS))
    clock("2026-12-26")
    player.game.go("shift", "tonight")
    assert "Tonight" not in player.see("2026-12-25", "finished first").text


def test_a_private_night_waits_while_tonights_is_played(clock):
    private = as_stored(reach(a_run(), 1).night)
    practice = as_stored(at_work(a_run(day=date(2026, 12, 1))).night)
    tonight = a_run(tonight=True)
    assert tonight.is_ranked and "waits" in tonight.notice
    fall(a_run()).do(Step.DEAL)
    a_run().close()
    assert as_stored(a_run().night) == practice
    fall(a_run()).close()
    assert as_stored(a_run().night) == private


def test_a_look_at_tonights_first_shelf_does_not_keep_a_private_night_waiting():
    private = at_work(a_run()).night.seed
    a_run(tonight=True)
    assert a_run(level=1).night.seed == private and a_run(tonight=True).is_ranked
    assert len(saved().player.shifts.waiting) == 1


def test_a_house_nights_seed_is_kept_back_while_a_try_at_it_can_be_finished(clock):
    admit("ann").close(True)
    seen(fall(a_run("ann", tonight=True)))
    reach(a_run("bob", tonight=True), 1)
    night = Nights(profile("ann").folder).night(1)
    clock("2027-01-01")
    assert night.public_seed(shifts_in_play) is None and a_run("bob").is_ranked
    clock("2027-01-02")
    late = a_run("bob")
    assert night.public_seed(shifts_in_play) == int(late.night.seed) and not late.is_ranked
    fall(late, 4)
    assert board(CHRISTMAS) == [("bob", 1), ("ann", 0)]


def test_a_host_has_a_night_of_its_own_before_its_first_guest(home):
    (home / "host").mkdir()
    assert dated.fix(CHRISTMAS, "default").is_house


def test_a_damaged_month_shows_nothing_to_one_whose_try_is_open(home):
    reach(a_run(tonight=True), 1)
    [path] = (home / "shift").iterdir()
    path.write_text("{")
    assert not OpenProfile.open(profile()).may_see(dates.today())
