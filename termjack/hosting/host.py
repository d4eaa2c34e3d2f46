"""What the host can do about guests: list, ban, rename, remove and restore them, and mind keys."""

import os
import pwd
import subprocess
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from termjack.errors import Failure, Refusal, quote
from termjack.hosting import limits, names, pairing
from termjack.modes.friends import storage as matches
from termjack.modes.shared import storage
from termjack.modes.shared.room import Room
from termjack.profile import friends, guest_list
from termjack.profile.guest_list import Guest, GuestList
from termjack.store import saves, wakeup
from termjack.store.codec import build, encode
from termjack.store.files import behind_link, sync_folder
from termjack.store.paths import Profile, home, named_exactly, profile
from termjack.store.shared_file import GUESTS
from termjack.store.write_guard import Taker, WriteGuard

_NOBODY = "(removed)"  # no profile can have this name
_REMOVED = ".removed-"  # nor a name with this in it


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


def last_seen(guest: Guest) -> float:
    """By the save's time, so that a login need not write the list."""
    moment = guest.named_at
    with suppress(OSError):
        moment = max(moment, named_exactly(guest.profile).save.stat().st_mtime)
    return moment


def ban(name: str) -> str:
    """Each of these returns the name as the guest wrote it."""

    def mark(guest: Guest) -> None:
        guest.banned, guest.code = True, ""

    _end_game(name := _change(name, mark), "ban")
    _free_seat(name, forget=False)
    return name


def unban(name: str) -> str:
    def clear(guest: Guest) -> None:
        guest.banned = False

    return _change(name, clear)


def remove(name: str) -> tuple[str, Path]:
    """Also returns where the profile now is.

    The name is freed last, so that a removal that was cut short can be run again.
    """

    def lock_out(guest: Guest) -> None:
        guest.keys, guest.code = [], ""

    def drop(guests: GuestList) -> None:
        guests.members = [guest for guest in guests.members if guest.profile != name]

    _check_not_removed(name)
    guest = _named(guest_list.look(), name)
    _check_finished(guest, doing="remove")
    if not (kept := _being_removed(guest)):
        _keep_entry(guest)
    _end_game(name := _change(name, lock_out), "remove")
    _free_seat(name, forget=True)
    matches.forget(name, _NOBODY)
    folder = profile(name).folder
    place = kept if kept and kept != folder else _move_aside(folder)
    guest_list.transact(drop)
    return name, place


def rename(old: str, new: str) -> str:
    """Returns the old name. The guest is kept out until it is done, so it can be run again."""

    def begin(guests: GuestList) -> str:
        guest = _named(guests, old)
        _check_finished(guest, doing="rename" if guest.new_name == new else "")
        names.check_new_name(new, guest, guests)
        guest.new_name = new
        return guest.profile

    def finish(guests: GuestList) -> None:
        guest = _named(guests, old)
        guest.old_names = sorted({*guest.old_names, guest.profile})
        guest.profile, guest.new_name = new, ""

    def at_the_table(room: Room, now: float) -> None:
        if player := room.find(old):
            room.depart(player, for_good=False)
            player.profile = new
        room.feed = [replace(each, name=new) if each.name == old else each for each in room.feed]

    friends.check_rivals_writable(begin(guest_list.look()))  # a mistake must lock nobody out
    _end_game(old := guest_list.transact(begin), "rename")
    if storage.look():
        storage.transact(at_the_table, check=lambda: None)
    if (folder := named_exactly(profile(old).name).folder).exists():
        behind_link(folder.parent)  # which root may not follow anywhere
        folder.rename(named_exactly(new).folder)
        sync_folder(folder.parent)
    matches.rename(old, new)
    guest_list.transact(finish)
    return old


def revoke(key: str) -> Guest:
    """Any code goes too, since whoever has the key may have made one."""

    def take(guests: GuestList) -> Guest:
        if not (guest := guests.with_key(key)):
            raise Refusal("no guest has that key; termjack guests lists them")
        guest.drop_key(key)
        guests.revoked.append(key)
        guest.code = ""
        return guest

    take(guest_list.look())
    _end_game((guest := guest_list.transact(take)).profile, "revoke")
    return guest


def code(name: str) -> str:
    """For a guest who has lost every key."""
    _check_finished(_named(guest_list.look(), name))
    return pairing.code_for(lambda guests: _named(guests, name))


def restore(name: str) -> str:
    """Undo a removal, given the guest's name or their folder's.

    The guest is kept out until it is done, so it can be run again.
    """

    def finish(guests: GuestList) -> None:
        _named(guests, guest.profile).restoring = ""

    guest = _being_restored(name) or _begin_restoring(name)
    files = named_exactly(guest.profile)
    if (removed := files.folder.with_name(guest.restoring)).exists():
        behind_link(removed.parent)  # which root may not follow anywhere
        removed.rename(files.folder)
        sync_folder(removed.parent)
    files.guest.unlink(missing_ok=True)
    guest_list.transact(finish)
    return guest.profile


def _being_restored(name: str) -> Guest | None:
    wanted = Path(name).name.lower()
    begun = (guest for guest in guest_list.look().members if guest.restoring)
    return next((g for g in begun if wanted in (g.profile.lower(), g.restoring.lower())), None)


def _begin_restoring(name: str) -> Guest:
    """Put the guest back in the list, so that nobody else can take the name."""
    if (listed := guest_list.look().named(Path(name).stem)) and _being_removed(listed):
        remove(listed.profile)
    removed = _removed(name)
    if not (guest := _entry(removed)):
        raise Refusal(f"{removed.guest} is damaged; mend it, and try again")
    guest.profile, guest.code, guest.restoring = removed.name, "", removed.folder.name

    def add(guests: GuestList) -> None:
        if other := guests.named(guest.profile):
            raise Refusal(f"another guest is now called {other.profile}; remove them first")
        if (files := profile(guest.profile)).folder.exists():
            raise Refusal(f"another profile is now called {files.name}; move {files.folder} away")
        guest.keys = [key for key in guest.keys if key not in guests.revoked]
        for other in filter(None, map(guests.with_key, guest.keys)):
            raise Refusal(f"that guest's key now plays as {other.profile}; remove them first")
        guests.members.append(guest)

    behind_link(removed.folder.parent)  # which root may not follow anywhere
    guest_list.transact(add)
    return guest


def _entry(files: Profile) -> Guest | None:
    with suppress(FileNotFoundError, ValueError):
        return build(Guest, saves.read(files.guest))
    return None


def _being_removed(guest: Guest) -> Path | None:
    """Where the profile is, if the guest's removal was cut short."""
    if guest.keys or guest.restoring:
        return None
    if (files := profile(guest.profile)).guest.exists():
        return files.folder
    for files in _removed_as(guest.profile):
        if (entry := _entry(files)) and entry.named_at == guest.named_at:  # not an earlier owner
            return files.folder
    return None


def _check_finished(guest: Guest, doing: str = "") -> None:
    """One repair that was cut short must end before another begins."""
    name = guest.profile
    if guest.new_name and doing != "rename":
        raise Refusal(f"first finish renaming {name} to {guest.new_name}; run it again")
    if guest.restoring:
        raise Refusal(f"first finish restoring {name}; run termjack guests --restore {name}")
    if doing != "remove" and _being_removed(guest):
        raise Refusal(f"first finish removing {name}; run termjack guests --remove {name}")


def _check_not_removed(name: str) -> None:
    if not guest_list.look().named(name) and (found := _removed_as(name)):
        undo = f"to undo that, run termjack guests --restore {found[0].name}"
        raise Refusal(f"{found[0].name} is removed already; {undo}")


def _keep_entry(guest: Guest) -> None:
    files = profile(guest.profile)
    guard = WriteGuard([files.guest], "remove")
    try:
        guard.replace(encode(guest).encode() + b"\n")
    finally:
        guard.leave()


def _move_aside(folder: Path) -> Path:
    behind_link(folder.parent)  # which root may not follow anywhere
    places = (folder.with_name(f"{folder.name}{_REMOVED}{number}") for number in count(1))
    place = folder.rename(next(place for place in places if not os.path.lexists(place)))
    sync_folder(folder.parent)
    return place


def _removed_as(name: str) -> list[Profile]:
    folders = sorted((home() / "profiles").glob(f"*{_REMOVED}*"))
    wanted = Path(name).name.lower()
    named = (Profile(f.stem, f) for f in folders if wanted in (f.stem.lower(), f.name.lower()))
    return [files for files in named if files.guest.exists()]


def _removed(name: str) -> Profile:
    if not (found := _removed_as(name)):
        raise Refusal(f"there is no removed guest {quote(name)}; look in {home() / 'profiles'}")
    if len(found) > 1:
        choices = " or ".join(files.folder.name for files in found)
        raise Refusal(f"{quote(name)} was removed more than once; choose {choices}")
    return found[0]


def _named(guests: GuestList, name: str) -> Guest:
    if not (guest := guests.named(name)):
        raise Refusal(f"there is no guest {quote(name)}; termjack guests lists them")
    return guest


def _change(name: str, change: Callable[[Guest], None]) -> str:
    def apply(guests: GuestList) -> str:
        change(guest := _named(guests, name))
        return guest.profile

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
