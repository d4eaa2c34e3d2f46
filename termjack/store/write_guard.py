"""The right to write a profile's save, which the game that started last always holds.

A lock would leave a new login waiting on a frozen game. So each game writes its files inside a
folder of its own, and renames them into place. A newcomer takes every other such folder away.
From that instant the old game's writes and renames fail, wherever it was stopped.
"""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from termjack.errors import Displaced
from termjack.store.files import behind_link, make_folder, private, sync, sync_folder

Taker = Literal["login", "drill", "bank", "repair", "ban", "remove", "rename", "revoke"]

_PREFIX = ".seat-"  # every release must use this name, to displace the others
_TRASH = ".termjack-trash-"  # not _PREFIX: older releases insist on emptying those


class WriteGuard:
    """One game's private folder, through which it writes some files until it is displaced."""

    def __init__(self, targets: Sequence[Path], taker: Taker = "login") -> None:
        """Take the right to write these files, which are in one folder."""
        self._targets, self._token = targets, os.urandom(8).hex()
        self._path = targets[0].parent / f"{_PREFIX}{self._token}"
        self._linked_folders: dict[Path, Path] = {}
        make_folder(self._path, temporary=True)
        try:
            self._displace_others(taker)
            for target in targets:
                self._staging_for(target)
        except OSError:
            self.leave()
            raise

    @property
    def holds(self) -> bool:
        return os.path.isdir(self._path)

    def check(self) -> None:
        """Raise Displaced if another game has taken over. Removing the files is no takeover."""
        if self.holds:
            return
        others = [path.name for path in self._path.parent.glob(f"{_PREFIX}*")]
        for name in others:
            if name.startswith(self._path.name):
                raise Displaced(name.rpartition(".")[2])
        if others or os.path.lexists(self._targets[0]):
            raise Displaced

    def replace(self, data: bytes, targets: Sequence[Path] = ()) -> None:
        """Give these files, or else the usual ones, this content. On a full disk none changes."""
        try:
            moves = [self._staging_for(target) for target in targets or self._targets]
            for staged, _ in moves:
                with open(staged, "wb", opener=private) as file:
                    file.write(data)
                    file.flush()
                    sync(file.fileno())
            for staged, real in moves:
                os.replace(staged, real)
            for folder in {real.parent for _, real in moves}:
                sync_folder(folder)
        except OSError:  # a lost folder is missing or, on NFS, stale
            self.check()
            if not self.holds:
                raise OSError(0, "its folder was removed; trying again makes a new one") from None
            raise

    def leave(self) -> None:
        notes = self._path.parent.glob(f"{self._path.name}.*")
        with suppress(OSError):
            for folder in (*self._linked_folders.values(), *notes, self._path):
                shutil.rmtree(folder, ignore_errors=True)

    def _displace_others(self, taker: Taker) -> None:
        """Unless this is a login, leave each an empty folder whose name says what took over."""
        others = set(self._path.parent.glob(f"{_PREFIX}*")) - {self._path}
        if taker != "login":
            others = {other for other in others if not other.suffix}  # earlier notes stay
            for other in others:
                make_folder(other.with_suffix(f".{taker}"), temporary=True)
        take_away(others, self._path.parent)

    def _staging_for(self, target: Path) -> tuple[Path, Path]:
        """Where to write a target, and the file to rename that to.

        A rename cannot cross file systems, so a linked file has a folder of its own beside it.
        """
        real = behind_link(target)
        if real == target:
            return self._path / target.name, target
        if real not in self._linked_folders:
            os.stat(self._path)  # fails once displaced, so that we cannot displace the newer game
            prefix = f".{real.name}{_PREFIX}"
            others = [path for path in real.parent.iterdir() if path.name.startswith(prefix)]
            take_away(others, real.parent)
            make_folder(folder := real.with_name(prefix + self._token), temporary=True)
            self._linked_folders[real] = folder
        return self._linked_folders[real] / target.name, real


def take_away(folders: Iterable[Path], parent: Path) -> None:
    """The renaming is what stops a game, since NFS cannot remove a file that it still has open.

    Whatever cannot be removed now is left for the next game.
    """
    for folder in folders:
        with suppress(FileNotFoundError):
            folder.rename(parent / f"{_TRASH}{os.urandom(8).hex()}")
    for trash in parent.glob(f"{_TRASH}*"):
        shutil.rmtree(trash, ignore_errors=True)
