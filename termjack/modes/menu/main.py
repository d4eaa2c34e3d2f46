"""The menu: the ways to play with their states, and then the way to everything else."""

from pkgutil import resolve_name

from termjack.game.browsing import Chooser
from termjack.game.game import MAIN, Entry, Game
from termjack.game.scene import Choice, Header, Item
from termjack.game.updates import Update, spoken
from termjack.store.paths import shown_name


def save_again(game: Game, _: str) -> None:
    game.profile.save_again()
    if game.profile.saving:
        game.sessions[-1].post(spoken("Saved."))


class MainMenu(Chooser):
    def __init__(self, game: Game, _: str) -> None:
        super().__init__(game)
        self._items = self._items_now()

    def news(self) -> list[Update]:
        if self.game.sessions[-1] is self:
            self._items = self._items_now()
        return super().news()

    def _items_now(self) -> list[Item]:
        entries = self.game.listed_in(MAIN)
        if not (self.profile.saving or self.profile.practice):
            entries.append(self.game.entries["save"])
        return list(map(self._item, entries))

    def _item(self, entry: Entry) -> Item:
        state, tile = resolve_name(entry.tile)(self.game) if entry.tile else ("", None)
        return Item(self.game.offer(entry.word, entry.key), state, tile=tile)

    def items(self) -> list[Item]:
        return self._items

    def scene(self) -> Choice:
        return Choice(Header("Menu", figure=shown_name(self.profile.name)), self._items, self.at)
