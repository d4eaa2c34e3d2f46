"""Writing a profile: its save, backup and history are kept in step through any crash."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import uniform

from termjack import signals
from termjack.errors import Displaced, Failure, Hangup, Refusal, explain
from termjack.profile.ledger import Entry, last_number
from termjack.profile.migrations import upgraded
from termjack.profile.recovery import catch_up_feats, read
from termjack.profile.save import Save
from termjack.store import history, saves, wakeup
from termjack.store.codec import encode
from termjack.store.files import make_folder
from termjack.store.paths import Profile
from termjack.store.write_guard import Taker, WriteGuard

_RECENT = 2  # entries that the save repeats, to mend the history's end from
_BACKLOG = 40  # entries that the save will carry while the history cannot be written


class ProfileWriter:
    """Takes a profile over from any other game, repairs it if need be, and writes it."""

    def __init__(
        self, profile: Profile, taker: Taker = "login", progress: history.Progress | None = None
    ) -> None:
        self.profile = profile
        self.notice = ""  # what the player should be told
        self._written = 0  # the last entry known to be in the history
        with suppress(OSError, ValueError):  # a newer game must not even be displaced
            upgraded(saves.read(profile.save))
        for tries_left in reversed(range(5)):
            self.guard = WriteGuard([profile.save, profile.backup], taker)
            try:
                self.took_over = bool(wakeup.wake_all(profile.name))  # and that game leaves at once
                self._open(progress)
                return
            except Displaced:  # two logins at once can displace each other
                if not tries_left:
                    raise
                time.sleep(uniform(0, 0.05))
            except (OSError, Refusal, KeyboardInterrupt, Hangup):
                self.guard.leave()
                raise

    def _open(self, progress: history.Progress | None) -> None:
        found = read(self.profile, progress)
        self.save = found.save
        catch_up_feats(self.profile, self.save.player, progress)
        if found.damaged:
            kept = {path: saves.set_aside(path).name for path in found.damaged if path.exists()}
            path, reason = next(iter(found.damaged.items()))
            what = "save" if path == self.profile.save else "save is missing, and its backup"
            fate = f" and is set aside as {kept[path]}" if path in kept else ""
            self.notice = f"The {what} was damaged ({reason}){fate}. {found.outcome}"
            self.write()
        self.guard.check()

    def write(self) -> None:
        """The save goes first, and carries the new entries until the history has them too."""
        recent = self.save.player.recent
        if len(recent) > _BACKLOG:
            self.guard.check()
            self._catch_up(recent[:-_RECENT])
            del recent[:-_RECENT]
        self.guard.replace(self.save.to_json().encode())
        if recent and recent[-1].n > self._written:
            with suppress(OSError):  # they are safe in the save
                self._catch_up(recent)
                self._written = recent[-1].n
                del recent[:-_RECENT]

    def write_file(self, path: Path, data: bytes) -> None:
        """Another of the profile's files."""
        self.guard.check()
        make_folder(path.parent)
        self.guard.replace(data, [path])

    def _catch_up(self, entries: list[Entry]) -> None:
        lines = [(entry.n, encode(entry)) for entry in entries]
        history.catch_up(self.profile.history, lines, lambda: last_number(self.profile))


def inspect(profile: Profile, progress: history.Progress | None = None) -> tuple[Save, str]:
    """A save to look at, and any notice. A running game is disturbed only for a repair."""
    found = read(profile, progress)
    if not found.damaged:
        return found.save, ""
    try:
        with signals.held():
            writer = ProfileWriter(profile, "repair", progress)
            writer.guard.leave()
    except OSError as error:
        trouble = f"The save is damaged, and cannot be repaired: {explain(error)}."
        return found.save, f"{trouble} {found.outcome}"
    return writer.save, writer.notice


def set_bankroll(
    profile: Profile,
    cents: int,
    progress: history.Progress | None = None,
    settle: Callable[[Save], None] = lambda save: None,
) -> tuple[Save, str]:
    """`settle` brings in any money from elsewhere, or refuses."""

    def check(save: Save) -> None:
        settle(save)
        if save.table.is_open:
            raise Refusal("a round is open; start termjack and finish it, then set the bankroll")

    check(read(profile, progress).save)  # first without displacing the game that is playing it
    try:
        with signals.held():
            writer = ProfileWriter(profile, "bank", progress)
            try:
                check(writer.save)
                writer.save.seat.bankroll = cents
                writer.save.account_for("set")
                writer.write()
            finally:
                writer.guard.leave()
    except OSError as error:
        raise Failure(cannot_save(error)) from None
    return writer.save, writer.notice


def cannot_save(error: OSError) -> str:
    return f"cannot save: {explain(error)}"
