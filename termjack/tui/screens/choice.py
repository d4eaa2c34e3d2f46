"""The one screen for a choice."""

from termjack.game.offers import Rank, keys_taken_by
from termjack.game.scene import Choice
from termjack.tui.draw.pages.choice import draw_choice, key_rows
from termjack.tui.draw.widgets.keys import QUIT, with_help
from termjack.tui.draw.widgets.page import draw_page
from termjack.tui.screens import keymap
from termjack.tui.screens.controls import keys_of
from termjack.tui.screens.screen import Screen
from termjack.tui.term.frame import Frame


class ChoiceScreen(Screen):
    scene: Choice

    def press(self, key: str) -> bool:
        return super().press(keymap.WHEEL.get(key, key))

    def draw(self, frame: Frame) -> None:
        keys = [*keys_of(self.offers, Rank.MAIN, Rank.WAY_OUT, Rank.MINOR), QUIT]
        scene = self._without_taken_keys()
        rows = key_rows(scene, frame.width)
        area = draw_page(frame, self.style, scene.header, with_help(keys, frame.width), rows)
        chosen_deck = self.profile.settings.deck
        draw_choice(
            frame, self.style, self.stack.style, area, scene, self.session.rules, chosen_deck
        )

    def _without_taken_keys(self) -> Choice:
        taken = keys_taken_by(self.stack.game.interruptions.offers())
        items = [
            item._replace(offer=item.offer._replace(key=" ")) if item.offer.key in taken else item
            for item in self.scene.items
        ]
        return self.scene._replace(items=items)
