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


class Calls:
    """It shows a call that is open, or the way back to a match that the player has left."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._invitations: Invitations | None = None  # once there is somebody to call a match
        self._call: Invitation | None = None  # while it is on show
        # The names of matches
        self._told = self._invited_to = self._answered = self._hidden = ""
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

    def _can_go_into(self, call: "Invitation") -> bool:
        if call.state != "yours":
            return call.state in ("invited", "called")
        from termjack.modes.friends.call import is_in_a_match  # only a match pays for it

        return not is_in_a_match(self._game)

    def news(self) -> list[Update]:
        if not (latest := self._latest()):
            return self._show(None)
        if latest.state == "invited":
            self._invited_to = latest.name
        elif latest.state == "yours" or self._invited_to == latest.name:
            self._answered = latest.name  # here, or at the shared table
        return [*self._result(latest), *self._show(latest if self._is_news(latest) else None)]

    def _is_news(self, call: "Invitation") -> bool:
        if not self._can_go_into(call):
            return False
        if self._is_at_the_shared_table:  # which tells of it itself
            self._told = call.name
            return False
        if call.state == "yours":
            return call.is_still_in and self._hidden != call.name
        return self._answered != call.name

    def _result(self, latest: "Invitation") -> list[Update]:
        """For one who left the match before its end."""
        if not (self._awaits_result and self._invitations and latest.state == "over"):
            return []
        self._awaits_result, missed = False, self._invitations.missed()
        return [Note(missed, "accent")] if missed else []

    def _show(self, call: "Invitation | None") -> list[Update]:
        was, self._call = self._call, call
        if was and not call:
            self._key_until = self._game.clock() + _KEY_IS_KEPT
            is_too_late = was.state != "yours" and not self._is_at_the_shared_table
            return [spoken("That call is over.")] if is_too_late else []
        if call and call.state == "yours":
            return [] if was else [spoken(call.told("type accept", ""))]
        if not call or self._told == call.name:
            return []
        self._told, caller = call.name, shown_name(call.players[0])
        return [Signal.BELL, spoken(f"{caller} calls a match: type accept to play, or pass.")]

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
        if self._call.state == "yours":
            ways = [
                f"press {_KEY} to return, or {_PASS_KEY} to hide this",
                f"{_KEY} returns, {_PASS_KEY} hides",
            ]
            return [f"Your match goes on: {how}" for how in ways]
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

        if not ((call := self._latest()) and self._can_go_into(call)):
            raise Refusal(_TOO_LATE)
        matches_of(self._game).enter()
        self._call, self._awaits_result = None, True

    def _pass(self, _: str) -> None:
        assert self._invitations and self._call
        if self._call.state == "yours":
            self._hidden = self._call.name
        else:
            self._invitations.decline()
        self._answered, self._call = self._call.name, None
