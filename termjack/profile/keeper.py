"""Keeping a profile's save, backup and history in step, through any crash or damage."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import uniform
from typing import NamedTuple

from termjack.engine.money import BUY_IN
from termjack.engine.table import Table
from termjack.errors import Failure, Refusal, printable
from termjack.profile.career import Career
from termjack.profile.ledger import Entry, entries_of
from termjack.profile.migrations import upgraded
from termjack.profile.save import Player, Save
from termjack.store import history, saves
from termjack.store.codec import encode
from termjack.store.fence import Displaced, Fence
from termjack.store.paths import Profile
from termjack.store.tables import load_table

_RECENT = 2  # entries that the save repeats, to mend the history's end from
_BACKLOG = 40  # entries that the save will carry while the history cannot be written


class Found(NamedTuple):
    save: Save
    damaged: dict[Path, str]  # with the reason
    restored: bool  # from the save or its backup, rather than made anew


def fresh_seed() -> str:
    return os.urandom(32).hex()


def read(profile: Profile) -> Found:
    """The profile as it stands, or as it would after repair. Nothing on disk changes."""
    last = next(newest_entries(profile), None)  # first, so that a running game cannot outrun us
    save, damaged = None, {}
    for path in (profile.save, profile.backup):
        try:
            save = Save.from_json(saves.read(path))
            break
        except (FileNotFoundError, NotADirectoryError):
            break  # removing the save starts a new bankroll
        except ValueError as error:
            damaged[path] = printable(str(error))[:80]
    restored = save is not None
    if save is None:
        bankroll = max(last.bankroll_cents, 0) if damaged and last else BUY_IN
        save = Save(Table.fresh(load_table(), bankroll, fresh_seed()), Player())
    if last and last.n >= save.player.career.entries:
        _reconcile(profile, save.player, last)
    save.account_for("edit")
    return Found(save, damaged, restored)


def _reconcile(profile: Profile, player: Player, last: Entry) -> None:
    """Bring the statistics into line with the history, if they are older or were edited."""

    def read_on(career: Career) -> bool:
        if last.n > career.entries:
            player.recent = []
            for entry in entries_of(history.oldest_first(profile.history)):
                if entry.n > career.entries:
                    career.add(entry)
        return career.balance == last.bankroll_cents

    # A history with parts missing cannot say better than the save does.
    if not read_on(player.career) and read_on(afresh := Career()):
        player.career = afresh


def _last_number(profile: Profile) -> int:
    return next((entry.n for entry in newest_entries(profile)), 0)


def newest_entries(profile: Profile) -> Iterator[Entry]:
    return entries_of(line for _, line in history.newest_first(profile.history))


def entries(profile: Profile, save: Save, last: int | None = None) -> Iterator[Entry]:
    """The history in order and in flat memory, from its `last` so many rounds."""
    number = _last_number(profile)
    pending = [entry for entry in save.player.recent if entry.n > number]
    offset, wanted = 0, last
    if wanted is not None:
        while pending and sum(entry.type == "round" for entry in pending) > wanted:
            del pending[0]
        wanted -= sum(entry.type == "round" for entry in pending)
        lines = history.newest_first(profile.history)
        starts = (
            start for start, line in lines if any(e.type == "round" for e in entries_of([line]))
        )
        offset = next(islice(starts, max(wanted - 1, 0), None), 0)
    if wanted != 0:
        written = entries_of(history.oldest_first(profile.history, offset))
        yield from (entry for entry in written if not pending or entry.n < pending[0].n)
    yield from pending


class Keeper:
    """Takes a profile over from any other game, repairs it if need be, and writes it."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.notice = ""  # what the player should be told
        self._written = 0  # the last entry known to be in the history
        with suppress(OSError, ValueError):  # a newer game must not even be displaced
            upgraded(saves.read(profile.save))
        for tries_left in reversed(range(5)):
            self.fence = Fence(profile.folder)
            try:
                self._open()
                return
            except Displaced:  # two logins at once can displace each other
                if not tries_left:
                    raise
                time.sleep(uniform(0, 0.05))
            except (OSError, Refusal):
                self.fence.leave()
                raise

    def _open(self) -> None:
        self.save, damaged, restored = read(self.profile)
        if damaged:
            kept = [saves.set_aside(path).name for path in damaged]
            cure = "The backup has taken its place."
            if not restored:
                cure = "There was no good backup, so the bankroll is the last one on record."
            cause = damaged[self.profile.save]
            self.notice = f"The save was damaged ({cause}) and is set aside as {kept[0]}. {cure}"
            self.write()
        self.fence.check()

    def write(self) -> None:
        """The save goes first, and carries the new entries until the history has them too."""
        profile, recent = self.profile, self.save.player.recent
        if len(recent) > _BACKLOG:
            self._catch_up(recent[:-_RECENT])
        self.fence.replace([profile.save, profile.backup], self.save.to_json().encode())
        if recent and recent[-1].n > self._written:
            with suppress(OSError):  # they are safe in the save
                self._catch_up(recent)
                self._written = recent[-1].n
                del recent[:-_RECENT]

    def _catch_up(self, entries: list[Entry]) -> None:
        lines = [(entry.n, encode(entry)) for entry in entries]
        history.catch_up(self.profile.history, lines, lambda: _last_number(self.profile))


def inspect(profile: Profile) -> tuple[Save, str]:
    """A save to look at, and any notice. A running game is disturbed only for a repair."""
    found = read(profile)
    if not found.damaged:
        return found.save, ""
    try:
        keeper = Keeper(profile)
    except OSError as error:
        return found.save, f"The save is damaged, and cannot be repaired: {error.strerror}."
    keeper.fence.leave()
    return keeper.save, keeper.notice


def set_bankroll(profile: Profile, cents: int) -> tuple[Save, str]:
    def check(save: Save) -> None:
        if save.table.round.phase != "bet":
            raise Refusal("a round is open; start termjack and finish it, then set the bankroll")

    check(read(profile).save)  # first without displacing the game that is playing it
    try:
        keeper = Keeper(profile)
        try:
            check(keeper.save)
            keeper.save.table.bankroll = cents
            keeper.save.account_for("set")
            keeper.write()
        finally:
            keeper.fence.leave()
    except OSError as error:
        raise Failure(cannot_save(error)) from None
    return keeper.save, keeper.notice


def cannot_save(error: OSError) -> str:
    return (
        f"cannot save ({(error.strerror or 'disk error').lower()}); the last save is intact, "
        "so free some space or set TERMJACK_HOME to a folder that you can write"
    )
