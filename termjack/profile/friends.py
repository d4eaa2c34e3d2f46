"""A profile's record in matches among friends. Whichever game ends a match writes it for all."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from termjack.profile.migrations import FORMAT
from termjack.profile.ranking import ranked
from termjack.store import saves
from termjack.store.codec import build, encode
from termjack.store.paths import Profile, profiles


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


def record_of(files: Profile) -> FriendsRecord:
    """A file that cannot be read counts as empty."""
    with suppress(OSError, ValueError):
        return build(FriendsRecord, saves.read(files.friends))
    return FriendsRecord()


def with_result(files: Profile, match: str, places: dict[str, int]) -> bytes:
    """The profile's file with this match in it, once. A damaged one is set aside."""
    record = record_of(files)
    if not record.last and files.friends.exists():
        saves.set_aside(files.friends)
    if record.last != match:
        own = next(place for name, place in places.items() if name.lower() == files.name.lower())
        record.last, record.played, record.won = match, record.played + 1, record.won + (own == 1)
        for name, place in places.items():
            if name.lower() != files.name.lower():
                rivalry = record.against.setdefault(name, Rivalry())
                rivalry.ahead += own < place
                rivalry.behind += own > place
    return encode(record).encode() + b"\n"


def without(files: Profile, name: str) -> bytes | None:
    """The profile's file with no word of this player, if it has any."""
    record = record_of(files)
    return encode(record).encode() + b"\n" if record.against.pop(name, None) else None


class FriendsScore(NamedTuple):
    name: str
    record: FriendsRecord
    place: int = 0


def friends_scores() -> list[FriendsScore]:
    """Of those who have played, by wins."""
    found = (FriendsScore(files.name, record_of(files)) for files in profiles())
    order = ranked((score for score in found if score.record.played), lambda s: (-s.record.won,))
    return [score._replace(place=place) for place, score in order]
