"""The guests command, for the host."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from termjack import signals
from termjack.cli.output import report, warn, width
from termjack.errors import Refusal
from termjack.hosting import host, key_use
from termjack.hosting.invitation import invitation
from termjack.hosting.limits import host_limits
from termjack.hosting.pairing import MINUTES
from termjack.profile import guest_list
from termjack.profile.guest_list import Guest
from termjack.profile.ledger import timestamp
from termjack.store.paths import home
from termjack.text.layout import fold, grid, plural

_ACTIONS = ("ban", "unban", "remove", "restore", "rename", "revoke", "code")


def _line_to_send(user: str) -> list[str]:
    """Only a home that termjack host has served has such a line."""
    return [f"They connect with: {kept.line(user)}"] if (kept := invitation()) else []


@signals.held()
def _act(action: str, name: Any) -> list[str]:
    if action == "ban":
        return [f"{host.ban(name)} is banned."]
    if action == "unban":
        return [f"{host.unban(name)} may play again."]
    if action == "restore":
        return [f"{host.restore(name)} is restored."]
    if action == "rename":
        return [f"{host.rename(*name)} is now {name[1]}.", *_line_to_send(name[1])]
    if action == "code":
        code = f"The code is {host.code(name)}. A new key can type it for {MINUTES} minutes."
        return [code, *_line_to_send(name)]
    if action == "revoke":
        guest = host.revoke(name)
        way_back = [f"To let them in again: termjack guests --code {guest.profile}"]
        left = f"{guest.profile} has {plural(len(guest.keys), 'key')} left."
        return [f"The key is revoked, and {left}", *([] if guest.keys else way_back)]
    name, place = host.remove(name)
    return [
        f"{name} is removed, and the name is free.",
        f"The profile is now {place}",
        f"To undo: termjack guests --restore {place.name}",
    ]


def _utc(moment: float | None) -> str | None:
    return None if moment is None else timestamp(moment)


def _key_times(guest: Guest) -> list[dict[str, str | None]]:
    return [
        {
            "key": key,
            "added": _utc(guest.added_at.get(key)),
            "last_used": _utc(key_use.last_used(guest, key)),
        }
        for key in guest.keys
    ]


def _about_keys(guest: Guest) -> list[str]:
    """A fingerprint is never folded, since it is there to be copied."""
    lines = ["", f"{guest.profile}'s keys:"] if guest.keys else []
    for each in _key_times(guest):
        added, used = (each[name] or "at an unknown time" for name in ("added", "last_used"))
        times = f"added {added}, last used {used}"
        lines += [f"  {each['key']}", *(f"    {line}" for line in fold(times, width() - 4))]
    return lines


def guests(options: Namespace) -> None:
    asked = [action for action in _ACTIONS if getattr(options, action) is not None]
    if len(asked) > 1:
        raise Refusal(f"--{asked[0]} and --{asked[1]} cannot go together; choose one")
    said: list[str] = []
    reserved: Sequence[str] = ()
    if asked:
        said = _act(asked[0], getattr(options, asked[0]))
        if options.json and (options.remove or options.code):  # the list has no place for these
            warn(" ".join(said[:2]))
    else:  # the host should hear of a wrong file before the guests do
        host.check_readable()
        reserved = host_limits().reserved
    members = sorted(guest_list.look().members, key=lambda guest: guest.profile.lower())
    seen = [(guest, _utc(host.last_seen(guest)) or "") for guest in members]
    data = [
        {
            "profile": m.profile,
            "keys": m.keys,
            "last_seen": when,
            "banned": m.banned,
            "key_times": _key_times(m),
        }
        for m, when in seen
    ]
    rows = [[m.profile, str(len(m.keys)), when, "yes" if m.banned else "no"] for m, when in seen]
    listing = [f"There are no guests in {home()}."]
    if rows:
        listing = grid([["Guest", "Keys", "Last seen", "Banned"], *rows], width())
        listing += [line for guest in members for line in _about_keys(guest)]
    if reserved:
        listing += ["", *fold(f"Reserved: {', '.join(reserved)}.", width())]
    report(options, data, said or listing)
