"""A called match as it looks from outside: calling one, and answering."""

from collections.abc import Collection
from contextlib import suppress
from math import ceil
from typing import Literal, NamedTuple

from termjack.engine.match import Match
from termjack.errors import Refusal
from termjack.game import company
from termjack.game.company import RETRY_SECONDS, Attendance
from termjack.modes.friends import storage
from termjack.modes.friends.friends_match import CALL_SECONDS, Contestant, FriendsMatch
from termjack.modes.match.words import PLACES
from termjack.profile import recovery
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import shown_name
from termjack.text.layout import gained, listed

_MOST_HANDS_TOLD = 3  # one by one


class Invitation(NamedTuple):
    """The latest match, for one player."""

    state: Literal["invited", "called", "playing", "yours", "over"]  # "yours" has a seat waiting
    name: str  # of the match
    players: list[str]  # from the caller; or once it is over, the winners
    seconds: int = 0  # that are left to accept
    is_still_in: bool = False  # and not knocked out

    @property
    def in_the_match(self) -> list[str]:
        return [] if self.state == "over" else self.players

    def told(self, join: str, decline: str) -> str:
        """For someone at the shared table. `join` and `decline` say how."""
        first = shown_name(self.players[0])
        return {
            "invited": f"{first} calls a match: {join} to play, or {decline}.",
            "called": f"{first}'s match is about to begin: {join} to play.",
            "playing": f"{company.names(self.players)} are in a match: {join} to watch.",
            "yours": f"Your match goes on: {join} to return.",
            "over": f"{listed([*map(shown_name, self.players)])} won the match.",
        }[self.state]


class Invitations:
    """Follows the called match, for one player."""

    def __init__(self, profile: OpenProfile) -> None:
        self._profile, self._attendance = profile, Attendance(storage.VENUE, profile, "It waits")
        self._friends_match: FriendsMatch | None = None

    def look(self) -> Invitation | None:
        """This also moves on a match that its players have left."""
        with suppress(Refusal):
            if self._attendance.has_changed():
                self._friends_match = storage.look()
            if self._friends_match and self._friends_match.is_overdue(company.now()):
                self._friends_match = self._attendance.commit(
                    lambda friends_match, now: friends_match
                )
        friends_match, name = self._friends_match, self._profile.name
        if not friends_match or friends_match.stage == "off":
            return None
        people = [contestant.profile for contestant in friends_match.members]
        if friends_match.due is None:
            places = friends_match.match.places()
            return Invitation(
                "over",
                friends_match.seed,
                [friends_match.names[s] for s in places if places[s] == 1],
            )
        if name in people:
            is_still_in = people.index(name) in friends_match.match.remaining
            return Invitation("yours", friends_match.seed, people, is_still_in=is_still_in)
        if friends_match.is_begun:
            return Invitation("playing", friends_match.seed, people)
        seconds = max(0, ceil(friends_match.due - company.now()))
        return Invitation(
            "invited" if name in friends_match.invited else "called",
            friends_match.seed,
            people,
            seconds,
        )

    def last_players(self) -> list[str]:
        """Those of a match that is over."""
        self.look()
        if not self._friends_match or self._friends_match.stage != "over":
            return []
        return [contestant.profile for contestant in self._friends_match.members]

    def timeout(self) -> float | None:
        due = self._friends_match.next_due() if self._friends_match else None
        if due is None:
            return None
        wait = max(due - company.now(), RETRY_SECONDS)
        return wait if self._friends_match and self._friends_match.is_begun else wait % 1 or 1

    def enter(self, others: Collection[str], may_call: bool) -> FriendsMatch:
        """Accept, return to or watch the match that is on, or else call these others to one."""
        name, pipe = self._profile.name, self._profile.pipe_name()

        def enter(friends_match: FriendsMatch | None, now: float) -> FriendsMatch:
            if friends_match and friends_match.is_live:
                friends_match.arrive(name, pipe)
                return friends_match
            if not may_call:
                raise Refusal("Only a player with a seat can call a match")
            if not others:
                raise Refusal("Nobody else is here; the tour has matches for one")
            due = now + CALL_SECONDS
            return FriendsMatch(recovery.fresh_seed(), list(others), [Contestant(name, pipe)], due)

        self.look()
        self._friends_match = self._attendance.commit(enter)
        assert self._friends_match
        return self._friends_match

    def missed(self) -> str:
        """How the hands went that were played while the player was away. It is told only once."""
        name, told = self._profile.name, ""

        def take(friends_match: FriendsMatch | None, now: float) -> FriendsMatch | None:
            nonlocal told
            if friends_match and (seat := friends_match.seat_of(name)) is not None:
                own = friends_match.members[seat]
                told = missed_hands(friends_match.match, seat, own.missed_from)
                own.missed_from = 0
            return friends_match

        self.look()
        if self._friends_match and (own := self._friends_match.find(name)) and own.missed_from:
            with suppress(Refusal):
                self._friends_match = self._attendance.commit(take)
        return told

    def decline(self) -> None:
        def decline(friends_match: FriendsMatch | None, now: float) -> FriendsMatch | None:
            if friends_match:
                friends_match.decline(self._profile.name)
            return friends_match

        self._friends_match = self._attendance.commit(decline)


def in_the_match() -> list[str]:
    """Its players who have not left, while one is on. Nothing is written."""
    with suppress(Refusal):
        if (friends_match := storage.look()) and friends_match.is_live:
            return [each.profile for each in friends_match.members if each.left_at is None]
    return []


def missed_hands(match: Match, seat: int, first: int) -> str:
    """From that hand on. There are none if `first` is 0."""
    hands = [
        f"hand {number} {gained(result.net_cents)}"
        for number, hand in enumerate(match.log, 1)
        for result in hand.seats
        if result.seat == seat and 0 < first <= number
    ]
    if not hands:
        return ""
    if len(hands) > _MOST_HANDS_TOLD:
        net = match.stacks()[seat] - match.stacks(first - 1)[seat]
        hands = [f"{len(hands)} hands {gained(net)} in all"]
    place = match.places().get(seat)
    fate = f" You finished {PLACES[place]}." if place else ""
    return f"While you were away from the match, {listed(hands)}.{fate}"
