"""The menu: the ways to play with their states, and then records and settings."""

from pkgutil import resolve_name
from typing import get_args

from termjack.engine.cards import HIDDEN
from termjack.game.browsing import Chooser, list_key
from termjack.game.game import Entry, Game
from termjack.game.offers import Offer
from termjack.game.scene import Choice, Header, Item
from termjack.game.settings import BELL, COACH, COUNT, MOUSE, SPEED, Setting, setting_item
from termjack.game.updates import Update, spoken
from termjack.modes.catalog import RECORDS
from termjack.profile.settings import Colours

_SETTINGS = "Settings"
_LOOKS = (
    Setting("Cards", "deck", values={"pictures": "pictures", "lines": "lines", "ASCII": "ascii"}),
    Setting("Colours", "colours", values={depth: depth for depth in get_args(Colours)}),
    Setting("Background", "felt", values={"table": True, "terminal": False}),
    Setting("Suits", "four_colours", values={"2 colours": False, "4 colours": True}),
)
_EACH_SUIT = ["AS", "KH", "7D", "4C", HIDDEN]


def save_again(game: Game, _: str) -> None:
    game.profile.save_again()
    if game.profile.saving:
        game.sessions[-1].post(spoken("Saved."))


class MainMenu(Chooser):
    def __init__(self, game: Game, _: str) -> None:
        super().__init__(game)
        self._places = self._places_now()

    def news(self) -> list[Update]:
        if self.game.sessions[-1] is self:
            self._places = self._places_now()
        return super().news()

    def _places_now(self) -> list[Item]:
        entries = [entry for entry in self.game.entries.values() if entry.group]
        if not (self.profile.saving or self.profile.practice):
            entries.append(self.game.entries["save"]._replace(group=RECORDS))
        return list(map(self._item, entries))

    def _item(self, entry: Entry) -> Item:
        state, tile = resolve_name(entry.tile)(self.game) if entry.tile else ("", None)
        return Item(self.game.offer(entry.word, entry.key), state, group=entry.group, tile=tile)

    def items(self) -> list[Item]:
        def item(setting: Setting, key: str) -> Item:
            return setting_item(self.profile, setting, key, _SETTINGS)

        look = Offer("", "9", "Look", lambda _: self.game.open(LookMenu(self.game)))
        return [
            *self._places,
            *(item(COACH, "6"), item(COUNT, "7"), item(SPEED, "8")),
            *(Item(look, group=_SETTINGS), item(MOUSE, "m"), item(BELL, "z")),
        ]

    def scene(self) -> Choice:
        return Choice(Header("Menu", figure=self.profile.name), self.items(), self.at)


class LookMenu(Chooser):
    def items(self) -> list[Item]:
        return [setting_item(self.profile, look, list_key(at)) for at, look in enumerate(_LOOKS)]

    def scene(self) -> Choice:
        header = Header("Look", figure=self.profile.name)
        return Choice(header, self.items(), self.at, sample=_EACH_SUIT)
