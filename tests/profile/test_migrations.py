"""Stored data keeps opening, and can grow."""

import json
import os
import shutil
from dataclasses import dataclass, field, make_dataclass
from datetime import date
from itertools import count

import pytest

from termjack.modes.shared import storage
from termjack.modes.shared.stored_room import to_json
from termjack.modes.solo.table_list import on_offer
from termjack.profile import stored_table
from termjack.profile.ledger import Played
from termjack.profile.migrations import FORMAT
from termjack.profile.results import Results
from termjack.profile.save import Save
from termjack.profile.tries import DAILY
from termjack.store.codec import build, encode
from termjack.store.paths import profile
from tests.release.source import LAST_RELEASE, extract, in_history
from tests.support.drivers import ROOT, run
from tests.support.setups import audit, resume, saved

FORMAT_1 = ROOT / "tests/fixtures/format-1"
FORMAT_2 = ROOT / "tests/fixtures/release-1.1.0/home"
RELEASED_HOME = ROOT / "tests/fixtures/release-1.0.0/home"


def stored(folder):
    return json.loads((folder / "save.json").read_text())


def in_format_3(old):
    """Where format 3 keeps what an older save had."""
    now = old.pop("round")
    dealers = {key: now.pop(key) for key in ("dealer", "dealt")}
    return old | dealers | {"seats": [{"round": now}], "format": FORMAT}


def holds(new, old):
    """Whether everything in the old JSON is in the new."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("folder", [FORMAT_1, RELEASED_HOME, RELEASED_HOME / "profiles/second"])
def test_format_1_opens_whole(home, folder):
    shutil.copytree(folder, home, dirs_exist_ok=True)
    lines = list(map(json.loads, (folder / "history.jsonl").read_text().splitlines()))
    assert holds(list(map(json.loads, run("history --all --json").stdout.splitlines())), lines)

    old = stored(folder)
    old["presence"] = old.pop("seat")
    assert holds(json.loads(saved().to_json()), in_format_3(old))
    assert "damaged" not in run("--plain").stdout
    assert stored(home)["format"] == FORMAT
    audit()


@pytest.mark.parametrize("presence", ["new", "seated", "left"])
def test_format_1_keeps_whether_the_player_had_got_up(presence):
    assert Save.from_json(stored(RELEASED_HOME) | {"seat": presence}).player.presence == presence


@pytest.mark.parametrize("name", ["default", "second", "third"])
def test_format_2_opens_whole(home, name):
    shutil.copytree(FORMAT_2, home, dirs_exist_ok=True)
    folder = profile(name).folder
    assert holds(json.loads(saved(name).to_json()), in_format_3(stored(folder)))
    lines = list(map(json.loads, (folder / "history.jsonl").read_text().splitlines()))
    assert holds(json.loads(encode(audit(name))), lines)


def test_so_do_its_dailies_its_shared_table_and_its_own_tables(home):
    shutil.copytree(FORMAT_2, home, dirs_exist_ok=True)
    for name in ("default", "second"):
        days = json.loads(((profile(name).folder / "daily") / "2026-12.json").read_text())["days"]
        assert holds(
            json.loads(encode(Results(profile(name), DAILY).on(date(2026, 12, 25)))),
            days["2026-12-25"],
        )
    table = json.loads((home / "shared/table.json").read_text())
    assert table.pop("is_open") and storage.look().table.is_open
    table["guests"][0]["remark"] = "Bye"
    (home / "shared/table.json").write_text(json.dumps(table))
    said = [(guest["profile"], guest.pop("remark")) for guest in table["guests"]]
    assert [(entry.name, entry.remark) for entry in storage.look().feed] == said
    assert holds(json.loads(to_json(storage.look())), table | {"format": FORMAT})
    assert [rules.title for rules in on_offer(resume().profile.save).tables[5:]] == [
        "Reno",
        "The kitchen",
    ]


def test_a_migrated_bankroll_can_still_be_edited(home):
    shutil.copytree(RELEASED_HOME, home, dirs_exist_ok=True)
    run("--plain")
    before = stored(home)
    (home / "save.json").write_text(json.dumps(before | {"bankroll_cents": 500_000}))
    assert resume().view().bankroll == 500_000
    assert audit()[-1].amount_cents == 500_000 - before["bankroll_cents"]


class Killed(BaseException):
    pass


def test_a_migration_killed_at_any_step_loses_nothing(home, monkeypatch):
    whole = Save.from_json(stored(RELEASED_HOME))
    for step in count():
        shutil.copytree(RELEASED_HOME, home, dirs_exist_ok=True)
        calls = count()

        def dying(real, step=step, calls=calls):
            def call(*args):
                if next(calls) == step:
                    raise Killed
                return real(*args)

            return call

        with monkeypatch.context() as patch:
            for name in ("open", "fsync", "replace"):
                patch.setattr(os, name, dying(getattr(os, name)))
            try:
                resume()
                break
            except Killed:
                pass
        for name in ("save.json", "backup.json"):
            found = Save.from_json(json.loads((home / name).read_text()))
            assert (found.table, found.player.career) == (whole.table, whole.player.career)
        assert len(audit()) == whole.player.career.entries
    assert step >= 6


@pytest.mark.skipif(not in_history(LAST_RELEASE), reason="the history is not here")
def test_the_released_game_refuses_a_new_save_and_leaves_it_alone(home, tmp_path):
    run("--plain", "10\n")
    before = (home / "save.json").read_bytes()
    done = run("--plain", "s\n", cwd=extract(LAST_RELEASE, tmp_path / "released"))
    assert (done.returncode, "newer termjack" in done.stderr) == (2, True)
    assert (home / "save.json").read_bytes() == before


def with_a_spot(kind):
    return make_dataclass(kind.__name__, [("spot", int, field(default=7))], bases=(kind,))


def test_the_engine_can_gain_a_field_without_touching_what_is_stored(monkeypatch):
    plain = Save.from_json(stored(RELEASED_HOME)).to_json()
    monkeypatch.setattr(stored_table, "Hand", with_a_spot(stored_table.Hand))
    save = Save.from_json(stored(RELEASED_HOME))
    assert save.table.view().hand.spot == 7
    assert save.to_json() == plain


def test_a_stored_record_can_gain_a_field():
    line = json.loads((RELEASED_HOME / "history.jsonl").read_text().splitlines()[0])
    entry = build(with_a_spot(Played), line)
    assert (entry.spot, entry.net_cents) == (7, line["net_cents"])


def test_a_field_with_no_default_must_be_there():
    @dataclass
    class Record:
        needed: int
        optional: list[int] = field(default_factory=list)

    assert build(Record, {"needed": 1}) == Record(1, [])
    with pytest.raises(ValueError, match="needed is missing"):
        build(Record, {"optional": []})


@pytest.mark.parametrize(
    ("folder", "key", "value"),
    [(RELEASED_HOME, "split_hands", 4), (RELEASED_HOME / "profiles/second", "peek", "ace-and-ten")],
)
def test_a_rule_key_that_a_save_lacks_takes_its_usual_value(folder, key, value):
    data = stored(folder)
    del data["rules"][key]
    table = Save.from_json(data).table
    assert getattr(table.rules, key) == value
    assert table.rules.title == data["rules"]["title"]
