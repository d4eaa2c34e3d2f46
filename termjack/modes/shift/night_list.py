"""The list of the player's kept nights."""

from functools import partial
from math import ceil

from termjack.errors import Refusal
from termjack.game.browsing import step_offer
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.profile.nights import KeptNight
from termjack.text import nights as listing
from termjack.text.layout import fold, grid

_A_PAGE = 9  # so that each has a digit, and they fit the smallest window
_ROOM_FOR_TERMS, _ROOM_FOR_FILTERS = 50, 76


class NightList(Session):
    """Newest first. Only those on the page are read."""

    def __init__(self, game: Game, _: str) -> None:
        super().__init__(game)
        self._numbers = [] if self.profile.practice else self.profile.nights.numbers()[::-1]
        self._pages = max(ceil(len(self._numbers) / _A_PAGE), 1)
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = page % self._pages
        numbers = self._numbers[self._page * _A_PAGE :][:_A_PAGE]
        self._shown = {n: self._read(n) for n in numbers}

    def _read(self, n: int) -> KeptNight | None:
        try:
            return self.profile.nights.night(n)
        except Refusal:
            return None

    def offers(self) -> list[Offer]:
        opens = [
            Offer("", str(key), "", partial(self._open, n), rank=Rank.HIDDEN)
            for key, n in enumerate(self._shown, 1)
        ]
        keys = step_offer([], lambda: None)._replace(
            key=f"1-{len(opens)}" if opens[1:] else "1", label="Open"
        )
        older = step_offer(["Right"], partial(self._turn_to, self._page + 1))
        return [
            *opens,
            *([keys._replace(rank=Rank.MAIN)] if opens else []),
            *([older._replace(key="n", label="Older", rank=Rank.MINOR)] if self._pages > 1 else []),
            step_offer(["Left"], partial(self._turn_to, self._page - 1)),
            *super().offers(),
        ]

    def _open(self, n: int, _: str) -> None:
        self.game.go("report", str(n))

    def scene(self) -> Page:
        header = Header("Nights", figure=f"{self._page + 1} of {self._pages}")
        return Page(header, Text(self._lines), self._page, spoken=self._spoken)

    def _lines(self, width: int) -> list[str]:
        if not self._shown:
            return fold(listing.NO_NIGHTS, width)
        rows = [["Key  Night", "Ended", "", ""]]
        for key, (n, night) in enumerate(self._shown.items(), 1):
            if night:
                about = [listing.terms(night), " ".join(night.ending.filters)]
                rows.append([f"{key}    {listing.when(night)}", listing.result(night), *about])
            else:
                rows.append([f"{key}    number {n}", "damaged", "", ""])
        columns = 2 + (width >= _ROOM_FOR_TERMS) + (width >= _ROOM_FOR_FILTERS)
        return grid([row[:columns] for row in rows], width)

    def _spoken(self, width: int) -> list[str]:
        told = [
            next(iter(listing.sentences([night]))) if night else f"{n}. Damaged."
            for n, night in reversed(self._shown.items())
        ]
        return [*told, "Type report or replay, and a number."] if told else [listing.NO_NIGHTS]
