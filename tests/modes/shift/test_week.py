"""A team's week: its boards, its race, and what each player is told."""

import gc
import weakref
from datetime import date
from itertools import pairwise

import pytest

from termjack.engine.moves import Move
from termjack.hosting import host
from termjack.modes.shift.commands import Step
from termjack.modes.shift.run import Run
from termjack.profile import dates
from termjack.profile.open_profile import OpenProfile
from termjack.profile.results import Results
from termjack.profile.shifts import Ending
from termjack.profile.tries import SHIFT, ShiftTry
from termjack.profile.week import points, week_board
from termjack.store.paths import profile
from tests.modes.test_colleagues import arrives, finishes
from tests.support.drivers import run, run_json
from tests.support.guests import admit
from tests.support.night_screen import SIZES, SMALL, show, words_of
from tests.support.player import Player, arriving
from tests.support.shifts import a_run, at_work, deal, fall, lose, meet_the_quota, reach, seen

pytestmark = pytest.mark.usefixtures("same_match")


def ended(hours, minute=400, reached=0.0):
    return Ending(hours, 0, "dns" if hours < 8 else None, minute=minute, reached=reached)


def played(name, **nights):
    """Each is on a day of December, as in d21=5: the quotas met. The 21st is a Monday."""
    results = Results(profile(name), SHIFT)
    for day, hours in nights.items():
        path, data = results.record(
            date(2026, 12, int(day[1:])), ShiftTry(True, ended(hours), True)
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def test_a_better_night_never_has_fewer_points():
    nights = [ended(7, reached=1.0), ended(7, reached=0.25), ended(8, 480), ended(8, 350), ended(0)]
    nights.sort(key=lambda ending: ending.rank)
    assert list(map(points, nights)) == [106, 80, 79, 72, 0]
    assert all(points(a) >= points(b) for a, b in pairwise(nights))


def test_the_week_is_the_best_four_nights_from_monday():
    played("ann", d20=8, d21=3, d22=3, d23=3, d24=3, d25=3, d26=1, d27=4, d28=8)
    played("bob", d21=7, d27=6)
    played("cy", d22=7)
    assert week_board(date(2026, 12, 27)) == [
        ("ann", 1, 130, 7),
        ("bob", 1, 130, 2),
        ("cy", 3, 70, 1),
    ]


def test_last_weeks_winner_is_named_once_on_arrival_and_marked_on_the_boards(clock):
    played("ann", d15=8, d25=1)
    played("bob", d16=2, d25=2)
    finishes("ann", 0)
    assert arrives("bob")[0] == "ann won last week's night shifts, with 96 points."
    assert arrives("ann")[0].startswith("You won last week's")
    player = arriving("bob").press("ro")
    for heading in ("Given away", "Tonight", "This week"):
        assert "bob ▲" not in player.see(heading, "ann ▲", "▲ won last week.").text
        player.press("n")


def test_it_is_told_again_only_if_it_has_changed(clock):
    played("cy", d15=0)
    assert arrives("bob") == []
    played("ann", d15=1)
    assert len(arrives("bob")) == 1 and arrives("bob") == []
    played("dee", d20=2)
    assert arrives("bob") == ["dee won last week's night shifts, with 20 points."]


def test_line_mode_says_how_to_join_tonights_shift():
    seen(fall(a_run("ann", tonight=True)))
    assert "at 01:00. Type shift tonight to join them." in run("--plain --profile bob").stdout
    assert "to join them" not in run("--plain --profile ann").stdout


def test_yesterdays_leader_is_told_on_arrival(clock):
    played("ann", d24=8)
    played("bob", d24=2)
    assert arrives("bob") == ["ann led yesterday's shift: in bed by 06:40."]


@SIZES
def test_a_past_night_has_a_board_and_one_key_replays_a_colleagues(clock, size):
    for name, hour in (("ann", 1), ("christopher", 3)):
        seen(fall(a_run(name, tonight=True), hour))
    player = arriving("bob", size).press("ron").see("1. christopher", "2. ann")
    assert "Key" not in player.text
    player.press("2").see("Finish tonight's shift first")
    clock("2026-12-26")
    player.press("\t").press("ron").see("Nobody").press("-").see("2026-12-25", "Key")
    player.press("2").see("Replay: ann")


def test_the_ending_has_the_same_keys():
    seen(fall(a_run("ann", tonight=True), 1))
    player = arriving("bob")
    shift = fall(Run(player.profile, day=dates.today()))
    shift.do(Step.DEAL)
    show(player, shift).see("1. ann", "Key", "1-2 Replay", "place 2 of 2").press("1").see(
        "Replay: ann"
    )


@SIZES
def test_the_calendar_has_the_shift_and_leads_to_its_board_and_to_practice(clock, size):
    played("default", d23=8, d24=3)
    player = arriving(size=size).press("rcnn").see("23*", "24+", "Shift: still to play")
    player.press("\x1b[D").see("Shift: fell to dns").press("r").see("2026-12-24", "3.00")
    player.press("\t\r").see("Pick free filter")
    assert not player.game.sessions[-1].run.is_ranked


@pytest.mark.parametrize("board", ["shift", "daily", "twist", "week"])
def test_the_command_gives_any_board_of_any_date(board):
    days_ago = (dates.today() - date(2026, 12, 1)).days
    for name, quality in (("ann", 1), ("bob", 2), ("eve", 3)):
        admit(name).close(True)
        played(name, d01=quality)
        finishes(name, 9 - quality, twist=board == "twist", days_ago=days_ago)
    host.ban("eve")
    args = f"scores --board {board} --date 2026-12-01"
    assert [(row["place"], row["profile"]) for row in run_json(args)] == [(1, "bob"), (2, "ann")]
    assert "1. bob" in run(args).stdout and "2026-1" in run(args).stdout
    assert run_json(f"scores --board {board} --date 2020-01-01") == []
    assert "obody" in run(f"scores --board {board} --date 0001-01-01").stdout


def test_the_shifts_rows_are_those_of_the_shift_command_and_all_are_printed():
    for number in range(12):
        fall(a_run(f"p{number}", tonight=True))
    assert run_json("scores --board shift") == run_json("shift")["board"]
    assert run("scores --board shift").stdout.count("1. p") == 12
    assert run_json("scores --board friends") == []


@pytest.mark.parametrize("args", ["--date today", "--board friends --date today", "--board all"])
def test_a_board_that_there_is_not_is_refused_in_one_line(args):
    done = run(f"scores {args}")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_line_mode_reads_one_board(clock):
    played("ann", d01=8)
    said = run("--plain", "scores week 2026-12-01\nscores shift 2026-12-01\n").stdout
    assert "Week of 2026-11-30" in said and "06:40" in said and "Rebuys" not in said


@SIZES
def test_the_strip_shows_where_each_colleague_stood_after_this_daemon(size):
    ann = at_work(a_run("ann", tonight=True))
    for minute in (25, 95):
        at_work(ann).night.minute = minute
        meet_the_quota(ann).do(Step.DEAL)
    player = arriving("bob", size)
    shift = at_work(Run(player.profile, day=dates.today()))

    def minute_of_ann():
        show(player, shift).wait_until(lambda: "a" in player.lines[1])
        return player.lines[1].index("a") * 480 / size[0]

    assert 18 < minute_of_ann() <= 30
    reach(shift, 1)
    assert 18 < minute_of_ann() <= 30  # in the repository, it is still the last daemon
    at_work(shift)
    assert 88 < minute_of_ann() <= 100
    assert size == SMALL or player.see("To beat: ann 01:40.")
    show(player, meet_the_quota(shift))
    assert size == SMALL or player.see("Done by: you 00:10, ann 01:40.")


def test_colleagues_who_stood_together_do_not_read_as_one_word():
    for name in ("ann", "bob", "dee"):
        meet_the_quota(at_work(a_run(name, tonight=True)))
    player = arriving("cy", (160, 48))
    show(player, at_work(Run(player.profile, day=dates.today())))
    player.wait_until(lambda: "abd" in player.lines[2])
    assert "dee" not in player.lines[2]


def test_line_mode_tells_the_race():
    meet_the_quota(lose(at_work(a_run("ann", tonight=True))))
    shift = deal(at_work(a_run("bob", tonight=True)), "TT")
    shift.night.money = shift.night.quota - 1
    shift.do(Move.HIT)
    shift.profile.close(False)
    said = run("shift --plain --profile bob", "stand\n").stdout
    assert "Done by: you 00:05, ann 00:10." in said


def newcomer(size=(80, 24)):
    return Player(OpenProfile.open(profile("new")), size).wait(0.1)


@SIZES
def test_where_others_have_played_the_title_leads_to_tonights_shift(size):
    seen(fall(a_run("ann", tonight=True), 1))
    player = newcomer(size).see("ann leads")
    assert words_of(player).index("ann leads") < words_of(player).index("Type a stake")
    assert player.press("n").see("Pick free filter").game.sessions[-1].run.is_ranked


def test_where_nobody_has_played_today_it_leads_to_a_private_night(clock):
    played("ann", d24=8)
    player = newcomer().press("n").see("Pick free filter")
    assert not player.game.sessions[-1].run.day


def test_one_who_has_played_before_finds_tonights_shift_marked():
    seen(fall(a_run("bob")))
    seen(fall(a_run("ann", tonight=True), 1))
    arriving("bob").press("n").see("So far ann leads.").press("\r").see("Tonight")


def test_a_finished_night_is_not_held_in_memory():
    player = arriving()
    nights = []
    for _ in range(3):
        nights.append(weakref.ref(seen(fall(Run(player.profile))).night))
    gc.collect()
    assert [night() for night in nights] == [None] * 3
    assert player.profile.since_start.finished == {"shift": 3}
