"""What sessions without cards have in common: lists to choose from, and pages with tabs."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Header, Item, Page, Text
from termjack.game.session import Session
from termjack.game.updates import Update


def step_offer(keys: Sequence[str], step: Callable[[], None]) -> Offer:
    """For keys that only move about."""
    return Offer("", "", "", lambda _: step(), rank=Rank.HIDDEN, other_keys=keys)


def list_key(index: int) -> str:
    """The first ten in a list have a digit each."""
    return str((index + 1) % 10) if index < 10 else " "


class Chooser(Session):
    """A list of items, each with its key, and one of them marked."""

    at = 0

    def __init__(self, game: Game, _: str = "") -> None:
        """An entry passes on what was typed after its word, which a list has no use for."""
        super().__init__(game)

    @abstractmethod
    def items(self) -> list[Item]: ...

    def offers(self) -> list[Offer]:
        """The first is the marked item's."""
        items = self.items()
        self.at = min(self.at, len(items) - 1)
        marked = items[self.at].offer
        by_key = [
            item.offer._replace(
                act=partial(self._choose, at, item),
                refusal=None if item.waits else item.offer.refusal,
                rank=Rank.HIDDEN,
            )
            for at, item in enumerate(items)
        ]
        return [
            marked._replace(word="", key="Enter", label="Choose", rank=Rank.MAIN),
            *by_key,
            step_offer(["Up", "Left", "k"], partial(self._mark, (self.at - 1) % len(items))),
            step_offer(["Down", "Right", "j"], partial(self._mark, (self.at + 1) % len(items))),
            self.way_back(),
        ]

    def _mark(self, at: int) -> None:
        self.at = at

    def _choose(self, at: int, item: Item, text: str) -> Sequence[Update]:
        self.at = at
        return () if item.waits else item.offer.take(text)


class Tabbed(Session):
    """A page of several parts."""

    tab = 0
    tabs: Sequence[str] = ("",)

    def offers(self) -> list[Offer]:
        if len(self.tabs) == 1:
            return super().offers()
        onward = step_offer(["Right"], partial(self._turn, 1))
        return [
            *super().offers(),
            onward._replace(key="n", label="Next", rank=Rank.MINOR),
            step_offer(["Left"], partial(self._turn, -1)),
        ]

    def _turn(self, step: int) -> None:
        self.tab = (self.tab + step) % len(self.tabs)


class TextPage(Session):
    """Lines that never change."""

    def __init__(self, game: Game, title: str, lines: Callable[[int], list[str]]) -> None:
        super().__init__(game)
        self._page = Page(Header(title), Text(lines))

    def scene(self) -> Page:
        return self._page
