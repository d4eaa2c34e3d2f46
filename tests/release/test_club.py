"""Guests, the tour, dailies and matches among friends, as a release left them."""

import json
import shutil

from tests.release.club import Club
from tests.release.test_pinned import without_additions
from tests.support.drivers import ROOT

CLUB = ROOT / "tests/fixtures/release-1.2.0/club"
STEPS = list(map(json.loads, (CLUB / "played-on.jsonl").read_text().splitlines()))
REAL_TIMES = ("time", "last_seen")  # which the stopped clock does not reach


def as_ranked_today(board, banned):
    """Since that release, the banned are off the boards, and those with no rounds come last."""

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


def first_answer(args):
    return next(step["json"][0] for step in STEPS if step["args"] == f"{args} --json")


def test_the_recording_has_something_open_in_every_way_to_play():
    guests = [(len(guest["keys"]), guest["banned"]) for guest in first_answer("guests")]
    assert guests == [(2, False), (1, False), (1, True)]
    tour = first_answer("match --profile ann")
    assert tour["stops"][0]["won"] and tour["match"]["log"]
    for kind, done, begun in [("daily", "ann", "bob"), ("daily --twist", "bob", "ann")]:
        assert first_answer(f"{kind} --profile {done}")["finished"]
        unfinished = first_answer(f"{kind} --profile {begun}")
        assert unfinished["hands"] and not unfinished["finished"]
    match = json.loads((CLUB / "home/shared/match/match.json").read_text())
    assert match["entries"] and not match["is_recorded"]
    assert json.loads((CLUB / "home/profiles/ann/friends.json").read_text())["played"] == 1


def test_it_all_opens_and_plays_on_to_the_same_results(home):
    shutil.copytree(CLUB / "home", home, dirs_exist_ok=True)
    club, banned = Club(ROOT, home), {"eve"}
    for number, step in enumerate(STEPS, 1):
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
