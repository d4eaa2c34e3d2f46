"""The write fence on NFS, where a file that is still open cannot be removed."""

import errno
import os

import pytest

from termjack.errors import Displaced
from termjack.store.write_guard import WriteGuard


def take_over_in_mid_write(monkeypatch, old, take_over):
    """The old game is frozen with its file open, and wakes after the takeover."""

    def frozen(descriptor):
        def unlink(path, *, dir_fd=None, real=os.unlink):
            if os.path.samestat(os.stat(path, dir_fd=dir_fd), os.fstat(descriptor)):
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            real(path, dir_fd=dir_fd)

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", lambda _: None)
            patch.setattr(os, "unlink", unlink)
            take_over()

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", frozen)
        old.replace(b"old")


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize(("taker", "cause"), [("login", "newer login"), ("bank", "bank --set")])
def test_a_game_frozen_with_a_file_open_is_displaced(home, monkeypatch, taker, cause, linked):
    save, real = home / "save.json", home.parent / "real.json"
    if linked:
        real.touch()
        save.symlink_to(real)
    before = set(home.parent.rglob("*")) | {save}

    def take_over():
        (new := WriteGuard([save], taker)).replace(b"new")
        new.leave()
        # A released game empties every folder of this name, and gives up if it cannot.
        assert not list(home.parent.glob("**/*.seat-*/*"))

    with pytest.raises(Displaced, match=cause):
        take_over_in_mid_write(monkeypatch, WriteGuard([save]), take_over)
    assert save.read_bytes() == b"new"
    WriteGuard([save]).leave()
    assert set(home.parent.rglob("*")) == before


def test_a_takeover_from_another_machine_is_no_disk_fault(home, monkeypatch):
    def stale(_):
        WriteGuard([home / "save.json"])
        raise OSError(errno.ESTALE, os.strerror(errno.ESTALE))

    monkeypatch.setattr(os, "fsync", stale)
    with pytest.raises(Displaced):
        WriteGuard([home / "save.json"]).replace(b"old")
