"""Nothing is lost: crashes, takeovers, damage and full disks."""

import errno
import json
import os
import sys
from itertools import count
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termjack.engine.moves import Move
from termjack.errors import Displaced, Refusal
from termjack.profile import ledger, writer
from termjack.profile.migrations import FORMAT
from termjack.profile.save import Player, Progress, Save
from termjack.store import history
from termjack.store.paths import profile
from tests.support.drivers import ROOT, run, run_json
from tests.support.marks import slow
from tests.support.setups import audit, do, edit_save, play, play_rounds, resume, saved, stack

FIXTURE = ROOT / "tests/fixtures/format-1"


@pytest.fixture
def game():
    """One round won, and a second open."""
    stack("TS 9H QS 9D 5S 7H 4S KD 2C 3C")
    game = resume()
    do(game, "bet 10")
    do(game, "stand")
    do(game, "bet 25")
    return game


def test_an_open_round_resumes_whatever_table_is_asked_for(game):
    game.end()
    resumed = resume(table="ti85")
    assert resumed.view() == game.view()
    assert do(resumed, "hit").steps[0].event.card == "2C"


def test_sitting_down_shuffles_but_a_dropped_connection_does_not(game):
    do(game, "stand")
    again = resume()
    assert again.view() == game.view()
    again.end()
    assert (resume().view().shoe_used, resume().rules.name) == (0, "vegas")


def test_unseeded_shoes_differ(home):
    shoes = set()
    for _ in range(3):
        resume(table="vegas")
        shoes.add(tuple(json.loads((home / "save.json").read_text())["shoe"]["cards"]))
    assert len(shoes) == 3


def test_files_are_private(game):
    play_rounds(resume("other", "vegas"), 1)
    folder = profile("other").folder
    assert {path.stat().st_mode & 0o077 for path in [folder, *folder.iterdir()]} == {0}


def test_the_old_game_can_change_nothing(game, home):
    new = resume()
    with pytest.raises(Displaced):
        do(game, "stand")
    do(new, "surrender")
    game.end()
    assert [entry.net_cents for entry in audit()] == [1000, -1250]


class Crash(BaseException):
    pass


def at_each_step(monkeypatch, interrupt):
    """Give a game with an open round, for which `interrupt` runs before each disk call in turn."""
    for step in count():
        stack("TS 9H QS 9D", name=f"p{step}")
        game, calls = resume(f"p{step}"), count()
        do(game, "bet 10")

        def hooked(real, step=step, calls=calls):
            def call(*args):
                if next(calls) == step:
                    interrupt(f"p{step}")
                return real(*args)

            return call

        with monkeypatch.context() as patch:
            for name in ("open", "fsync", "replace"):
                patch.setattr(os, name, hooked(getattr(os, name)))
            yield game, f"p{step}"
        if next(calls) <= step:
            assert step > 6
            return


def finish(name):
    game = resume(name)
    if game.view().phase != "bet":
        do(game, "stand")
    return game


def test_a_crash_at_any_step_settles_the_round_once(monkeypatch):
    def crash(name):
        raise Crash

    names = []
    for game, name in at_each_step(monkeypatch, crash):
        names.append(name)
        try:
            do(game, "stand")
        except Crash:
            audit(name)
    for name in names:
        assert finish(name).view().bankroll == 101_000
        assert len(profile(name).history.read_text().splitlines()) == len(audit(name)) == 1


@pytest.mark.slow
def test_a_bug_at_any_line_of_a_move_saves_nothing_half_done():
    for step in count():
        stack("TS 9H 7S 9D", name=(name := f"p{step}"))
        game, lines = resume(name), count()
        do(game, "bet 10")

        def interrupt(frame, event, arg, step=step, lines=lines):
            if event == "line" and next(lines) == step:
                raise KeyboardInterrupt
            code = frame.f_code
            playing = code.co_filename.endswith(
                ("solo/session.py", "engine/table.py", "save.py", "career.py")
            )
            looking = code.co_name in ("view", "to_json", "<listcomp>", "<genexpr>")
            return interrupt if playing and not looking else None

        sys.settrace(interrupt)
        try:
            game.do(Move.STAND)
            break
        except KeyboardInterrupt:
            game.end()
        finally:
            sys.settrace(None)
        assert finish(name).view().bankroll == 99_000
        assert [entry.type for entry in audit(name)] == ["round"]
    assert step > 40


def test_a_history_that_cannot_be_written_waits_in_the_save(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(history, "catch_up", full)
        play_rounds(game := resume(table="vegas"), 40)
        assert not game.profile.trouble
        play_rounds(game, 1)
        assert "no space left" in game.profile.trouble
    resume()
    assert len(profile().history.read_text().splitlines()) == len(audit()) == 40


def test_a_takeover_at_any_step_settles_the_round_once(monkeypatch):
    taken = []

    def take_over(name):
        play_rounds(finish(name), 3)
        taken.append((name, audit(name)))

    for game, _ in at_each_step(monkeypatch, take_over):
        try:
            do(game, "stand")
        except Displaced:
            continue
    for name, entries in taken:
        assert audit(name) == entries
        assert len(entries) == 4


def test_a_full_disk_at_any_step_loses_nothing(monkeypatch):
    def full(name):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    games = []
    for game, name in at_each_step(monkeypatch, full):
        do(game, "stand")
        games.append((game, name))
    assert "no space left" in games[0][0].profile.trouble
    for game, name in games:
        if game.profile.trouble:
            play_rounds(game, 2)
        assert finish(name).view().bankroll == 101_000
        assert len(audit(name)) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:900],
        lambda text: "[]",
        lambda text: "[" * 100_000,
        lambda text: text.replace('"bankroll_cents": 98500', '"bankroll_cents": "lots"'),
        lambda text: text.replace('"bankroll_cents": 98500', '"bankroll_cents": -1'),
        lambda text: text.replace('"bankroll_cents": 98500', '"bankroll_cents": NaN'),
        lambda text: text.replace('"bankroll_cents"', '"bankrol_cents"'),
        lambda text: text.replace('"5S"', '"5X"'),
        lambda text: text.replace('"active": 0', '"active": 3'),
    ],
)
def test_a_damaged_save_is_set_aside_and_the_backup_used(game, home, damage):
    for number in (1, 2):
        (home / "save.json").write_text(bad := damage((home / "save.json").read_text()))
        resumed = resume()
        assert resumed.view() == game.view()
        assert f"save.json.damaged-{number}" in resumed.profile.notice
        assert (home / f"save.json.damaged-{number}").read_text() == bad


def test_with_both_copies_damaged_the_history_gives_the_bankroll(game, home):
    for name in ("save.json", "backup.json"):
        (home / name).write_text("{")
    done = run("bank --json")
    assert json.loads(done.stdout)["bankroll_cents"] == 101_000
    lost = done.stderr.partition("no good backup")[2].partition("Lost are")[2]
    for part in ("tour", "open round or match", "feats", "settings", "table", "drills", "coach"):
        assert part in lost
    assert len(audit()) == 1


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data[:3]):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


@given(st.data())
def test_no_mistyped_field_gets_past_as_a_crash(data):
    save = json.loads((FIXTURE / "save.json").read_text())
    holder, key = data.draw(st.sampled_from(list(places(save))[1:]))
    holder[key] = data.draw(st.sampled_from([None, -1, 0, 7, 1.5, True, "", "AS", [], {}, [[]]]))
    try:
        table = Save.from_json(save).table
    except ValueError:
        return
    while table.view().phase != "bet":
        play(table, "decline" if table.view().phase == "insurance" else "stand")
    assert table.view().bankroll >= 0


def test_a_newer_save_is_refused_untouched(game, home):
    edit_save(home, format=FORMAT + 1)
    before = {path: path.is_file() and path.read_bytes() for path in home.iterdir()}
    for command in ("", "bank --set 5", "stats"):
        done = run(command)
        assert (done.returncode, "newer termjack" in done.stderr) == (2, True)
    assert {path: path.is_file() and path.read_bytes() for path in home.iterdir()} == before


def test_a_save_edited_by_hand_opens_and_the_money_is_an_adjustment(game, home):
    text = (home / "save.json").read_text().replace("98500", "500000.0").replace("\n", "\r\n")
    (home / "save.json").write_bytes(text.encode("utf-8-sig"))
    resumed = resume()
    assert (resumed.view().bankroll, resumed.profile.notice) == (500_000, "")
    do(resumed, "surrender")
    assert [entry.type for entry in audit()] == ["round", "edit", "round"]
    assert run_json("stats")["net_cents"] == -250


def test_edited_rules_do_not_last_at_a_built_in_table(home):
    resume(table="vegas").end()
    keys = json.loads((home / "save.json").read_text())["rules"]
    edit_save(home, rules=keys | {"blackjack_pays": "100:1"})
    play_rounds(game := resume(), 1)
    assert game.rules.profit["blackjack"] == 150


def test_edited_winnings_are_rebuilt_from_the_history(game, home):
    career = json.loads((home / "save.json").read_text())["career"]
    career["overall"]["net_cents"] = career["ranked"]["net_cents"] = 10**9
    edit_save(home, career=career)
    assert run_json("scores")[0]["net_cents"] == 1000


def test_an_old_save_put_back_is_an_adjustment(home):
    play_rounds(game := resume(table="vegas"), 2)
    old = (home / "save.json").read_bytes()
    play_rounds(game, 10)
    (home / "save.json").write_bytes(old)
    play_rounds(resume(), 1)
    assert sum(entry.type == "round" for entry in audit()) == 13


@pytest.mark.parametrize(
    "tear",
    [
        lambda b: b[:-1],
        lambda b: b[:-40],
        lambda b: b + b'{"n": 6, "ty',
        lambda b: b + b"\0" * 9000,
    ],
)
def test_a_torn_history_is_mended(home, tear):
    play_rounds(resume(table="vegas"), 5)
    path = home / "history.jsonl"
    path.write_bytes(tear(path.read_bytes()))
    assert len(audit()) == 5
    play_rounds(resume(), 2)
    assert [json.loads(line)["n"] for line in path.read_text().splitlines()] == [*range(1, 8)]


def test_a_damaged_last_line_does_not_stop_the_history(home):
    play_rounds(resume(table="vegas"), 3)
    path = home / "history.jsonl"
    path.write_text(path.read_text().replace('"n": 3, "type": "round"', '"n": 93, "type": "?"'))
    play_rounds(resume(), 2)
    assert len(audit()) == 5


def test_a_history_with_its_start_missing_does_not_shrink_the_career(home):
    play_rounds(game := resume(table="vegas"), 10)
    old = (home / "save.json").read_bytes()
    (home / "history.jsonl").unlink()
    play_rounds(game, 1)
    (home / "save.json").write_bytes(old)
    assert run_json("stats")["rounds"] == 11


@pytest.mark.parametrize("last", [0, 40, slow(1), slow(2), slow(60), slow(99)])
def test_the_last_rounds(home, last):
    play_rounds(resume(table="vegas"), 60)
    path = home / "history.jsonl"
    path.write_bytes(path.read_bytes()[:-40])
    entries = ledger.entries(profile(), saved().player.recent, last)
    assert [entry.n for entry in entries] == [*range(max(1, 61 - last), 61)]
    assert [line["n"] for _, line in history.newest_first(path)] == [*range(59, 0, -1)]


def test_the_bankroll_cannot_be_set_in_mid_round(game):
    with pytest.raises(Refusal, match="round is open"):
        writer.set_bankroll(profile(), 5)
    do(game, "surrender")  # it has not been unseated
    writer.set_bankroll(profile(), 50)
    assert resume().view().bankroll == 100_050
    assert [entry.type for entry in audit()] == ["round", "round", "set", "rebuy"]


def test_looking_does_not_unseat_a_game(game):
    for command in ("bank", "stats", "history", "scores", "bot", "--seed 1"):
        assert run(command).returncode == 0
    do(game, "stand")


def test_removing_the_save_starts_a_new_bankroll_and_keeps_the_history(game, home):
    (home / "save.json").unlink()
    assert resume().view().bankroll == 100_000
    assert [(entry.type, entry.bankroll_cents) for entry in audit()] == [
        ("round", 101_000),
        ("edit", 100_000),
    ]


def with_a_trophy(home):
    """Also a match that is open, a setting and some drills. Returns the save's content."""
    game = resume(table="ti85")
    with game.profile.changing():
        game.profile.player.tour.add(1, won=True, hinted=False, chips=150_000)
        game.profile.player.drills["ti85"] = Progress(reviewed=0, marks={"hard 16": "+"})
    game.profile.award("first-trophy")
    game.profile.change(speed="fast")
    game.match(2)
    return json.loads((home / "save.json").read_text())


@pytest.mark.parametrize("rounds", [0, 1])
def test_removing_the_save_resets_nothing_but_the_bankroll(home, rounds):
    stack("TS 9H QS 9D")
    play_rounds(resume(), rounds)
    was = with_a_trophy(home)
    (home / "save.json").unlink()
    assert [stop["open"] for stop in run_json("match")["stops"]][:3] == [True, True, False]
    assert "damaged" not in run("--plain").stdout
    for name in ("save.json", "backup.json"):
        now = json.loads((home / name).read_text())
        for part in ("tour", "settings", "drills", "table"):
            assert now[part] == was[part]
        assert now["story"]["feats"] == was["story"]["feats"]
        assert (now["bankroll_cents"], now["career"]["overall"]["rounds"]) == (100_000, rounds)
    audit()


def test_removing_the_history_too_resets_the_statistics_and_the_backup_all_else(home):
    play_rounds(resume(table="vegas"), 3)
    with_a_trophy(home)
    for name in ("save.json", "history.jsonl"):
        (home / name).unlink()
    assert (run_json("stats")["rounds"], run_json("bank")["bankroll_cents"]) == (0, 100_000)
    play_rounds(resume(), 1)
    assert (len(audit()), saved().player.tour.trophies) == (1, 1)
    for name in ("save.json", "history.jsonl", "backup.json"):
        (home / name).unlink()
    assert resume().profile.player == Player()


def test_removing_the_save_beside_a_damaged_backup_keeps_that_and_says_what_is_lost(game, home):
    (home / "save.json").unlink()
    (home / "backup.json").write_text("{")
    done = run("bank --json")
    assert json.loads(done.stdout)["bankroll_cents"] == 100_000
    assert "backup.json.damaged-1" in done.stderr and "Lost are the tour" in done.stderr
    assert (home / "backup.json.damaged-1").read_text() == "{"


def test_a_history_that_does_not_add_up_does_not_replace_the_career(home):
    stack("TS 9H QS 9D " * 3)
    do(resume(), *["bet 10", "stand"] * 3)
    path = home / "history.jsonl"
    last = json.loads(path.read_text().splitlines()[-1])
    path.write_text(json.dumps(last | {"bankroll_cents": 5}) + "\n")
    stats = run_json("stats")
    assert (stats["rounds"], stats["net_cents"], stats["adjustments_cents"]) == (3, 3000, 0)


def test_a_long_spell_of_unsaved_play_reaches_the_history_whole(monkeypatch):
    game = resume(table="vegas")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        play_rounds(game, 50)
    assert not game.profile.saving
    game.profile.save_again()
    assert len(profile().history.read_text().splitlines()) == len(audit()) == 50
