"""Shifts as a release left them: each opens as that release showed it, and plays to its end."""

import json
import re
import shutil

import pytest

from termjack.store.codec import encode
from tests.release import shift_bot
from tests.release.nights import Nights
from tests.release.shift_state import shift_state
from tests.release.test_pinned import without_additions
from tests.support.drivers import ROOT, TERMJACK, run
from tests.support.setups import saved
from tests.support.shifts import a_run, play_on

RELEASE = ROOT / "tests/fixtures/release-1.3.0"
SHOWN = {
    shown["profile"]: shown
    for shown in map(json.loads, (RELEASE / "nights/shown.jsonl").read_text().splitlines())
}
OPEN = {name: shown["state"] for name, shown in SHOWN.items() if shown["state"]}
CARD = re.compile(r"\w+ of (?:spades|hearts|diamonds|clubs)")


@pytest.fixture
def that_night(home, clock):
    shutil.copytree(RELEASE / "nights/home", home, dirs_exist_ok=True)
    clock("2026-12-20")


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


@pytest.mark.parametrize("name", SHOWN)
def test_the_shift_the_record_and_the_board_are_as_they_were(that_night, home, name):
    shown, player = SHOWN[name], saved(name).player
    assert shift_state(name) == shown["state"]
    record = json.loads(encode(player.shifts))
    assert without_additions(record, shown["record"]) == shown["record"]
    assert player.feat_record.feats == shown["feats"]
    assert without_additions(Nights(ROOT, home).json(name), shown["json"]) == shown["json"]


@pytest.mark.parametrize("name", OPEN)
def test_line_mode_goes_on_with_the_same_cards_and_filters(that_night, name):
    done, state = run(f"shift --plain --profile {name}"), OPEN[name]
    assert (done.returncode, done.stderr) == (0, "") and "damaged" not in done.stdout
    assert all(each["name"] in done.stdout for each in state["pipeline"] + state["offers"])
    if state["phase"] == "play":
        assert set(CARD.findall(done.stdout)) == set(CARD.findall(SHOWN[name]["said"])) != set()


@pytest.mark.parametrize("name", ["edit-pick", "mid-split", "ranked-open"])
def test_it_plays_to_an_end_that_goes_on_the_record(that_night, name):
    ending = play_on(a_run(name)).ending
    assert ending.hours >= OPEN[name]["hour"] and ending.date == OPEN[name]["date"]
    record = saved(name).player.shifts
    assert (record.played, record.open, record.last) == (1, None, ending)


def test_a_ranked_night_has_no_second_ranked_try(that_night):
    assert not a_run("ranked-done", tonight=True).is_ranked
    assert a_run("ranked-open", tonight=True).is_ranked


def test_the_bot_keeps_every_field():
    found = shift_bot.fields_of([*TERMJACK, *shift_bot.ARGS.split()])
    for phase, fields in json.loads((RELEASE / "shift-bot.json").read_text()).items():
        assert set(fields) <= set(found[phase]), phase
