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


class Company:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._there: tuple[str, ...] = ()
        self._looked_at = b""
        self._invitations: Invitations | None = None  # once there is somebody to call a match
        self._call: Invitation | None = None  # while it is open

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

    def _of_a_call(self) -> list[Update]:
        if not self._invitations:
            if not MATCH.path.exists() or not others_there(self._game.profile):
                return []
            from termjack.modes.friends.invitations import Invitations  # only company pays for it

            self._invitations = Invitations(self._game.profile)
        was, call = self._call, self._invitations.look()
        self._call = call = call if call and call.state in ("invited", "called") else None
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
        if not self._call:
            return []
        accept = Offer("accept", "w", "Play the match", self._accept, why_busy, Rank.URGENT)
        return [accept._replace(while_typing=True)]

    def _accept(self, _: str) -> None:
        self._game.go("join", "match")
