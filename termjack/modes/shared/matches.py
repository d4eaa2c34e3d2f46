"""Matches among friends, as the shared table has them: calling one, being called, and going in."""

from contextlib import suppress
from typing import TYPE_CHECKING

from termjack.errors import Refusal
from termjack.game.company import MATCH_KEY, PASS_KEY
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Note
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.friends.invitations import Invitation, Invitations
from termjack.modes.shared.players import who
from termjack.store import wakeup

if TYPE_CHECKING:
    from termjack.modes.friends.session import FriendsSession

_WAYS_IN = {
    "invited": ("Play the match", Rank.URGENT),
    "called": ("Play the match", Rank.MAIN),
    "playing": ("Watch", Rank.MINOR),
    "yours": ("Your match", Rank.MAIN),
    "over": ("Match", Rank.MINOR),
}


class Matches:
    """Follows the latest match for one player."""

    def __init__(self, game: Game) -> None:
        self._game, self.invitations = game, Invitations(game.profile)
        self._entered: FriendsSession | None = None
        self._is_arrival = True
        self.call: Invitation | None = None

    @property
    def session(self) -> "FriendsSession | None":
        """While the player is in one, or watches it."""
        return self._entered if self._entered and not self._entered.has_left else None

    def players(self) -> list[str]:
        call = self.invitations.look()
        return call.in_the_match if call else []

    def timeout(self) -> float | None:
        return None if self.session else self.invitations.timeout()

    def news(self) -> list[Update]:
        """One who arrives with a seat in a match goes straight back to it."""
        if self.session:
            return []
        was, call, sessions = self.call, self.invitations.look(), self._game.sessions
        if call and call.state == "over" and any(session.is_away for session in sessions):
            return []  # the result keeps until the player is back
        self.call, is_arrival, self._is_arrival = call, self._is_arrival, False
        if not call or (was and (was.state, was.name) == (call.state, call.name)):
            return []
        if is_arrival and call.state == "yours":
            with suppress(Refusal):  # a hand here comes first
                self.enter()
                return []
        told = call.told("type match", "pass")
        if call.state == "over":
            missed = self.invitations.missed()
            notes = [Note(missed, "accent", optional=True, waits=True)] if missed else []
            return [*notes] if is_arrival else [*notes, Note(told, "accent", optional=True)]
        return [Signal.BELL, spoken(told)] if call.state == "invited" else [spoken(told)]

    def enter(self, is_rematch: bool = False) -> "FriendsSession":
        """A rematch waits for all who were in the last match, and any of them may call it."""
        from termjack.modes.friends.call import enter  # only a match pays for this import

        you, there = self._game.profile.name, [p for p in who() if p.state != "away"]
        last_players = self.invitations.last_players() if is_rematch else []
        others = self._whom_to_wait_for([player.name for player in there], last_players)
        has_seat = any(player.name == you and player.seat is not None for player in there)
        may_call = has_seat or you in last_players
        self._entered = enter(self._game, lambda: self.invitations.enter(others, may_call))
        self._game.sessions[-1].post(Note(self.invitations.missed(), "accent"))
        return self._entered

    def _whom_to_wait_for(self, at_table: list[str], last_players: list[str]) -> list[str]:
        """Those at the table or from the last match; with none of either, all who are online."""
        you, online = self._game.profile.name, self._online()
        from_elsewhere = [name for name in last_players if name in online and name not in at_table]
        return [name for name in [*at_table, *from_elsewhere] if name != you] or online

    def _online(self) -> list[str]:
        """All the others whose games are running, and who would be told of a call."""
        return sorted(wakeup.owners() - {self._game.profile.name})

    def offers(self, why_busy: str | None, has_company: bool) -> list[Offer]:
        state = self.call.state if self.call else "over"
        label, rank = _WAYS_IN[state]
        if state == "over" and not (has_company or self._online()):
            rank = Rank.UNLISTED
        match = Offer("match", MATCH_KEY, label, self._take_up, why_busy, rank, while_typing=True)
        decline = Offer("pass", PASS_KEY, "No thanks", lambda _: self.invitations.decline())
        return [
            match._replace(
                other_words=["watch"],
                about="call a match, or join or watch one",
            ),
            decline._replace(
                refusal=None if state == "invited" else "Nobody has asked you to a match",
                rank=Rank.UNLISTED if why_busy else Rank.URGENT,
                while_typing=True,
            ),
        ]

    def _take_up(self, _: str) -> None:
        self.enter()
