"""Shifts as 557eea7 left them: each carries on from where it stood, and plays to its end."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import pytest

from termjack.bot import state
from termjack.modes.shift.coach.review import review_play, review_purchases
from termjack.modes.shift.commands import Step
from termjack.modes.shift.content import content
from termjack.modes.shift.opening import open_shift
from termjack.modes.shift.repository import version_on_sale
from termjack.profile.migrations import upgraded
from termjack.profile.shifts import HOURS, ShiftRecord
from termjack.store.codec import encode
from tests.release import shift_bot
from tests.release.nights import Nights
from tests.release.source import extract, in_history
from tests.release.test_pinned import without_additions
from tests.support.drivers import ROOT, TERMJACK, run
from tests.support.marks import few_quick
from tests.support.night_players import play
from tests.support.setups import saved
from tests.support.shifts import a_run, any_command, as_stored, play_on, reopened

FORMAT_4 = "557eea7"
RELEASE = ROOT / "tests/fixtures/release-1.3.0"
SHOWN = {
    shown["profile"]: shown
    for shown in map(json.loads, (RELEASE / "nights/shown.jsonl").read_text().splitlines())
}
OPEN = {name: shown["state"] for name, shown in SHOWN.items() if shown["state"]}
CARD = re.compile(r"\w+ of (?:spades|hearts|diamonds|clubs)")
# All that an open shift of that release may name
FILTERS = """
    wc grep diff head cut tail df du factor kill comm sort od join paste uniq seq nice dd top more
    less ln split fold gzip strip su patch cmp expand tee xargs sleep make uptime history git last
    chown cat truncate tar chmod yes shred
"""
DAEMONS = "atd inetd oom systemd selinux logrotate firewalld sshd cupsd thermald rsyslogd dns"
DECKS = "stable tiny legacy binary"


@pytest.fixture
def that_night(home, clock):
    shutil.copytree(RELEASE / "nights/home", home, dirs_exist_ok=True)
    clock("2026-12-20")


def open_in(name):
    save = RELEASE / "nights/home/profiles" / name / "save.json"
    return json.loads(save.read_text())["shifts"]["open"]


def migrated(old):
    data = upgraded({"format": 4, "shifts": {"open": old}})
    return open_shift(ShiftRecord(open=data["shifts"]["open"]))


def check_carried_on(stored, night, old):
    """Against what the release made of the same shift."""
    table = state(night.view(), [])
    found = {
        "level": str(night.level),
        "deck_name": night.deck_name,
        "date": stored.date,
        "is_ranked": stored.is_ranked,
        "hour": night.hour,
        "hand": night.hand,
        "phase": night.phase,
        "deck": sorted(night.build.deck),
        "pipeline": [{"name": s.filter.name, "grown": s.grown} for s in night.build.pipeline],
    }
    assert found == {key: old[key] for key in found}
    assert night.money == max(old["money_cents"], 0)
    assert night.minute == 60 * night.hour + 5 * (night.hand - (night.phase == "play"))
    hand = old["table"] if old["phase"] == "play" else {"dealer": [], "hands": [], "active": 0}
    assert all(table[key] == hand[key] for key in ("dealer", "hands", "active"))
    if old["choosing"] == "filter":
        assert night.shelf.filters == [offer["name"] for offer in old["offers"]]
        assert night.shelf.version == version_on_sale(night.hour)


def test_the_recording_has_a_shift_at_every_kind_of_moment():
    moments = {name: state["choosing"] or state["phase"] for name, state in OPEN.items()}
    assert moments == {
        **dict.fromkeys(["first-pick", "filter-pick"], "filter"),
        "edit-pick": "edit",
        **dict.fromkeys(["between-hands", "quota-due"], "bet"),
        **dict.fromkeys(["mid-hand", "mid-split", "swapped", "veteran", "ranked-open"], "play"),
    }
    for late in (OPEN["mid-hand"], OPEN["mid-split"]):
        assert sum(stage["grown"] > 0 for stage in late["pipeline"]) == 2
        assert late["deck"] != OPEN["first-pick"]["deck"]
    assert OPEN["mid-split"]["table"]["active"] == 1 and OPEN["quota-due"]["hand"] == 6
    assert (OPEN["veteran"]["level"], OPEN["veteran"]["deck_name"]) == ("2", "legacy")
    assert SHOWN["veteran"]["record"]["won"] == 1 and len(SHOWN["veteran"]["feats"]) == 2
    assert OPEN["ranked-open"]["is_ranked"] and SHOWN["ranked-done"]["record"]["tonight"]


def test_nothing_that_such_a_shift_may_name_is_gone():
    known = content()
    for names, pieces in ((FILTERS, known.filters), (DAEMONS, known.daemons), (DECKS, known.decks)):
        assert set(names.split()) <= set(pieces)


def test_each_shift_the_records_and_the_feats_are_as_they_were(that_night):
    for name, shown in SHOWN.items():
        player = saved(name).player
        record = json.loads(encode(player.shifts))
        assert without_additions(record, shown["record"]) == shown["record"]
        assert player.feat_record.feats == shown["feats"]
        assert player.shifts.has_begun == (name in OPEN)
        if name in OPEN:
            check_carried_on(*open_shift(player.shifts), shown["state"])


@pytest.mark.parametrize("name", few_quick(SHOWN, "mid-split"))
def test_the_json_has_the_same_shift_undrawn_cards_and_board(that_night, home, name):
    then, before = SHOWN[name]["json"], (home / "profiles" / name / "save.json").read_bytes()
    now = without_additions(Nights(ROOT, home).json(name), then)
    for key in ("quota_cents", "offers") if name in OPEN else ():
        now["shift"][key] = then["shift"][key]
    assert now == then and (home / "profiles" / name / "save.json").read_bytes() == before


@pytest.mark.parametrize("name", few_quick(OPEN, "ranked-open"))
def test_line_mode_goes_on_with_the_same_cards_and_filters(that_night, name):
    done, old = run(f"shift --plain --profile {name}"), OPEN[name]
    assert (done.returncode, done.stderr) == (0, "") and "damaged" not in done.stdout
    offers = old["offers"] if old["choosing"] == "filter" else []
    assert all(each["name"] in done.stdout for each in offers or old["pipeline"])
    if old["phase"] == "play":
        assert set(CARD.findall(done.stdout)) == set(CARD.findall(SHOWN[name]["said"])) != set()


@pytest.mark.parametrize("name", few_quick(OPEN, "edit-pick", "mid-split", "ranked-open"))
def test_it_plays_to_an_end_that_goes_on_the_record(that_night, name):
    shift = play_on(a_run(name))
    ending, record = shift.ending, saved(name).player.shifts
    assert ending.hours >= OPEN[name]["hour"] and ending.date == OPEN[name]["date"]
    assert (record.played, record.last) == (SHOWN[name]["record"]["played"] + 1, ending)
    assert "older rules" in review_play(shift.night)[0] and not review_purchases(shift.night)
    assert as_stored(a_run(name).night) == as_stored(shift.night)


@pytest.mark.slow
@pytest.mark.parametrize("name", OPEN)
def test_line_mode_shows_the_ending_and_its_review(that_night, name):
    play_on(a_run(name))
    done = run(f"shift --plain --profile {name}", "deal\nreview\n")
    assert (done.returncode, done.stderr) == (0, "") and "older rules" in done.stdout


def rich(name):
    """Its money is far past any quota."""
    old = open_in(name)
    old["plan"]["level"]["money"] = 10**6
    return old


@pytest.mark.parametrize("name", ["first-pick", "filter-pick", "between-hands", "mid-hand"])
def test_money_that_meets_the_quota_already_meets_only_that_one(name):
    _, night = migrated(rich(name))
    hour, hand = night.hour, night.hand
    while not night.is_done:
        night.do(Step.LEAVE if night.shelf else any_command(Random(1), night))
    assert (night.hand, night.quotas_met) == (hand, hour + 1)
    (night := reopened(night)).do(Step.DEAL)
    assert (night.phase, night.hour, night.money) == ("choose", hour + 1, 0)


@pytest.mark.parametrize("is_dealt", [True, False])
def test_money_that_meets_the_last_quota_wins_the_night(that_night, home, is_dealt):
    path, old = home / "profiles/mid-split/save.json", rich("mid-split")
    while not is_dealt and migrated(old)[1].hand:
        old["lines"].pop()
    data = json.loads(path.read_text())
    data["shifts"]["open"] = old
    path.write_text(json.dumps(data))
    shift = a_run("mid-split")
    assert bool(shift.ending) != is_dealt
    ending = play_on(shift).ending
    assert (ending.hours, ending.ended_by, ending.minute) == (HOURS, None, 420 + 5 * is_dealt)
    said = run("shift --plain --profile mid-split", "deal\n").stdout
    assert "You won the night" in said and "Level 2 is open" in said


@pytest.mark.parametrize(
    "damage",
    [
        lambda shift: shift["lines"].append("split"),
        lambda shift: shift["lines"].insert(0, "take nothing"),
        lambda shift: shift["plan"].update(deck=["AS"]),
        lambda shift: shift["plan"]["daemons"].pop(),
        lambda shift: shift["plan"]["filters"][1].clear(),
        lambda shift: shift["plan"]["edits"][0].clear(),
        lambda shift: shift["plan"]["level"].update(name="six"),
        lambda shift: shift.pop("plan"),
    ],
)
def test_one_that_was_damaged_is_known_to_be(damage):
    damage(old := open_in("mid-hand"))
    assert migrated(old) is None


@pytest.mark.slow
@pytest.mark.skipif(not in_history(FORMAT_4), reason="the history is not here")
def test_random_shifts_carry_on_from_where_the_release_itself_has_them(tmp_path):
    here, random = Path(__file__).parent, Random(1)
    path = os.pathsep.join(map(str, [extract(FORMAT_4, tmp_path / "released"), here]))
    command = [sys.executable, "-P", here / "random_shifts.py", "80"]
    lines = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}).splitlines()
    assert len(lines) > 300
    for moment in map(json.loads, lines):
        stored, night = migrated(moment["open"])
        check_carried_on(stored, night, moment["state"])
        assert night.shelf or night.table.shoe.cards == moment["undrawn"]
        anyhow = partial(any_command, random)
        assert reopened(play(reopened(night), anyhow, anyhow)).has_ended


def test_a_ranked_night_has_no_second_ranked_try(that_night):
    assert not a_run("ranked-done", tonight=True).is_ranked
    assert a_run("ranked-open", tonight=True).is_ranked


@pytest.mark.slow
def test_the_bot_keeps_every_field():
    found = shift_bot.fields_of([*TERMJACK, *shift_bot.ARGS.split()])
    for phase, fields in json.loads((RELEASE / "shift-bot.json").read_text()).items():
        assert set(fields) <= set(found[phase]), phase
