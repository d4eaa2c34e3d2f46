"""The records as one screen, with a tab for each of their pages."""

from functools import partial
from pkgutil import resolve_name

from termjack.game.base import Guide
from termjack.game.browsing import step_offer
from termjack.game.game import RECORDS, Game
from termjack.game.offers import BACK, Offer
from termjack.game.scene import Page
from termjack.game.session import Session
from termjack.game.updates import Update
from termjack.text.layout import listed


class Records(Session):
    guide = Guide("Records", "The letter beside each tab opens it, and n shows its next part.")

    def __init__(self, game: Game, _: str) -> None:
        super().__init__(game)
        self._entries = game.listed_in(RECORDS)
        self._turn_to(0)

    def _turn_to(self, at: int) -> None:
        self._page: Session = resolve_name(self._entries[at].opens)(self.game, "")
        self._at = at

    def news(self) -> list[Update]:
        return [*super().news(), *self._page.news()]

    def offers(self) -> list[Offer]:
        tabs = [
            step_offer([], partial(self._turn_to, at))._replace(key=entry.key, label=entry.label)
            for at, entry in enumerate(self._entries)
        ]
        own = [offer for offer in self._page.offers() if offer.word != BACK]
        return [*tabs, *own, *super().offers()]

    def scene(self) -> Page:
        page = self._page.scene()
        assert isinstance(page, Page) and page.header
        tabs = [(entry.key, entry.label) for entry in self._entries]
        header = page.header._replace(tabs=tabs, at=self._at)
        words = [f"Type {listed([entry.word for entry in self._entries], 'or')}."]
        return page._replace(header=header, tab=(self._at, page.tab), spoken=lambda width: words)
