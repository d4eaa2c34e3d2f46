"""A called match as it looks from the shared table: calling one, and answering."""

from collections.abc import Collection
from contextlib import suppress
from math import ceil
from typing import Literal, NamedTuple

from termjack.errors import Refusal
from termjack.game import company
from termjack.game.company import RETRY_SECONDS, Attendance
from termjack.modes.friends import storage
from termjack.modes.friends.party import CALL_SECONDS, Member, Party
from termjack.profile import recovery
from termjack.profile.open_profile import OpenProfile
from termjack.text.layout import listed


class Call(NamedTuple):
    """The latest match, for one player."""

    state: Literal["invited", "called", "playing", "yours", "over"]  # "yours" has a seat waiting
    name: str  # of the match
    players: list[str]  # from the caller; or once it is over, the winners
    seconds: int = 0  # that are left to accept

    @property
    def in_the_match(self) -> list[str]:
        return [] if self.state == "over" else self.players

    def told(self, join: str, decline: str) -> str:
        """For someone at the shared table. `join` and `decline` say how."""
        first = self.players[0]
        return {
            "invited": f"{first} calls a match: {join} to play, or {decline}.",
            "called": f"{first}'s match is about to begin: {join} to play.",
            "playing": f"{company.names(self.players)} are in a match: {join} to watch.",
            "yours": f"Your match goes on: {join} to return.",
            "over": f"{listed(self.players)} won the match.",
        }[self.state]


class Callboard:
    """Follows the called match, for a player at the shared table."""

    def __init__(self, profile: OpenProfile) -> None:
        self._profile, self._attendance = profile, Attendance(storage.VENUE, profile, "It waits")
        self._party: Party | None = None

    def look(self) -> Call | None:
        """This also moves on a match that its players have left."""
        with suppress(Refusal):
            if self._attendance.has_changed():
                self._party = storage.look()
            if self._party and self._party.is_overdue(company.now()):
                self._party = self._attendance.commit(lambda party, now: party)
        party, name = self._party, self._profile.name
        if not party or party.stage == "off":
            return None
        people = [member.profile for member in party.members]
        if party.due is None:
            places = party.match.places()
            return Call("over", party.seed, [party.names[s] for s in places if places[s] == 1])
        if name in people:
            return Call("yours", party.seed, people)
        if party.is_begun:
            return Call("playing", party.seed, people)
        seconds = max(0, ceil(party.due - company.now()))
        return Call("invited" if name in party.invited else "called", party.seed, people, seconds)

    def timeout(self) -> float | None:
        due = self._party.next_due() if self._party else None
        if due is None:
            return None
        wait = max(due - company.now(), RETRY_SECONDS)
        return wait if self._party and self._party.is_begun else wait % 1 or 1

    def enter(self, others: Collection[str], has_seat: bool) -> Party:
        """Accept, return to or watch the match that is on, or else call these others to one."""
        name, pipe = self._profile.name, self._profile.pipe_name()

        def enter(party: Party | None, now: float) -> Party:
            if party and party.is_live:
                party.arrive(name, pipe)
                return party
            if not has_seat:
                raise Refusal("Only a player with a seat can call a match")
            if not others:
                raise Refusal("Nobody else is here; the tour has matches for one")
            due = now + CALL_SECONDS
            return Party(recovery.fresh_seed(), list(others), [Member(name, pipe)], due)

        self.look()
        self._party = self._attendance.commit(enter)
        assert self._party
        return self._party

    def decline(self) -> None:
        def decline(party: Party | None, now: float) -> Party | None:
            if party:
                party.decline(self._profile.name)
            return party

        self._party = self._attendance.commit(decline)


def in_the_match() -> list[str]:
    """Its players, while one is on. Nothing is written."""
    with suppress(Refusal):
        if (party := storage.look()) and party.is_live:
            return [member.profile for member in party.members]
    return []
