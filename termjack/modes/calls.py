"""A match that is called at the shared table, as it is heard wherever else the player is."""

from typing import TYPE_CHECKING

from termjack.engine.rules import SHARED
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.table import Ask
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.shared.players import others_there
from termjack.store.paths import shown_name
from termjack.store.shared_file import MATCH

if TYPE_CHECKING:
    from termjack.modes.friends.invitations import Invitation, Invitations

_KEY = "w"
_TOO_LATE = "That call is over; you can watch a match, or call one, at the shared table"
_KEY_IS_KEPT = 5  # seconds after a call ends, so that a late key does nothing else


class Calls:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._invitations: Invitations | None = None  # once there is somebody to call a match
        self._call: Invitation | None = None  # while it is on show
        self._told = self._invited_to = ""  # the names of matches
        self._key_until = float("-inf")

    def _open_call(self) -> "Invitation | None":
        if not self._invitations:
            profile = self._game.profile
            if profile.practice or not MATCH.path.exists() or not others_there(profile):
                return None
            from termjack.modes.friends.invitations import Invitations  # only company pays for it

            self._invitations = Invitations(profile)
        call = self._invitations.look()
        return call if call and call.state in ("invited", "called") else None

    def news(self) -> list[Update]:
        game, call, told = self._game, self._open_call(), self._told
        if self._call and not call:
            self._key_until = game.clock() + _KEY_IS_KEPT
        self._call = None
        if not call:
            return []
        self._told = call.name
        self._invited_to = call.name if call.state == "invited" else self._invited_to
        has_passed = call.state == "called" and self._invited_to == call.name
        if has_passed or self._is_at_the_shared_table:  # which tells of it itself
            return []
        self._call = call
        said = spoken(f"{shown_name(call.players[0])} calls a match: type accept to play.")
        return [] if told == call.name else [Signal.BELL, said]

    @property
    def _is_at_the_shared_table(self) -> bool:
        table = self._game.table
        return self._game.sessions[-1:] == [table] and table.rules.name == SHARED

    @property
    def _why_busy(self) -> str | None:
        table = self._game.table
        return table.why_not(Ask.PAUSE if table.rules.name == SHARED else Ask.LEAVE)

    def banner(self) -> list[str]:
        if not self._call:
            return []
        called = f"{shown_name(self._call.players[0])} calls a match"
        ways = [f"press {_KEY} to play", f"press {_KEY}"]
        if self._why_busy:
            ways = [f"finish your round, and press {_KEY}", "finish your round"]
        return [f"{what}: {how}" for what in (called, "A match is called") for how in ways]

    def offers(self) -> list[Offer]:
        """Accepting says why not only when it is tried, so that it keeps its key from others."""
        is_kept = self._game.clock() < self._key_until and not self._is_at_the_shared_table
        key = _KEY if self._call or is_kept else ""
        offers = [Offer("accept", key, "", self._accept, rank=Rank.HIDDEN, while_typing=True)]
        if self._call and self._call.state == "invited":
            offers.append(Offer("pass", "", "", self._pass, rank=Rank.HIDDEN))
        return offers

    def timeout(self) -> float | None:
        if self._call and self._invitations:
            return self._invitations.timeout()
        left = self._key_until - self._game.clock()
        return left if left > 0 else None

    def _accept(self, _: str) -> None:
        if not self._open_call():
            raise Refusal(_TOO_LATE)
        if reason := self._why_busy:
            raise Refusal(reason)
        self._game.go("join", "match")

    def _pass(self, _: str) -> None:
        assert self._invitations
        self._invitations.decline()
