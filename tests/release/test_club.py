"""Guests, the tour, dailies and matches among friends, as a release left them."""

import json
import shutil

import pytest

from tests.release.club import Club
from tests.release.test_pinned import without_additions
from tests.support.drivers import ROOT
from tests.support.marks import first_quick

CLUBS = sorted((ROOT / "tests/fixtures").glob("release-*/club"), reverse=True)
REAL_TIMES = ("time", "last_seen")  # which the stopped clock does not reach


def as_ranked_today(board, banned):
    """Since 1.2.0, the banned are off the boards, and those with no rounds come last."""

    def rank(row):
        return row.get("rounds") == 0, row["place"]

    rows = sorted((row for row in board if row["profile"] not in banned), key=rank)
    return [row | {"place": 1 + sum(rank(other) < rank(row) for other in rows)} for row in rows]


def expected(pinned, banned):
    if isinstance(pinned, dict):
        return {key: expected(pinned[key], banned) for key in pinned if key not in REAL_TIMES}
    if not isinstance(pinned, list):
        return pinned
    is_board = all(isinstance(row, dict) and "place" in row for row in pinned)
    return as_ranked_today(pinned, banned) if is_board else [expected(x, banned) for x in pinned]


def steps_in(folder):
    return list(map(json.loads, (folder / "played-on.jsonl").read_text().splitlines()))


def release_of(folder):
    return folder.parent.name


@pytest.mark.parametrize("folder", CLUBS, ids=release_of)
def test_the_recording_has_something_open_in_every_way_to_play(folder):
    def first_answer(args):
        return next(s["json"][0] for s in steps_in(folder) if s["args"] == f"{args} --json")

    guests = [(len(guest["keys"]), guest["banned"]) for guest in first_answer("guests")]
    assert guests == [(2, False), (1, False), (1, True)]
    tour = first_answer("match --profile ann")
    assert tour["stops"][0]["won"] and tour["match"]["log"]
    for kind, done, begun in [("daily", "ann", "bob"), ("daily --twist", "bob", "ann")]:
        assert first_answer(f"{kind} --profile {done}")["finished"]
        unfinished = first_answer(f"{kind} --profile {begun}")
        assert unfinished["hands"] and not unfinished["finished"]
    match = json.loads((folder / "home/shared/match/match.json").read_text())
    assert match["entries"] and not match["is_recorded"]
    assert json.loads((folder / "home/profiles/ann/friends.json").read_text())["played"] == 1


@pytest.mark.parametrize("steps", first_quick(18, None))  # the later ones need charts of their own
@pytest.mark.parametrize("folder", first_quick(*CLUBS), ids=release_of)
def test_it_all_opens_and_plays_on_to_the_same_results(home, folder, steps):
    shutil.copytree(folder / "home", home, dirs_exist_ok=True)
    club, banned = Club(ROOT, home), {"eve"}
    for number, step in enumerate(list(steps_in(folder))[:steps], 1):
        if step["args"] == "guests --unban eve":
            banned = set()
        found, where = club.outcome(step), f"step {number}: {step['args']}"
        assert found["status"] == step["status"], where
        if "json" in step:
            pinned = expected(step["json"], banned)
            assert without_additions(found["json"], pinned) == pinned, where
        else:
            assert set(step["facts"]) <= set(found["facts"]), where
    assert not list(home.rglob("*damaged*"))
