"""What the host can do about guests: list, ban and remove them."""

import os
import pwd
import subprocess
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from termjack.errors import Failure, Refusal, quote
from termjack.game.friends import storage as matches
from termjack.game.guests import limits
from termjack.game.shared import storage
from termjack.game.shared.room import Room
from termjack.profile import guest_list
from termjack.profile.guest_list import GuestList, Member
from termjack.store import wakeup
from termjack.store.files import behind_link
from termjack.store.paths import home, named_exactly, profile
from termjack.store.shared_file import GUESTS
from termjack.store.write_guard import Taker, WriteGuard, take_away

_NOBODY = "(removed)"  # no profile can have this name


def check_readable() -> None:
    """Root can read anything, so it tries a login's files as the account that owns the home."""
    if os.geteuid() != 0 or not home().exists() or not (owner := home().stat().st_uid):
        return
    account, groups = str(owner), [home().stat().st_gid]
    with suppress(KeyError):
        entry = pwd.getpwuid(owner)
        account, groups = entry.pw_name, os.getgrouplist(entry.pw_name, entry.pw_gid)
    for file in (limits.FILE, GUESTS.place):
        tried = subprocess.run(
            ["test", "-r", file], cwd=home(), user=owner, group=groups[0], extra_groups=groups
        )
        if tried.returncode and (path := home() / file).exists():
            raise Failure(
                f"the game's account cannot read {file}, so no guest gets in; "
                f"run chown {account} {path}"
            )


def last_seen(member: Member) -> str:
    """By the save's time, so that a login need not write the list."""
    moment = member.named_at
    with suppress(OSError):
        moment = max(moment, named_exactly(member.profile).save.stat().st_mtime)
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def ban(name: str) -> str:
    """Each of these returns the name as the guest wrote it."""

    def mark(member: Member) -> None:
        member.banned, member.code = True, ""

    _end_game(name := _change(name, mark), "ban")
    _free_seat(name, forget=False)
    return name


def unban(name: str) -> str:
    def clear(member: Member) -> None:
        member.banned = False

    return _change(name, clear)


def remove(name: str) -> str:
    """The name is freed last, so that a removal that was cut short can be run again."""

    def lock_out(member: Member) -> None:
        member.keys, member.code = [], ""

    def drop(guests: GuestList) -> None:
        guests.members = [member for member in guests.members if member.profile != name]

    _end_game(name := _change(name, lock_out), "remove")
    _free_seat(name, forget=True)
    matches.forget(name, _NOBODY)
    if (folder := named_exactly(profile(name).name).folder).exists():
        take_away([folder], behind_link(folder.parent))  # which root may not follow anywhere
    guest_list.transact(drop)
    return name


def _change(name: str, change: Callable[[Member], None]) -> str:
    def apply(guests: GuestList) -> str:
        if not (member := guests.named(name)):
            raise Refusal(f"there is no guest {quote(name)}; termjack guests lists them")
        change(member)
        return member.profile

    apply(guest_list.look())  # so that a mistake makes no files, perhaps in the wrong home
    return guest_list.transact(apply)


def _end_game(name: str, taker: Taker) -> None:
    files = profile(name)
    if files.folder.exists():
        WriteGuard([files.save], taker).leave()
    wakeup.wake_all(files.name)


def _free_seat(name: str, forget: bool) -> None:
    """An open hand is stood. With `forget`, whatever it pays goes to nobody."""

    def get_up(room: Room, now: float) -> None:
        if guest := room.find(name):
            room.depart(guest, for_good=True)
            guest.timed_out = guest.lapsed = True
            guest.profile = _NOBODY if forget else name
        for guest in room.guests:
            if guest.profile == _NOBODY:
                guest.results = []

    if (room := storage.look()) and room.find(name):
        storage.transact(get_up, check=lambda: None)
