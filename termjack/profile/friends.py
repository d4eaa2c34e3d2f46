"""A profile's record in matches among friends. Whichever game ends a match writes it for all.

A result first joins a queue beside the match, and waits there for as long as its player's file
cannot take it. So one profile's trouble holds up nobody else.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from termjack.errors import Failure, Refusal
from termjack.profile.migrations import FORMAT, is_newer
from termjack.profile.ranking import entrants, ranked
from termjack.store import saves
from termjack.store.codec import build, encode
from termjack.store.files import behind_link
from termjack.store.paths import Profile, is_name, profile, profiles
from termjack.store.shared_file import MATCH, Write

_DAMAGED = "Your record in matches among friends was damaged, so it starts again."


@dataclass
class MatchResult:
    """The places of the people in one match."""

    match: str
    places: dict[str, int]


Queue = dict[str, list[MatchResult]]  # oldest first, by the profile's name in lower case


@dataclass
class Rivalry:
    """How often the player has finished ahead of one other, and behind."""

    ahead: int = 0
    behind: int = 0


@dataclass
class FriendsRecord:
    """The content of friends.json."""

    format: int = FORMAT
    last: str = ""  # the name of the latest match in it
    played: int = 0
    won: int = 0
    against: dict[str, Rivalry] = field(default_factory=dict)

    def take_in(self, name: str, queue: Queue) -> None:
        """Add this player's results after `last`, so that none counts twice."""
        results = queue.get(name.lower(), [])
        start = next((at for at, result in enumerate(results, 1) if result.match == self.last), 0)
        for result in results[start:]:
            own = next(at for who, at in result.places.items() if who.lower() == name.lower())
            self.last, self.played, self.won = result.match, self.played + 1, self.won + (own == 1)
            for other, place in result.places.items():
                if other.lower() != name.lower():
                    rivalry = self.against.setdefault(other, Rivalry())
                    rivalry.ahead += own < place
                    rivalry.behind += own > place


def _queue_path() -> Path:
    return MATCH.path.with_name("results.json")


def _read_queue() -> Queue:
    """Raises ValueError where it is damaged."""
    try:
        queue = build(Queue, saves.read(_queue_path()))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    if any(name not in map(str.lower, each.places) for name in queue for each in queue[name]):
        raise ValueError("a result lacks its player")
    return queue


def _waiting() -> Queue:
    with suppress(OSError, ValueError):
        return _read_queue()
    return {}


def _read(files: Profile) -> FriendsRecord:
    """Raises ValueError where it is damaged, and Refusal where it is a newer game's."""
    try:
        data = saves.read(files.friends)
    except (FileNotFoundError, NotADirectoryError):
        return FriendsRecord()
    if is_newer(data):
        raise Refusal("the record is from a newer termjack")
    if not (record := build(FriendsRecord, data)).last:
        raise ValueError("last is missing")
    return record


def _write(write: Write, path: Path, content: FriendsRecord | Queue) -> None:
    write(encode(content).encode() + b"\n", path)


def record_of(files: Profile, queue: Queue | None = None) -> FriendsRecord:
    """With the results that wait for it. A file that cannot be read counts as empty."""
    queue, record = _waiting() if queue is None else queue, FriendsRecord()
    with suppress(OSError, ValueError, Refusal):
        record = _read(files)
    record.take_in(files.name, queue)
    return record


def add_result(write: Write, result: MatchResult) -> None:
    """Doing this twice changes nothing."""
    try:
        queue = _read_queue()
    except ValueError:
        queue = {}
        saves.set_aside(_queue_path())
    for name in result.places:
        results = queue.setdefault(name.lower(), [])
        if result.match not in (each.match for each in results):
            results.append(result)
    _write(write, _queue_path(), queue)
    _deliver(write, queue)


def _deliver(write: Write, queue: Queue) -> None:
    """A damaged file is left for its owner's game, which can tell them."""
    left = dict(queue)
    for name in filter(is_name, queue):
        with suppress(OSError, ValueError, Refusal):
            if (files := profile(name)).folder.exists():
                record = _read(files)
                record.take_in(name, queue)
                _write(write, files.friends, record)
            del left[name]
    if left != queue:
        _write(write, _queue_path(), left)


def catch_up(files: Profile) -> str:
    """In the player's own game: repair their file, and bring in the results that wait for it.

    Returns what to tell them of any damage.
    """
    notice = _DAMAGED if _is_damaged(files) else ""

    def work(write: Write) -> None:
        nonlocal notice
        if _is_damaged(files):
            kept = saves.set_aside(files.friends)
            behind_link(files.friends).unlink(missing_ok=True)
            notice += f" The old file is set aside as {kept.name}."
        _deliver(write, _waiting())

    if notice or files.name.lower() in _waiting():
        with suppress(OSError, Refusal):  # the next start tries again
            MATCH.transact(work)
    return notice


def _is_damaged(files: Profile) -> bool:
    with suppress(OSError, Refusal):
        try:
            _read(files)
        except ValueError:
            return True
    return False


def forget(write: Write, name: str) -> None:
    """Leave no word of this player in the queue, or in another's record."""
    if queue := _waiting():
        queue.pop(name.lower(), None)
        for result in (result for results in queue.values() for result in results):
            result.places.pop(name, None)
        _write(write, _queue_path(), queue)
    for files in profiles():
        if (record := record_of(files, {})).against.pop(name, None):
            _write(write, files.friends, record)


def check_rivals_writable(name: str) -> None:
    for files in profiles():
        if name in record_of(files, {}).against and not os.access(files.folder, os.W_OK):
            cure = f"check the owner and permissions of {files.folder}"
            raise Failure(f"{files.name}'s record against {name} cannot be changed; {cure}")


def rename(write: Write, old: str, new: str) -> None:
    if queue := _waiting():
        if results := queue.pop(old.lower(), None):
            queue[new.lower()] = results
        for result in (result for results in queue.values() for result in results):
            result.places = {new if who == old else who: at for who, at in result.places.items()}
        _write(write, _queue_path(), queue)
    for files in profiles():
        if rivalry := (record := record_of(files, {})).against.pop(old, None):
            record.against[new] = rivalry
            _write(write, files.friends, record)


class FriendsScore(NamedTuple):
    name: str
    record: FriendsRecord
    place: int = 0


def friends_scores() -> list[FriendsScore]:
    """Of those who have played, by wins."""
    queue = _waiting()
    found = (FriendsScore(files.name, record_of(files, queue)) for files in entrants())
    order = ranked((score for score in found if score.record.played), lambda s: (-s.record.won,))
    return [score._replace(place=place) for place, score in order]
