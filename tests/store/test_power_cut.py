"""Whatever has been shown is on the disk: a file's content, and every name that leads to it."""

import errno
import fcntl
import os
import stat
from unittest.mock import Mock

import pytest

from termjack.engine.moves import Bet
from termjack.store.paths import profile
from tests.support.company import join
from tests.support.dailies import open_daily, play_hands, timid
from tests.support.setups import audit, do, play_rounds, resume, stack

FULL_SYNC = 51  # as on macOS


class Disk:
    """Keeps only what was synced."""

    def __init__(self, root):
        self._root, self._kept = root, {}
        for path in (root, *root.rglob("*")):
            self._keep(path)

    def _keep(self, path):
        if path.is_dir():
            self._kept[path.stat().st_ino] = {p.name: p.lstat().st_ino for p in path.iterdir()}
        elif path.is_file():
            self._kept[path.stat().st_ino] = path.read_bytes()

    def sync(self, descriptor):
        inode = os.fstat(descriptor).st_ino
        for path in (self._root, *self._root.rglob("*")):
            if path.lstat().st_ino == inode:
                self._keep(path)

    def has(self, path):
        """Whether a power cut would leave this file as it is now."""
        kept = self._kept[self._root.stat().st_ino]
        for name in path.resolve().relative_to(self._root.resolve()).parts:
            kept = self._kept.get(kept.get(name), {})
        return kept == path.read_bytes()


@pytest.fixture(params=["fsync", "F_FULLFSYNC"])
def disk(request, home, monkeypatch, no_coach):
    disk = Disk(home.parent)
    if request.param == "fsync":
        monkeypatch.setattr(os, "fsync", disk.sync)
    else:
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
        monkeypatch.setattr(
            fcntl, "fcntl", lambda fd, command: command == FULL_SYNC and disk.sync(fd)
        )
    return disk


def test_a_new_profiles_first_round(disk):
    stack("TS 9H QS 9D", name="ann")
    game, files = resume("ann"), profile("ann")
    do(game, "bet 10")
    assert disk.has(files.save) and disk.has(files.backup)
    do(game, "stand")
    assert disk.has(files.save) and disk.has(files.history)


def test_a_save_that_is_a_link(disk, home):
    (home / "save.json").symlink_to(home.parent / "linked.json")
    resume(table="vegas")
    assert disk.has(home.parent / "linked.json")


def test_a_move_in_the_daily(disk, home, clock):
    play_hands(open_daily(), timid, until=1)
    assert disk.has(home / "daily/2026-12.json")


def test_a_bet_at_the_shared_table(disk, home):
    join("north").do(Bet(10_00))
    assert disk.has(home / "shared/table.json")


@pytest.mark.parametrize(("error", "saves"), [(errno.EINVAL, True), (errno.EIO, False)])
def test_a_file_system_that_cannot_sync_a_folder_is_no_fault_but_a_failed_sync_is(
    monkeypatch, error, saves
):
    def files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(error, os.strerror(error))

    monkeypatch.setattr(os, "fsync", files_only)
    assert resume(table="vegas").profile.saving == saves


def test_a_mac_saves_to_a_share_that_has_no_full_sync(monkeypatch):
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", Mock(side_effect=OSError(errno.ENOTSUP, "Unsupported")))
    play_rounds(resume(table="vegas"), 2)
    assert len(audit()) == 2
