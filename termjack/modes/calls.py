"""A match that is called at the shared table, as it is heard wherever else the player is."""

from typing import TYPE_CHECKING

from termjack.engine.rules import SHARED
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.shared.players import others_there
from termjack.store.paths import shown_name
from termjack.store.shared_file import MATCH

if TYPE_CHECKING:
    from termjack.modes.friends.invitations import Invitation, Invitations

_KEY, _PASS_KEY = "w", "x"
_TOO_LATE = "That call is over; you can watch a match, or call one, at the shared table"
_KEY_IS_KEPT = 5  # seconds after a call ends, so that a late key does nothing else


def _is_open(call: "Invitation | None") -> bool:
    return call is not None and call.state in ("invited", "called")


class Calls:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._invitations: Invitations | None = None  # once there is somebody to call a match
        self._call: Invitation | None = None  # while it is on show
        self._told = self._invited_to = ""  # the names of matches
        self._key_until = float("-inf")
        self._awaits_result = False  # of a match that was accepted here

    def _latest(self) -> "Invitation | None":
        if not self._invitations:
            profile, is_seated = self._game.profile, self._game.table.rules.name == SHARED
            if profile.practice or not MATCH.path.exists():
                return None
            if not (is_seated or others_there(profile)):
                return None
            from termjack.modes.friends.invitations import Invitations  # only company pays for it

            self._invitations = Invitations(profile)
        return self._invitations.look()

    def news(self) -> list[Update]:
        latest = self._latest()
        return [*self._result(latest), *self._hear(latest if _is_open(latest) else None)]

    def _result(self, latest: "Invitation | None") -> list[Update]:
        """For one who left the match before its end."""
        if not (self._awaits_result and self._invitations and latest and latest.state == "over"):
            return []
        self._awaits_result, missed = False, self._invitations.missed()
        return [Note(missed, "accent")] if missed else []

    def _hear(self, call: "Invitation | None") -> list[Update]:
        game, told = self._game, self._told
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
        said = spoken(f"{shown_name(call.players[0])} calls a match: type accept to play, or pass.")
        return [] if told == call.name else [Signal.BELL, said]

    @property
    def _is_at_the_shared_table(self) -> bool:
        table = self._game.table
        return self._game.sessions[-1:] == [table] and table.rules.name == SHARED

    @property
    def _why_busy(self) -> str | None:
        return self._game.table.why_not(Ask.PAUSE)

    def banner(self) -> list[str]:
        if not self._call:
            return []
        called = f"{shown_name(self._call.players[0])} calls a match"
        ways = [
            f"press {_KEY} to play, or {_PASS_KEY} to pass",
            f"{_KEY} plays, {_PASS_KEY} passes",
        ]
        if self._why_busy:
            ways = [f"finish your round, and press {_KEY}", "finish your round"]
        return [f"{what}: {how}" for what in (called, "A match is called") for how in ways]

    def offers(self) -> list[Offer]:
        """Accepting says why not only when it is tried, so that it keeps its key from others."""
        is_kept = self._game.clock() < self._key_until and not self._is_at_the_shared_table
        key = _KEY if self._call or is_kept else ""
        offers = [Offer("accept", key, "", self._accept, rank=Rank.HIDDEN, while_typing=True)]
        if self._call:
            offers.append(
                Offer("pass", _PASS_KEY, "", self._pass, rank=Rank.HIDDEN, while_typing=True)
            )
        return offers

    def timeout(self) -> float | None:
        if self._call and self._invitations:
            return self._invitations.timeout()
        left = self._key_until - self._game.clock()
        return left if left > 0 else None

    def _accept(self, _: str) -> None:
        from termjack.modes.shared.session import matches_of  # only a match pays for it

        if not _is_open(self._latest()):
            raise Refusal(_TOO_LATE)
        matches_of(self._game).enter()
        self._awaits_result = True

    def _pass(self, _: str) -> None:
        assert self._invitations and self._call
        self._invitations.decline()
        self._invited_to = self._call.name
