"""The called match's file: reading it, changing it in a transaction, and recording its result."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from termjack.engine.table import MOST_SEATS
from termjack.errors import Refusal, explain
from termjack.modes.friends.party import Party
from termjack.modes.match.rivals import all_rivals
from termjack.modes.shared import storage as table_storage
from termjack.profile import friends
from termjack.profile.migrations import FORMAT, is_newer
from termjack.store import saves, wakeup
from termjack.store.codec import as_dict, build, encode
from termjack.store.paths import is_name
from termjack.store.shared_file import MATCH, Overtaken, Write

Change = Callable[[Party | None, float], Party | None]

_NEWER = "The match is run by a newer termjack; restart the game, and nothing is lost"


def _from_json(data: object) -> Party:
    """Raises ValueError where it is damaged."""
    if is_newer(data):
        raise Refusal(_NEWER)
    party = build(Party, data)
    try:
        fits = not party.is_begun or party.match.is_over != party.is_live
    except Refusal:
        fits = False
    full = len(party.names) == MOST_SEATS and set(party.rivals) <= all_rivals().keys()
    if not fits or (party.is_begun and not full) or any(len(r) != 2 for r in party.remarks):
        raise ValueError("its moves do not follow")
    return party


def _find() -> tuple[Party | None, list[Path]]:
    with suppress(OSError):
        return MATCH.find(lambda path: _from_json(saves.read(path)))
    return None, []


def look() -> Party | None:
    return _find()[0]


def is_lost() -> bool:
    """Whether there was a match, and damage has left no good copy of it."""
    party, damaged = _find()
    return bool(damaged) and not party


class Stalled(Refusal):
    """The file cannot be written."""


def transact(change: Change, check: Callable[[], None], own_pipe: str) -> Party | None:
    """Change the match, whole or not at all. `change` may be called again, on a fresh reading."""

    def work(write: Write) -> Party | None:
        check()
        return _change(write, change, own_pipe)

    try:
        return MATCH.transact(work)
    except OSError as error:
        raise Stalled(f"The match cannot be written: {explain(error)}. It waits") from None


def _change(write: Write, change: Change, own_pipe: str) -> Party | None:
    (party, damaged), now = _find(), table_storage.now()
    was = party and (party.seed, party.stage)
    if party and party.awaits_recording:
        _record(write, party)
    if not (party := change(party, now)):
        return None
    party.tidy(now, lambda pipe: pipe == own_pipe or wakeup.is_listening(pipe))
    for path in damaged:
        saves.set_aside(path)
    write(_to_json(party))  # the result stands from here, so it comes before the records
    if party.awaits_recording:
        with suppress(Overtaken, OSError):  # the next change records it
            _record(write, party)
            write(_to_json(party))
    if was != (party.seed, party.stage):
        wakeup.wake_all()  # those outside the match are told only of this
    else:
        for member in (*party.members, *party.watchers):
            wakeup.wake(member.pipe)
    return party


def _record(write: Write, party: Party) -> None:
    places = {name: place for name, place in party.places().items() if is_name(name)}
    friends.add_result(write, friends.MatchResult(party.seed, places))
    party.is_recorded = True


def forget(name: str, nobody: str) -> None:
    """For a profile that is removed, so that the name's next owner inherits no seat or rivalry."""

    def rename(party: Party | None, now: float) -> Party | None:
        if party and (member := party.find(name)):
            member.profile = nobody
        return party

    def work(write: Write) -> None:
        _change(write, rename, "")
        friends.forget(write, name)

    if MATCH.path.parent.exists():
        MATCH.transact(work)


def _to_json(party: Party) -> bytes:
    return encode({"format": FORMAT} | as_dict(party)).encode() + b"\n"
