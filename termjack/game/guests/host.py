"""What the host can do about guests: list, ban and remove them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from termjack.errors import Refusal, quote
from termjack.game.friends import storage as matches
from termjack.game.shared import storage
from termjack.game.shared.room import Room
from termjack.profile import guest_list
from termjack.profile.guest_list import GuestList, Member
from termjack.store import wakeup
from termjack.store.files import behind_link
from termjack.store.paths import named_exactly, profile
from termjack.store.write_guard import Taker, WriteGuard, take_away

_NOBODY = "(removed)"  # no profile can have this name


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
