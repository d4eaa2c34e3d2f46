"""The wait for a called match to begin."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.base import BaseSession
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Flashcards, Header, Note, Page
from termjack.game.session import Session
from termjack.game.updates import Update
from termjack.modes.friends import status as words
from termjack.modes.friends.friends_match import FriendsMatch
from termjack.modes.friends.result import StandingsPage
from termjack.modes.friends.session import FriendsSession
from termjack.modes.match.table import guide_for


def enter(game: Game, find_match: Callable[[], FriendsMatch]) -> FriendsSession:
    """Call a match, or join, return to or watch the one that is on. All else waits under it."""
    game.check_not_busy()
    waiting = list(takewhile(_is_no_match, game.sessions))
    match = FriendsSession(game, find_match, back_to=waiting[-1])
    for last_match in game.sessions[len(waiting) :]:
        game.close(last_match)
    with suppress(Refusal):  # if so, the table sits the player out after a missed deal
        game.table.step_away()
    game.open(match if match.status.stage in ("playing", "over") else CallPage(game, match))
    return match


def _is_no_match(session: BaseSession) -> bool:
    return not isinstance(session, FriendsSession | StandingsPage)


class CallPage(Session):
    """It follows the match's own session, and then gives way to it."""

    is_away, guide = True, guide_for()

    def __init__(self, game: Game, match: FriendsSession) -> None:
        super().__init__(game)
        self._match = match

    @property
    def rules(self) -> Rules:
        return self._match.rules

    def offers(self) -> list[Offer]:
        """The match's own offers are here too, so that trying one says why it must wait."""
        later = [
            offer._replace(rank=Rank.HIDDEN) for offer in self._match.offers() if offer.refusal
        ]
        return [self.way_back("Leave", other_keys=["Esc"]), *later, *self._match.menu_words]

    def news(self) -> list[Update]:
        news, stage = [*super().news(), *self._match.news()], self._match.status.stage
        if stage == "called":
            return news
        if stage == "off":
            self.game.close(self)
        else:
            self._match.post(*news)
            self.game.replace(self, self._match)
        return []

    def timeout(self) -> float | None:
        return self._match.timeout()

    def leave(self, for_good: bool) -> None:
        if self._match not in self.game.sessions:
            self._match.leave(for_good)

    def scene(self) -> Page:
        status, you = self._match.status, self.profile.name
        waiting, accepted = words.waiting(status, you), words.accepted(status, you)
        notes = [
            Note(status.trouble, "accent"),
            Note(waiting, "marked"),
            Note(accepted),
            Note(self.guide.text, "quiet", optional=True),
        ]
        page = Page(Header("A match"), Flashcards(notes), spoken=lambda width: [accepted])
        return page._replace(question=waiting or "Waiting for the match to begin.")
