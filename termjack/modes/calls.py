"""A match among friends, as it is heard of anywhere but at the shared table."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from termjack.engine.rules import SHARED
from termjack.errors import Refusal
from termjack.game.company import MATCH_KEY, PASS_KEY
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.game.updates import Signal, Update, spoken
from termjack.store.paths import shown_name
from termjack.store.shared_file import MATCH

if TYPE_CHECKING:
    from termjack.modes.friends.invitations import Invitation, Invitations

_TOO_LATE = "That call is over; you can watch a match, or call one, at the shared table"
_KEYS_ARE_KEPT = 5  # seconds after a call ends, so that a late key does nothing else


@dataclass
class _Heard:
    """What the player has had to do with the latest match."""

    name: str = ""
    was_told: bool = False
    was_invited: bool = False
    has_answered: bool = False  # here, or at the shared table
    awaits_result: bool = False
    hides_way_back: bool = False


class Calls:
    """It shows a call that is open, or the way back to a match that the player has left."""

    def __init__(self, game: Game) -> None:
        self._game, self._heard = game, _Heard()
        self._invitations: Invitations | None = None  # once the home has had a match
        self._shown: Invitation | None = None
        self._keys_until = float("-inf")

    def _latest(self) -> "Invitation | None":
        if not self._invitations:
            if self._game.profile.practice or not MATCH.path.exists():
                return None
            from termjack.modes.friends.invitations import Invitations  # only company pays for it

            self._invitations = Invitations(self._game.profile)
        return self._invitations.look()

    @property
    def _is_seated(self) -> bool:
        return self._game.table.rules.name == SHARED

    @property
    def _is_at_the_shared_table(self) -> bool:
        """That table tells of a match itself."""
        return self._game.sessions[-1:] == [self._game.table] and self._is_seated

    def _can_go_into(self, call: "Invitation") -> bool:
        if call.state != "yours":
            return call.state in ("invited", "called") and call.seconds > 0
        from termjack.modes.friends.call import is_in_a_match  # only a match pays for it

        return not is_in_a_match(self._game)

    def news(self) -> list[Update]:
        latest, was = self._latest(), self._shown
        self._take_note(latest)
        self._shown = latest if latest and self._should_show(latest) else None
        if self._shown:
            return self._announce(self._shown, was_shown=was is not None)
        state = latest.state if latest else None
        was_taken_up = state == "yours"
        if was and not was_taken_up:
            self._keys_until = self._game.clock() + _KEYS_ARE_KEPT
            if was.state != "yours" and not self._is_at_the_shared_table:
                return [spoken("That call is over.")]
        return self._result() if state == "over" else []

    def _announce(self, call: "Invitation", was_shown: bool) -> list[Update]:
        """For line mode, and the bell. Each is given once."""
        if call.state == "yours":
            return [] if was_shown else [spoken(call.told("type accept", ""))]
        if self._heard.was_told:
            return []
        self._heard.was_told, caller = True, shown_name(call.players[0])
        return [Signal.BELL, spoken(f"{caller} calls a match: type accept to play, or pass.")]

    def _take_note(self, latest: "Invitation | None") -> None:
        if not latest or latest.name != self._heard.name:
            self._heard = _Heard(latest.name if latest else "")
        heard, state = self._heard, latest.state if latest else "over"
        heard.was_told |= self._is_at_the_shared_table
        heard.was_invited |= state == "invited"
        heard.has_answered |= state == "yours" or (heard.was_invited and state != "invited")
        heard.awaits_result |= state == "yours" and not self._is_seated

    def _should_show(self, call: "Invitation") -> bool:
        if self._is_at_the_shared_table or not self._can_go_into(call):
            return False
        if call.state == "yours":
            return call.is_still_in and not self._heard.hides_way_back
        return not self._heard.has_answered

    def _result(self) -> list[Update]:
        """For one who left the match before its end."""
        if not (self._heard.awaits_result and self._invitations):
            return []
        self._heard.awaits_result, missed = False, self._invitations.missed()
        return [Note(missed, "accent")] if missed else []

    def banner(self) -> list[str]:
        if not self._shown:
            return []
        play, other = MATCH_KEY, PASS_KEY
        if self._shown.state == "yours":
            whats = ["Your match goes on"]
            ways = [
                f"press {play} to return, or {other} to hide this",
                f"{play} returns, {other} hides",
            ]
        else:
            whats = [f"{shown_name(self._shown.players[0])} calls a match", "A match is called"]
            ways = [f"press {play} to play, or {other} to pass", f"{play} plays, {other} passes"]
        if self._game.table.why_not(Ask.PAUSE):
            ways = [f"finish your round, and press {play}", "finish your round"]
        return [f"{what}: {how}" for what in whats for how in ways]

    def offers(self) -> list[Offer]:
        """They say why not only when they are tried, so that they keep their keys from others."""
        accept = Offer("accept", "", "", self._accept, rank=Rank.HIDDEN, while_typing=True)
        are_kept = self._game.clock() < self._keys_until and not self._is_at_the_shared_table
        if not (self._shown or are_kept):
            return [accept]
        decline = accept._replace(word="pass", key=PASS_KEY, act=self._pass)
        return [accept._replace(key=MATCH_KEY), decline]

    def timeout(self) -> float | None:
        if self._invitations and (self._shown or self._heard.awaits_result):
            return self._invitations.timeout()
        left = self._keys_until - self._game.clock()
        return left if left > 0 else None

    def _accept(self, _: str) -> None:
        from termjack.modes.shared.session import go_into_match  # only a match pays for it

        if not ((call := self._latest()) and self._can_go_into(call)):
            raise Refusal(_TOO_LATE)
        go_into_match(self._game)

    def _pass(self, _: str) -> None:
        if not (self._invitations and self._shown):
            raise Refusal(_TOO_LATE)
        if self._shown.state == "yours":
            self._heard.hides_way_back = True
        else:
            with suppress(Refusal):  # the call then runs out by itself
                self._invitations.decline()
        self._heard.has_answered, self._shown = True, None
