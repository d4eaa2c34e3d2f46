"""Links, owners, and the true cause of trouble."""

import errno
import json
import os
import resource
import shutil
import tempfile
from pathlib import Path

import pytest

from termjack.errors import Displaced
from termjack.store.paths import profile
from tests.support.drivers import run, run_json
from tests.support.setups import audit, do, play_rounds, resume, stack

GUEST = 54321
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="it needs root")


@pytest.fixture(params=["beside", "on another file system"])
def elsewhere(request, tmp_path):
    other = request.param != "beside" and os.path.isdir("/dev/shm")
    with tempfile.TemporaryDirectory(dir="/dev/shm" if other else tmp_path) as folder:
        yield Path(folder) / "kept.json"


def link_save(home, target):
    run("bank --set 5000")
    shutil.move(home / "save.json", target)
    (home / "save.json").symlink_to(target)


def test_a_linked_save_stays_a_link(home, elsewhere):
    link_save(home, elsewhere)
    run("bank --set 77")
    assert (home / "save.json").is_symlink()
    assert json.loads(elsewhere.read_text())["bankroll_cents"] == 7700
    assert os.listdir(elsewhere.parent) == [elsewhere.name]


def test_a_linked_save_is_fenced_too(home, elsewhere):
    link_save(home, elsewhere)
    stack("TS 9H QS 9D")
    old, _ = resume(), resume()
    with pytest.raises(Displaced):
        do(old, "bet 10")
    assert json.loads(elsewhere.read_text())["bankroll_cents"] == 500_000


def test_a_dangling_link_gets_its_file_back_from_the_backup(home, elsewhere):
    link_save(home, elsewhere)
    elsewhere.unlink()
    said = run("--plain").stdout
    assert "links to a file that is missing" in said
    assert said.endswith("Bankroll $5,000.\n")
    assert json.loads(elsewhere.read_text())["bankroll_cents"] == 500_000


def test_a_link_into_a_missing_folder_changes_nothing(home, tmp_path):
    link_save(home, target := tmp_path / "kept.json")
    (home / "save.json").unlink()
    (home / "save.json").symlink_to(tmp_path / "unmounted/kept.json")
    assert run_json("bank")["bankroll_cents"] == 500_000
    done = run("--plain", "no\n")
    assert (done.returncode, "folder that is missing" in done.stderr) == (1, True)
    assert (home / "backup.json").read_bytes() == target.read_bytes()
    assert (home / "save.json").is_symlink()


def test_a_damaged_save_behind_a_link_is_kept(home, elsewhere):
    link_save(home, elsewhere)
    elsewhere.write_text("{")
    assert run_json("bank")["bankroll_cents"] == 500_000
    assert elsewhere.with_name("kept.json.damaged-1").read_text() == "{"


@as_root
def test_what_root_makes_in_a_guests_home_is_the_guests(home):
    (home / "cache").unlink()
    os.chown(home, GUEST, GUEST)
    for command in ("bank --set 5", "bank --set 5 --profile other", "edge --table ti85"):
        assert run(command).returncode == 0
    assert {(path.stat().st_uid, path.stat().st_gid) for path in home.rglob("*")} == {
        (GUEST, GUEST)
    }


@as_root
def test_root_does_not_write_through_a_guests_link_to_elsewhere(home, tmp_path):
    link_save(home, target := tmp_path / "roots.json")
    os.chown(home / "save.json", GUEST, GUEST, follow_symlinks=False)
    before = target.read_bytes()
    assert "another owner" in run("bank --set 1").stderr
    assert target.read_bytes() == before


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        (["--plain"], "newer login"),
        (["bank --set 5"], "bank --set has changed"),
        (["bank --set 5", "bank --set 6"], "bank --set has changed"),
        (["drill count --plain --pace 0.001"], "a drill has taken"),
    ],
)
def test_a_displaced_game_names_what_displaced_it(home, commands, cause):
    game = resume(table="vegas")
    for command in commands:
        run(command)
    with pytest.raises(Displaced, match=cause):
        do(game, "bet 10")
    game.end()
    assert not list(home.glob(".seat-*"))


@pytest.mark.parametrize("made_again", [False, True])
def test_a_removed_home_is_no_login_and_the_game_can_save_anew(home, made_again):
    stack("AS 9H KS 9D")
    game = resume()
    shutil.rmtree(home)
    if made_again:
        home.mkdir()
    game.profile.check_not_displaced()
    do(game, "bet 10")
    assert "folder was removed" in game.profile.trouble
    game.profile.save_again()
    assert [entry.bankroll_cents for entry in audit()] == [101_500]


def test_too_many_open_files_is_not_blamed_on_permissions(start):
    game = start(before=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (5, 5)))
    game.see("too many open files", "ulimit -n")
    assert "permissions" not in game.text


def no_space(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("call", ["fsync", "mkdir"])
@pytest.mark.parametrize("rounds", [1, 250])
def test_once_there_is_room_all_that_was_played_unsaved_is_saved(monkeypatch, call, rounds):
    play_rounds(resume(table="vegas"), 2)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, no_space)
        game = resume()
        game.profile.save_again()
        assert "free some space" in game.profile.trouble
        game.profile.play_unsaved()
        play_rounds(game, rounds)
    game.profile.save_again()
    play_rounds(game, 1)
    assert len(audit()) == len(profile().history.read_text().splitlines()) == rounds + 3


@pytest.mark.parametrize("call", ["fsync", "mkdir"])
def test_saving_again_never_overwrites_another_login(monkeypatch, call):
    play_rounds(resume(table="vegas"), 2)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, no_space)
        play_rounds(unsaved := resume(), 50)
    play_rounds(resume(), 1)
    with pytest.raises(Displaced):
        unsaved.profile.save_again()
    assert len(audit()) == 3
