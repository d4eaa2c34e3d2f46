"""Finished nights: their files, the command, and the moments that their logs hold."""

import gzip
import json
from random import Random

import pytest

from termjack.coach.own_deck import typical
from termjack.errors import Refusal
from termjack.hosting import host
from termjack.modes.shift import log
from termjack.modes.shift.coach import builds
from termjack.modes.shift.commands import Step
from termjack.modes.shift.night import Night
from termjack.modes.shift.snapshots import snapshots
from termjack.modes.shift.story import story_of
from termjack.profile.nights import Nights
from termjack.store.codec import build, encode
from termjack.store.paths import profile
from tests.support.drivers import run, run_json
from tests.support.guests import admit
from tests.support.marks import first_quick
from tests.support.night_players import carefully
from tests.support.setups import saved
from tests.support.shifts import (
    a_run,
    as_stored,
    fall,
    last_the_night,
    played_out,
    random_commands,
    reach,
)

pytestmark = pytest.mark.usefixtures("same_match")


def numbers(name="default"):
    return [night["n"] for night in run_json(f"nights --profile {name}")]


def test_each_finished_night_is_listed_oldest_first_and_is_not_in_the_save(home):
    assert run("nights").stdout == "No night has been finished yet.\n"
    first = played_out(a_run())
    first.close()
    last_the_night(a_run(tonight=True)).close()
    reach(a_run(), 1)
    private, dated = run_json("nights")
    ending = first.ending
    assert private == {
        **{"n": 1, "date": None, "ranked": False, "level": 1, "deck": "stable", "overtime": 0},
        **{"seed": int(first.night.seed), "hours": ending.hours, "minute": ending.minute},
        **{"ended_by": ending.ended_by, "filters": ending.filters},
    }
    assert (dated["n"], dated["ranked"], dated["seed"], dated["ended_by"]) == (2, True, None, None)
    assert first.night.seed not in (home / "save.json").read_text()
    assert run_json("nights 1") == private | {"log": json.loads(encode(first.night.log))}


def test_a_seed_deals_its_night_again_and_a_dates_is_told_once_that_is_over(clock):
    admit("ann").close(True)
    shift = a_run("ann", tonight=True)
    first = as_stored(shift.night)
    fall(shift)
    [seed] = [night["seed"] for night in run_json("nights --profile ann")]
    shown = json.loads(run(f"bot --shift --seed {seed}").stdout)["shift"]["offers"]
    assert [offer["line"].split()[1] for offer in shown[:3]] == first["shelf"]["filters"]
    assert (
        Nights(profile("ann").folder).night(1).public_seed(set) is None
    )  # it is still that date here


def test_the_report_has_each_purchase_each_daemon_the_best_hand_and_the_end():
    night = played_out(a_run()).night
    share, heading, _, *timeline, _, best, end = run("nights 1").stdout.splitlines()
    bought = [entry for entry in night.log if isinstance(entry, log.Bought)]
    assert share.startswith("termjack ") and f"seed {night.seed}" in heading
    assert len(timeline) == len(bought) + night.hour + 1 and timeline == sorted(
        timeline, key=lambda line: line[:5]
    )
    assert all(any(entry.item in line for line in timeline) for entry in bought)
    assert "atd wanted $60: done by" in "".join(timeline) and " short after " in timeline[-1]
    assert best.startswith("Best hand: ") and end.startswith(f"Fell to {night.daemon.name} at ")
    assert not any("  " in line for line in timeline)


def test_overtime_is_added_to_its_night():
    shift = last_the_night(a_run())
    shift.do(Step.DEAL)
    shift.do(Step.OVERTIME)
    fall(shift, 10)
    assert [(night["hours"], night["overtime"]) for night in run_json("nights")] == [(8, 2)]
    assert run("nights 1").stdout.endswith("and then met 2 quotas in overtime.\n")


def test_a_kill_before_its_files_were_written_loses_no_night_and_keeps_none_twice(home):
    fall(a_run())
    for path in (home / "nights").iterdir():
        path.unlink()
    a_run(), a_run().close()
    assert numbers() == [1] and saved().player.shifts.played == 1


def test_a_new_save_writes_over_no_night(home):
    fall(a_run()).close()
    for name in ("save.json", "backup.json"):
        (home / name).unlink()
    fall(a_run())
    assert numbers() == [1, 2]


DAMAGE = {"cut short": b"{", "missing": None, "empty": b"[]", "no log": gzip.compress(b"[7]")}


@pytest.mark.parametrize("file", ["2.json", "2.log.gz"])
@pytest.mark.parametrize("damage", first_quick(*DAMAGE))
def test_a_damaged_night_costs_only_itself_and_says_so(home, file, damage):
    for _ in range(3):
        fall(a_run()).close()
    path = home / "nights" / file
    path.write_bytes(DAMAGE[damage]) if DAMAGE[damage] else path.unlink()
    listing, one = run("nights --json"), run("nights 2")
    assert (one.returncode, one.stderr.count("\n")) == (2, 1) and "Night 2 is damaged" in one.stderr
    is_listed = file.endswith(".gz")
    assert [night["n"] for night in json.loads(listing.stdout)] == [1, *[2] * is_listed, 3]
    assert ("Night 2 is damaged" in listing.stderr) != is_listed
    assert run("nights 3").returncode == 0 and fall(a_run()) and numbers()[-1] == 4


def test_any_change_to_a_log_is_shown_or_called_damage(home):
    played_out(a_run())
    nights, random = Nights(home), Random(1)
    text, outcomes = encode(nights.log(1)), set()
    for _ in range(150):
        at = random.randrange(len(text))
        changed = (
            text[:at] + random.choice(["", "9", "x", " "]) + text[at + random.choice([1, 3]) :]
        )
        (home / "nights/1.log.gz").write_bytes(gzip.compress(changed.encode()))
        try:
            outcomes.add(bool(story_of("default", nights, nights.night(1)).snapshots))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_night_that_is_not_there_is_refused_in_one_line():
    fall(a_run())
    assert run("nights 7").stderr == "termjack: There is no night 7; the latest is 1\n"
    assert run("nights last").returncode == 2


def test_nights_follow_a_guest_who_is_renamed_removed_and_restored():
    admit("ann").close(True)
    fall(a_run("ann")).profile.close(True)
    host.rename("ann", "anna")
    assert (numbers("anna"), numbers("ann")) == ([1], [])
    host.remove("anna")
    assert numbers("anna") == []
    host.restore("anna")
    assert numbers("anna") == [1]


@pytest.mark.parametrize("seed", first_quick(*range(12)))
def test_the_log_alone_gives_back_each_moment_of_a_night(seed):
    random = Random(seed)
    night = Night.begin(str(seed), 1, ["tiny", "stable"][seed % 2])

    def check(command):
        night.do(command)
        if not (night.log[-1].kind == "hand" and command in ["deal", *night.table.moves]):
            return
        view, last = night.view(), snapshots(build(list[log.Entry], as_stored(night)["log"]))[-1]
        assert (last.cards.hands, last.cards.active) == (view.hands, view.active)
        assert (last.hour, last.minute, last.cards.stash) == (
            night.hour, night.minute, view.stash.card
        )  # fmt: skip
        assert list(last.cards.dealer) == view.dealer or night.table.rules.changes.shows_hole
        is_edited = night.build.deck != night.build_at_start.deck
        assert sorted(last.cards.left) == sorted(c[0] for c in view.unseen) or is_edited
        assert [own.name for own in last.pipeline] == night.build.names

    for command in random_commands(random, night, hours=3):
        check(command)
    assert night.hour


def test_the_coach_keeps_nothing_of_one_nights_filters_for_the_next():
    shift = a_run()
    carefully(shift.night)
    assert builds._strength.cache_info().currsize and typical._column.cache_info().currsize
    shift.give_up()
    shift.close()
    assert not (builds._strength.cache_info().currsize or typical._column.cache_info().currsize)
