"""What one who plays alone hears of the shared table, and of a match that is called there."""

from typing import TYPE_CHECKING

from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Note
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.shared.players import invitation, others_there
from termjack.store.paths import shown_name
from termjack.store.shared_file import MATCH, TABLE

if TYPE_CHECKING:
    from termjack.modes.friends.invitations import Invitation, Invitations

_TOO_LATE = "That call is over; you can watch a match, or call one, at the shared table"


class Company:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._there: tuple[str, ...] = ()
        self._looked_at = b""
        self._invitations: Invitations | None = None  # once there is somebody to call a match
        self._call: Invitation | None = None  # while it is open
        self._was_called = False

    def news(self, is_playing: bool) -> list[Update]:
        if self._game.profile.practice:
            return []
        return [*([] if is_playing else self._of_the_table()), *self._of_a_call()]

    def _of_the_table(self) -> list[Update]:
        seen, self._looked_at = self._looked_at, TABLE.fingerprint()
        if seen == self._looked_at and not self._there:
            return []
        told, self._there = self._there, others_there(self._game.profile)
        is_news = self._there not in (told, ())
        return [spoken(invitation(self._there, "type join"))] if is_news else []

    def open_call(self) -> "Invitation | None":
        if not self._invitations:
            profile = self._game.profile
            if profile.practice or not MATCH.path.exists() or not others_there(profile):
                return None
            from termjack.modes.friends.invitations import Invitations  # only company pays for it

            self._invitations = Invitations(profile)
        call = self._invitations.look()
        return call if call and call.is_open else None

    def _of_a_call(self) -> list[Update]:
        was, call = self._call, self.open_call()
        self._call, self._was_called = call, self._was_called or bool(call)
        if not call or (was and was.name == call.name):
            return []
        return [
            Signal.BELL,
            spoken(f"{shown_name(call.players[0])} calls a match: type accept to play."),
        ]

    def timeout(self) -> float | None:
        return self._invitations.timeout() if self._invitations and self._call else None

    def note(self, is_playing: bool) -> Note:
        if self._call:
            how = "finish this round, and press w" if is_playing else "press w to play"
            return Note(f"{shown_name(self._call.players[0])} calls a match: {how}.", "accent")
        there = "" if is_playing else invitation(self._there, "press t, then s")
        return Note(there, "quiet", optional=True)

    def offers(self, why_busy: str | None) -> list[Offer]:
        if self._call:
            return [self._call.offer(self._game, why_busy)._replace(rank=Rank.URGENT)]
        return (
            [Offer("accept", "w", "", lambda _: None, _TOO_LATE, Rank.HIDDEN)]
            if self._was_called
            else []
        )
