"""The called match's file, and recording its result."""

from contextlib import suppress

from termjack.engine.table import MOST_SEATS
from termjack.errors import Refusal
from termjack.game.company import Venue
from termjack.modes.friends.party import Party
from termjack.modes.match.rivals import all_rivals
from termjack.profile import friends
from termjack.profile.migrations import FORMAT, is_newer
from termjack.store.codec import as_dict, build, encode
from termjack.store.paths import is_name
from termjack.store.shared_file import MATCH, Write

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


def _to_json(party: Party) -> bytes:
    return encode({"format": FORMAT} | as_dict(party)).encode() + b"\n"


def _record(party: Party, write: Write) -> bool:
    if not party.awaits_recording:
        return False
    places = {name: place for name, place in party.places().items() if is_name(name)}
    friends.add_result(write, friends.MatchResult(party.seed, places))
    party.is_recorded = True
    return True


VENUE = Venue(MATCH, _from_json, _to_json, lambda party, was_damaged: party, _record)


def look() -> Party | None:
    with suppress(OSError):
        return VENUE.find()[0]
    return None


def is_lost() -> bool:
    """Whether there was a match, and damage has left no good copy of it."""
    with suppress(OSError):
        party, damaged = VENUE.find()
        return bool(damaged) and not party
    return False


def forget(name: str, nobody: str) -> None:
    """For a profile that is removed, so that the name's next owner inherits no seat or rivalry."""

    def rename(party: Party | None, now: float) -> Party | None:
        if party and (member := party.find(name)):
            member.profile = nobody
        return party

    if MATCH.path.parent.exists():
        VENUE.transact(rename, check=lambda: None)
        MATCH.transact(lambda write: friends.forget(write, name))
