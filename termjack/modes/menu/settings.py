"""The settings, under a few cards that show the look."""

from typing import get_args

from termjack.engine.cards import HIDDEN
from termjack.game.browsing import Chooser
from termjack.game.scene import Choice, Header, Item
from termjack.game.settings import BELL, COACH, COUNT, MOUSE, SPEED, Setting, setting_item
from termjack.profile.settings import Colours
from termjack.store.paths import shown_name

_OF_PLAY = {"c": COACH, "h": COUNT, "s": SPEED, "m": MOUSE, "e": BELL}
_DECKS = {"pictures": "pictures", "lines": "lines", "ASCII": "ascii"}
_LOOKS = {
    "a": Setting("Cards", "deck", values=_DECKS),
    "o": Setting("Colours", "colours", values={depth: depth for depth in get_args(Colours)}),
    "g": Setting("Background", "felt", values={"table": True, "terminal": False}),
    "u": Setting("Suits", "four_colours", values={"2 colours": False, "4 colours": True}),
}
_EACH_SUIT = ["AS", "KH", "7D", "4C", HIDDEN]


class SettingsMenu(Chooser):
    def items(self) -> list[Item]:
        return [
            setting_item(self.profile, setting, key)._replace(shows_in_sample=key in _LOOKS)
            for key, setting in (_OF_PLAY | _LOOKS).items()
        ]

    def scene(self) -> Choice:
        header = Header("Settings", figure=shown_name(self.profile.name))
        return Choice(header, self.items(), self.at, sample=_EACH_SUIT)
