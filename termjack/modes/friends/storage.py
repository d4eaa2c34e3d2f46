"""The called match's file, and recording its result."""

from contextlib import suppress

from termjack.engine.match import OLD_HANDS
from termjack.engine.table import MOST_SEATS
from termjack.errors import Refusal
from termjack.game.company import Venue
from termjack.modes.friends.friends_match import FriendsMatch
from termjack.modes.match.rivals import all_rivals
from termjack.profile import friends
from termjack.profile.migrations import FORMAT, is_newer
from termjack.store.codec import as_dict, build, encode
from termjack.store.paths import is_name
from termjack.store.shared_file import MATCH, Write

_NEWER = "The match is run by a newer termjack; restart the game, and nothing is lost"


def _from_json(data: object) -> FriendsMatch:
    """Raises ValueError where it is damaged."""
    if is_newer(data):
        raise Refusal(_NEWER)
    friends_match = build(
        FriendsMatch, {"hands": OLD_HANDS} | data if isinstance(data, dict) else data
    )
    try:
        fits = not friends_match.is_begun or friends_match.match.is_over != friends_match.is_live
    except Refusal:
        fits = False
    full = (
        len(friends_match.names) == MOST_SEATS and set(friends_match.rivals) <= all_rivals().keys()
    )
    if (
        not fits
        or (friends_match.is_begun and not full)
        or any(len(r) != 2 for r in friends_match.remarks)
    ):
        raise ValueError("its moves do not follow")
    return friends_match


def _to_json(friends_match: FriendsMatch) -> bytes:
    return encode({"format": FORMAT} | as_dict(friends_match)).encode() + b"\n"


def _record(friends_match: FriendsMatch, write: Write) -> bool:
    if not friends_match.awaits_recording:
        return False
    places = {name: place for name, place in friends_match.places().items() if is_name(name)}
    friends.add_result(write, friends.MatchResult(friends_match.seed, places))
    friends_match.is_recorded = True
    return True


VENUE = Venue(
    MATCH, _from_json, _to_json, lambda friends_match, was_damaged: friends_match, _record
)


def look() -> FriendsMatch | None:
    with suppress(OSError):
        return VENUE.find()[0]
    return None


def is_lost() -> bool:
    """Whether there was a match, and damage has left no good copy of it."""
    with suppress(OSError):
        friends_match, damaged = VENUE.find()
        return bool(damaged) and not friends_match
    return False


def forget(name: str, nobody: str) -> None:
    """For a profile that is removed, so that the name's next owner inherits no seat or rivalry."""

    def rename(friends_match: FriendsMatch | None, now: float) -> FriendsMatch | None:
        if friends_match:
            friends_match.decline(name)
            friends_match.rename(name, nobody)
        return friends_match

    if MATCH.path.parent.exists():
        VENUE.transact(rename, check=lambda: None)
        MATCH.transact(lambda write: friends.forget(write, name))


def rename(old: str, new: str) -> None:
    """In the latest match, in the results that wait, and in the others' records."""

    def change(friends_match: FriendsMatch | None, now: float) -> FriendsMatch | None:
        if friends_match:
            friends_match.rename(old, new)
        return friends_match

    if MATCH.path.parent.exists():
        MATCH.transact(lambda write: friends.rename(write, old, new))
        VENUE.transact(change, check=lambda: None)
        MATCH.transact(lambda write: friends.rename(write, old, new))  # it may just have ended
