"""A called match as it looks from outside: calling one, and answering."""

from collections.abc import Callable
from contextlib import suppress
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


class Call(NamedTuple):
    """The latest match that was called, for one player."""

    # "called" is still open to one who has passed, and "yours" has a seat waiting.
    state: Literal["invited", "called", "playing", "yours", "over"]
    name: str  # of the match
    players: list[str]  # from the caller; or once it is over, the winners
    in_the_match: list[str]
    seconds: int = 0  # that are left to accept
    is_still_in: bool = False  # and not knocked out

    def told(self, join: str, decline: str) -> str:
        """A sentence about it. `join` and `decline` tell the player how to do each."""
        first = shown_name(self.players[0])
        return {
            "invited": f"{first} calls a match: {join} to play, or {decline}.",
            "called": f"{first}'s match is about to begin: {join} to play.",
            "playing": f"{company.names(self.players)} are in a match: {join} to watch.",
            "yours": f"Your match goes on: {join} to return.",
            "over": f"{listed([*map(shown_name, self.players)])} won the match.",
        }[self.state]


class Inbox:
    """Follows the called match, for one player."""

    def __init__(self, profile: OpenProfile) -> None:
        self._profile, self._attendance = profile, Attendance(storage.VENUE, profile, "It waits")
        self._friends_match: FriendsMatch | None = None
        self._heard_of = ""  # the name of the last match that was seen

    def look(self) -> Call | None:
        """This also runs the clocks of a match whose players have all left."""
        with suppress(Refusal):
            if self._attendance.has_changed():
                self._friends_match = storage.look()
            if self._friends_match and self._friends_match.is_overdue(company.now()):
                self._change(lambda friends_match: None)
            self._hear()
        friends_match = self._friends_match
        if not friends_match or friends_match.stage == "off":
            return None
        return _seen_by(self._profile.name, friends_match)

    def _hear(self) -> None:
        """One who has logged in since the call is told of it, and so is waited for too."""
        name = self._profile.name

        def add(friends_match: FriendsMatch) -> None:
            if friends_match.is_news_to(name):
                friends_match.also_told.append(name)

        if self._friends_match and self._friends_match.seed != self._heard_of:
            self._heard_of = self._friends_match.seed
            if self._friends_match.is_news_to(name):
                self._change(add)

    def _change(self, change: Callable[[FriendsMatch], None]) -> None:
        def apply(friends_match: FriendsMatch | None, now: float) -> FriendsMatch | None:
            if friends_match:
                change(friends_match)
            return friends_match

        self._friends_match = self._attendance.commit(apply)

    def last_players(self) -> list[str]:
        """The players of the latest match, if it is over."""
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

    def enter(self, expected: list[str], also_told: list[str], may_call: bool) -> FriendsMatch:
        """Accept, return to or watch the match that is on, or else call these others to one."""
        name, pipe = self._profile.name, self._profile.pipe_name()

        def enter(friends_match: FriendsMatch | None, now: float) -> FriendsMatch:
            if friends_match and friends_match.is_live:
                friends_match.arrive(name, pipe)
                return friends_match
            if not may_call:
                raise Refusal("Only a player with a seat can call a match")
            if not (expected or also_told):
                raise Refusal("Nobody else is here; the tour has matches for one")
            seed, members, due = recovery.fresh_seed(), [Contestant(name, pipe)], now + CALL_SECONDS
            return FriendsMatch(seed, expected, members, due, also_told=also_told)

        self.look()
        self._friends_match = self._attendance.commit(enter)
        assert self._friends_match
        return self._friends_match

    def missed(self) -> str:
        """How the hands went that the player was away for, as of the last look. It is told once."""
        name, told = self._profile.name, ""

        def take(friends_match: FriendsMatch) -> None:
            nonlocal told
            if (seat := friends_match.seat_of(name)) is not None:
                own = friends_match.members[seat]
                told = missed_hands(friends_match.match, seat, own.missed_from)
                own.missed_from = 0

        if self._friends_match and (own := self._friends_match.find(name)) and own.missed_from:
            with suppress(Refusal):
                self._change(take)
                return told
        return ""

    def decline(self) -> None:
        self._change(lambda friends_match: friends_match.decline(self._profile.name))


def _seen_by(name: str, friends_match: FriendsMatch) -> Call:
    people = [contestant.profile for contestant in friends_match.members]
    call = Call("playing", friends_match.seed, people, friends_match.in_the_match)
    if friends_match.stage == "over":
        places = friends_match.match.places()
        winners = [friends_match.names[seat] for seat in places if places[seat] == 1]
        return call._replace(state="over", players=winners)
    if name in people:
        is_still_in = people.index(name) in friends_match.match.remaining
        return call._replace(state="yours", is_still_in=is_still_in)
    if friends_match.is_begun:
        return call
    call = call._replace(state="invited" if name in friends_match.unanswered else "called")
    return call._replace(seconds=company.seconds_until(friends_match.due) or 0)


def in_the_match() -> list[str]:
    """For one who does not follow the match. Nothing is written."""
    with suppress(Refusal):
        if friends_match := storage.look():
            return friends_match.in_the_match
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
