"""The latest match among friends, for one player who may be anywhere: hearing of it, and going in.

The shared table has its own notes and keys for it. Anywhere else there is a banner.
"""

from contextlib import suppress
from enum import Enum, auto
from typing import TYPE_CHECKING

from termjack.engine.rules import SHARED
from termjack.errors import Refusal
from termjack.game.company import MATCH_KEY, PASS_KEY
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Note
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.shared.players import who
from termjack.store import wakeup
from termjack.store.paths import shown_name
from termjack.store.shared_file import MATCH

if TYPE_CHECKING:
    from termjack.modes.friends.inbox import Call, Inbox
    from termjack.modes.friends.session import FriendsSession

_TOO_LATE = "That call is over; you can watch a match, or call one, at the shared table"
_KEYS_ARE_KEPT = 5  # seconds after a banner goes by itself, so that a late key does nothing else
_WAYS_IN = {
    "invited": ("Play the match", Rank.URGENT),
    "called": ("Play the match", Rank.MAIN),
    "playing": ("Watch", Rank.MINOR),
    "yours": ("Your match", Rank.MAIN),
    "over": ("Match", Rank.MINOR),
}


class _State(Enum):
    IDLE = auto()  # there is nothing to answer or to return to
    INVITED = auto()  # and has yet to answer
    INSIDE = auto()  # the match is on the screen
    LEFT = auto()  # still in the match, but on a screen other than the shared table
    DISMISSED = auto()  # the player has passed on the call, or hidden the way back


_WITH_A_BANNER = (_State.INVITED, _State.LEFT)


class Calls:
    """A game has one, as its interruptions."""

    def __init__(self, game: Game) -> None:
        self._game, self._state = game, _State.IDLE
        self._inbox: Inbox | None = None
        self._entered: FriendsSession | None = None
        self.call: Call | None = None  # as of the last news
        self._told_at_the_table = ("", "")  # a match's name and state
        self._keys_until = float("-inf")

    @property
    def inbox(self) -> "Inbox":
        if not self._inbox:
            from termjack.modes.friends.inbox import Inbox

            self._inbox = Inbox(self._game.profile)
        return self._inbox

    @property
    def session(self) -> "FriendsSession | None":
        """While the player is in a match, or watches it."""
        return self._entered if self._entered and not self._entered.has_left else None

    @property
    def _is_at_the_table(self) -> bool:
        table = self._game.table
        return self._game.sessions[-1:] == [table] and table.rules.name == SHARED

    @property
    def _has_banner(self) -> bool:
        return self._state in _WITH_A_BANNER and not self._is_at_the_table

    def look(self) -> "Call | None":
        has_match = self._inbox or (not self._game.profile.practice and MATCH.path.exists())
        return self.inbox.look() if has_match else None

    def sit_down(self) -> None:
        """One who has a seat in a match goes straight back to it. An old result is no news."""
        call = self.look()
        self._told_at_the_table = (call.name, "over") if call and call.state == "over" else ("", "")
        if call and call.state == "yours":
            with suppress(Refusal):  # an open hand at the table must be finished first
                self.enter()

    def news(self) -> list[Update]:
        earlier, self.call = self.call, self.look()
        is_same_match = earlier and self.call and earlier.name == self.call.name
        was = self._state if is_same_match or not self.call else _State.IDLE
        self._state = self._state_after(was)
        news = self._announce(was) if self._state is not was else []
        if not self.call or self.session:
            return news
        if self.call.state == "over" and (missed := self.inbox.missed()):
            news.append(Note(missed, "accent", optional=self._is_at_the_table, waits=True))
        return news + self._table_news(self.call) if self._is_at_the_table else news

    def _state_after(self, was: _State) -> _State:
        call = self.call
        if call and call.state == "invited" and call.seconds:
            return was if was is _State.DISMISSED else _State.INVITED
        if self.session:
            return _State.INSIDE
        if call and call.state == "yours" and call.is_still_in:
            left = _State.IDLE if self._is_at_the_table else _State.LEFT
            return was if was is _State.DISMISSED else left
        return _State.IDLE

    def _announce(self, was: _State) -> list[Update]:
        """A change of state, for line mode and the bell."""
        bell: list[Update] = [Signal.BELL] if self._state is _State.INVITED else []
        if self._is_at_the_table:
            return bell
        if self.call and self._has_banner:
            return [*bell, spoken(self.call.told("type accept", "pass"))]
        if was in _WITH_A_BANNER and self._state is _State.IDLE:
            self._keys_until = self._game.clock() + _KEYS_ARE_KEPT
            return [spoken("That call is over.")] if was is _State.INVITED else []
        return []

    def _table_news(self, call: "Call") -> list[Update]:
        """Those at the table hear of every stage of a match, whether or not they are in it."""
        if self._told_at_the_table == (call.name, call.state):
            return []
        self._told_at_the_table, told = (call.name, call.state), call.told("type match", "pass")
        return [Note(told, "accent", optional=True) if call.state == "over" else spoken(told)]

    def timeout(self) -> float | None:
        """A match in play has its clocks run by those at the shared table, and by no one else."""
        if self.call and self._state is not _State.INSIDE:
            keeps_time = self.call.state != "playing" or self._game.table.rules.name == SHARED
            if keeps_time and (seconds := self.inbox.timeout()) is not None:
                return seconds
        left = self._keys_until - self._game.clock()
        return left if left > 0 else None

    def banner(self) -> list[str]:
        if not (self.call and self._has_banner):
            return []
        play, other = MATCH_KEY, PASS_KEY
        if self._state is _State.LEFT:
            whats = ["Your match goes on"]
            ways = [
                f"press {play} to return, or {other} to hide this",
                f"{play} returns, {other} hides",
            ]
        else:
            whats = [f"{shown_name(self.call.players[0])} calls a match", "A match is called"]
            ways = [f"press {play} to play, or {other} to pass", f"{play} plays, {other} passes"]
        if self._game.table.why_busy():
            ways = [f"finish your round, and press {play}", "finish your round"]
        return [f"{what}: {how}" for what in whats for how in ways]

    def offers(self) -> list[Offer]:
        """These refuse only when tried, or their keys would fall through to the session."""
        accept = Offer("accept", "", "", self._accept, rank=Rank.HIDDEN, while_typing=True)
        rematch = accept._replace(word="rematch", act=lambda _: self._game.go("rematch"))
        words = [] if self.session else [rematch]
        are_kept = self._game.clock() < self._keys_until and not self._is_at_the_table
        if not (self._has_banner or are_kept):
            return [accept, *words]
        decline = accept._replace(word="pass", key=PASS_KEY, act=self._dismiss)
        return [accept._replace(key=MATCH_KEY), decline, *words]

    def table_offers(self, why_busy: str | None) -> list[Offer]:
        state = self.call.state if self.call else "over"
        label, rank = _WAYS_IN[state]
        if state == "over" and not self._others_online():
            rank = Rank.UNLISTED
        match = Offer("match", MATCH_KEY, label, self._go_in, why_busy, rank, while_typing=True)
        why_not = None if state == "invited" else "Nobody has asked you to a match"
        rank = Rank.UNLISTED if why_busy else Rank.URGENT
        return [
            match._replace(other_words=["watch"], about="call a match, or join or watch one"),
            Offer("pass", PASS_KEY, "No thanks", self._decline, why_not, rank, while_typing=True),
        ]

    def enter(self, is_rematch: bool = False) -> "FriendsSession":
        """Go into the match that is on, or call one. Any of the last's players may call a rematch.

        Those at the table are expected, and for a rematch so are those who played.
        """
        from termjack.modes.friends.call import enter

        if not self._game.profile.saving:
            raise Refusal("A match among friends needs a game that is being saved")
        you, online = self._game.profile.name, self._others_online()
        there = [player for player in who() if player.state != "away"]
        last_players = self.inbox.last_players() if is_rematch else []
        may_call = you in last_players or any(p.name == you and p.seat is not None for p in there)
        likely = dict.fromkeys([*(player.name for player in there), *last_players])
        expected = [name for name in likely if name in online]
        also_told = sorted(online - set(expected))
        self._entered = enter(self._game, lambda: self.inbox.enter(expected, also_told, may_call))
        self._game.sessions[-1].post(Note(self.inbox.missed(), "accent"))
        return self._entered

    def _others_online(self) -> set[str]:
        return wakeup.owners() - {self._game.profile.name}

    def _go_in(self, _: str) -> None:
        self.enter()

    def _accept(self, _: str) -> None:
        call = self.look()
        if not (call and (call.seconds or (call.state == "yours" and not self.session))):
            raise Refusal(_TOO_LATE)
        self.enter()

    def _decline(self, _: str) -> None:
        self.inbox.decline()

    def _dismiss(self, _: str) -> None:
        if not self._has_banner:
            raise Refusal(_TOO_LATE)
        if self._state is _State.INVITED:
            with suppress(Refusal):  # the call then runs out by itself
                self.inbox.decline()
        self._state = _State.DISMISSED


def calls_of(game: Game) -> Calls:
    assert isinstance(game.interruptions, Calls)
    return game.interruptions
