"""The called match's file: reading it, changing it in a transaction, and recording its result."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import uniform

from termjack.engine.table import MOST_SEATS
from termjack.errors import Refusal, explain
from termjack.game.friends.party import Party
from termjack.game.match.rivals import all_rivals
from termjack.game.shared import storage as table_storage
from termjack.profile import friends
from termjack.profile.migrations import FORMAT
from termjack.store import saves, wakeup
from termjack.store.codec import as_dict, build, encode
from termjack.store.lock import locked
from termjack.store.paths import called_match, profiles
from termjack.store.write_guard import Displaced, WriteGuard

Change = Callable[[Party | None, float], Party | None]

_TRIES = 20
_NEWER = "The match is run by a newer termjack; restart the game, and nothing is lost"


def fingerprint() -> bytes:
    """Something that is quick to get, and differs whenever the match does."""
    with suppress(OSError), called_match()[1].open("rb") as file:
        return file.read(saves.SIZE_LIMIT)
    return b""


def _from_json(data: object) -> Party:
    """Raises ValueError where it is damaged."""
    if isinstance(data, dict) and data.get("format") in range(FORMAT + 1, 1_000_000):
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


def look(seen: bytes = b"") -> Party | None:
    """From a fingerprint, or else as last written. The copy stands in for a damaged file."""
    with suppress(ValueError, RecursionError):
        return _from_json(json.loads(seen or fingerprint()))
    with suppress(OSError, ValueError):
        return _from_json(saves.read(called_match()[0]))
    return None


def transact(change: Change, check: Callable[[], None], own_pipe: str) -> Party | None:
    """Change the match, whole or not at all. `change` may be called again, on a fresh reading."""
    try:
        for _ in range(_TRIES):
            with suppress(_Overtaken), locked(called_match()) as guard:
                check()
                return _change(guard, change, own_pipe)
            time.sleep(uniform(0, 0.01))
    except OSError as error:
        raise Stalled(f"The match cannot be written: {explain(error)}. It waits") from None
    raise Refusal("The match is too busy; try that again")


class Stalled(Refusal):
    """The file cannot be written."""


class _Overtaken(Exception):
    """Another game took its turn at the file, while this one was slow."""


def _change(guard: WriteGuard, change: Change, own_pipe: str) -> Party | None:
    def write(data: bytes, *targets: Path) -> None:
        try:
            guard.replace(data, targets)
        except Displaced:
            raise _Overtaken from None

    def record(party: Party) -> None:
        """Each player's file names the last match in it, so doing this twice changes nothing."""
        known = {files.name.lower(): files for files in profiles()}
        for name in party.places():
            if files := known.get(name.lower()):  # or the host has removed them
                write(friends.with_result(files, party.seed, party.places()), files.friends)
        party.is_recorded = True

    party, now = look(), table_storage.now()
    was = party and (party.seed, party.is_begun, party.is_live)
    if party and party.is_finished and not party.is_recorded:
        record(party)
    if not (party := change(party, now)):
        return None
    party.tidy(now, lambda pipe: pipe == own_pipe or wakeup.is_listening(pipe))
    write(_to_json(party))  # the result stands from here, so it comes before the records
    if party.is_finished and not party.is_recorded:
        with suppress(_Overtaken, OSError):  # the next change records it
            record(party)
            write(_to_json(party))
    if was != (party.seed, party.is_begun, party.is_live):
        wakeup.wake_all()
    else:
        for member in (*party.members, *party.watchers):
            wakeup.wake(member.pipe)
    return party


def _to_json(party: Party) -> bytes:
    return encode({"format": FORMAT} | as_dict(party)).encode() + b"\n"
