"""One run of the game: a profile, the coach, and the sessions that are open."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple, Protocol

from termjack.engine.rules import SHARED
from termjack.errors import Displaced, Hangup, Refusal
from termjack.game.base import BaseSession, HomeTable
from termjack.game.coaching.coach import Coach
from termjack.game.coaching.worker import Worker
from termjack.game.offers import Offer, Rank, keys_taken_by
from termjack.game.updates import Update
from termjack.profile.open_profile import OpenProfile
from termjack.profile.waiting import waiting_games

MAIN, LEARN, RECORDS = "the menu", "Learn", "Records"  # where an entry may be listed
_PARTING_SECONDS = 0.3  # for the coach to finish in


class Entry(NamedTuple):
    """Somewhere to go. Its code is named, and is imported only when it is first wanted."""

    word: str
    key: str  # a letter of its label
    label: str
    group: str  # where it is listed, if anywhere
    opens: str  # takes the game and what was typed after the word, and returns any session
    about: str = ""
    tile: str = ""  # for a way to play: takes the game, and returns its state and its Tile
    leaves: bool = False  # whatever is being played
    other_words: Sequence[str] = ()
    is_a_game: bool = False  # away from the table, where the player sits out meanwhile


class LateNews(Protocol):
    """For the table, once it has been worked out."""

    def take(self) -> list[Update] | None:
        """None until it is ready."""

    def wait(self, seconds: float) -> None: ...


class Interruptions(Protocol):
    """What is told over any session, and whose offers come before that session's own."""

    def news(self) -> list[Update]: ...

    def offers(self) -> list[Offer]: ...

    def timeout(self) -> float | None: ...

    def banner(self) -> list[str]:
        """From the longest wording. There is none while there is nothing to show."""


class Game:
    """A front end shows the last of `sessions`, and ends when there are none."""

    table: HomeTable  # where the bankroll is, whether or not that is among the sessions
    interruptions: Interruptions

    def __init__(self, profile: OpenProfile, entries: Sequence[Entry]) -> None:
        self.profile, self.worker = profile, Worker()
        self.coach = Coach(profile, self.worker)
        self.entries = {entry.word: entry for entry in entries}
        self.sessions: list[BaseSession] = []
        self.last_words: dict[str, str] = {}  # by topic, to print once the game is over
        self.late_news: LateNews | None = None
        self.clock: Callable[[], float] = time.monotonic
        self._on_screen = ""

    @property
    def is_new(self) -> bool:
        """Whether the player has yet to choose a first table."""
        return self.profile.player.presence == "new" and self.table.rules.name != SHARED

    def go(self, word: str, text: str = "") -> None:
        """Raises Refusal where the player cannot go there now."""
        entry = self.entries[word]
        if entry.is_a_game:
            self.check_not_busy()
        session = resolve_name(entry.opens)(self, text)
        if entry.is_a_game:
            self.table.step_away()
        if session:
            self.open(session)

    def check_not_busy(self) -> None:
        if reason := self.table.why_busy():
            raise Refusal(reason)

    def offer(self, word: str, key: str = "", rank: Rank = Rank.HIDDEN) -> Offer:
        """To go to an entry."""
        entry = self.entries[word]
        offer = Offer(word, key, entry.label, partial(self.go, word), rank=rank)
        return offer._replace(other_words=entry.other_words, about=entry.about)

    def letter_offer(self, key: str) -> Offer | None:
        """What this letter opens in the menu, for a screen that has no other use for it."""
        shown = self.sessions[-1]
        word = next((entry.word for entry in self.listed_in(MAIN) if entry.key == key), None)
        in_view = self.sessions[1:] or self.sessions  # a hand may wait under the menu
        if not word or any(session.is_in_play for session in in_view):
            return None

        def go(_: str) -> None:
            self.go(word)
            if shown in self.sessions and not shown.is_home:
                self.close(shown)

        return self.offer(word, key)._replace(act=go)

    def take_news(self, session: BaseSession) -> list[Update]:
        """A session's news. The one that is shown gets any interruption's too."""
        news = session.news()
        return news + self.interruptions.news() if self.sessions[-1:] == [session] else news

    def offers_of(self, session: BaseSession) -> list[Offer]:
        """An interruption's offers come first, and the session's lose any key that those use."""
        first, own = self.interruptions.offers(), session.offers()
        if taken := keys_taken_by(first):
            own = [offer._replace(key="") if offer.key in taken else offer for offer in own]
        return first + own

    def timeout_of(self, session: BaseSession) -> float | None:
        timeouts = (session.timeout(), self.interruptions.timeout())
        return min((seconds for seconds in timeouts if seconds is not None), default=None)

    def listed_in(self, group: str) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.group == group]

    def open(self, session: BaseSession) -> None:
        self.sessions.append(session)
        self._remember_screen()

    def close(self, session: BaseSession) -> None:
        self.sessions.remove(session)
        session.leave(for_good=False)
        self._remember_screen()

    def replace(self, session: BaseSession, successor: BaseSession) -> None:
        self.sessions[self.sessions.index(session)] = successor
        session.leave(for_good=False)
        self._remember_screen()

    def _remember_screen(self) -> None:
        """Save which game is open. A script that stays at the table changes nothing here."""
        self.profile.must_save = any(session.is_ranked for session in self.sessions)
        lines = [session.comes_back_by for session in self.sessions if session.comes_back_by]
        if (line := lines[-1] if lines else "") != self._on_screen:
            self._on_screen = self.profile.player.on_screen = line
            self.profile.write()

    def sit(self, table: HomeTable) -> None:
        """Go to this table, past any menu."""
        for session in self.sessions[:0:-1]:
            self.close(session)
        self.table, self.sessions[:] = table, [table]

    def end(self, got_up: bool = True, has_quit: bool = True) -> None:
        """After quitting a game that cannot be resumed, such as a drill, a start is at a table."""
        with suppress(Displaced, Hangup, KeyboardInterrupt):
            self.coach.catch_up(_PARTING_SECONDS)
        while self.sessions and self.sessions[-1] is not self.table:
            with suppress(Displaced):
                self.sessions.pop().leave(for_good=has_quit)
        if has_quit and self._on_screen and self._on_screen not in waiting_games(self.profile):
            with suppress(Displaced):
                self._remember_screen()
        self.table.leave(for_good=got_up)
        self.profile.close(got_up)
