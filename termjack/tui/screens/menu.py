"""The menu, behind which everything beyond the table stays."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, get_args

from termjack.engine.cards import HIDDEN
from termjack.engine.view import View
from termjack.game.drills.exercises import PACES, STRATEGY_KINDS, Exercise
from termjack.profile.settings import Colours, Speed
from termjack.text.news import tour_state
from termjack.tui.draw.widgets.choices import Choice, draw_choices, width_of
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page, draw_sample
from termjack.tui.draw.widgets.top_bar import TopBar
from termjack.tui.screens import keymap
from termjack.tui.screens.places import Go, Place, ToChart, ToDaily, ToDrill
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.term.frame import Frame, Rect

_EACH_SUIT = ["AS", "KH", "7D", "4C", HIDDEN]
_SWITCH = {"off": False, "on": True}


class Item(NamedTuple):
    choice: Choice  # with no key, it takes its number
    choose: Callable[[], None]


def item(text: str, choose: Callable[[], None], key: str = "") -> Item:
    return Item(Choice(key, text), choose)


class Menu(Screen):
    title = ""
    takes_digits = scrolls = True
    _at = 0

    def items(self) -> list[Item]:
        raise NotImplementedError

    def link(self, text: str, place: Place, key: str = "") -> Item:
        return item(text, partial(self.stack.go, place), key)

    def setting(self, text: str, name: str, values: Mapping[str, object], key: str = "") -> Item:
        """An item that steps a setting through these values, by their words."""
        words = list(values)
        at = list(values.values()).index(getattr(self.profile.settings, name))
        following = {name: values[words[(at + 1) % len(words)]]}
        return Item(Choice(key, text, words[at], words), lambda: self.profile.change(**following))

    def _choices(self) -> list[Choice]:
        return [
            choice._replace(key=choice.key or keymap.list_key(index))
            for index, (choice, _) in enumerate(self.items())
        ]

    def draw(self, frame: Frame) -> None:
        top_bar = TopBar(self.title, figure=self.profile.name)
        area = self.draw_above(
            frame, draw_page(frame, self.style, top_bar, [Key("Enter", "Choose"), BACK, QUIT])
        )
        choices = self._choices()
        width = width_of(choices, area.width)
        draw_choices(
            frame, self.style, area._replace(x=area.centred(width), width=width), choices, self._at
        )

    def draw_above(self, frame: Frame, area: Rect) -> Rect:
        """Returns the room that is left for the list."""
        return area

    def press(self, key: str) -> bool:
        keys = [choice.key for choice in self._choices()]
        if key in keymap.BACK:
            self.close()
        elif key == "Enter" or key in keys:
            self._at = keys.index(key) if key in keys else min(self._at, len(keys) - 1)
            self.items()[self._at].choose()
        elif key in keymap.STEPS:
            self._at = (self._at + keymap.STEPS[key]) % len(keys)
        else:
            return False
        return True


class MainMenu(Menu):
    title = "Menu"

    def __init__(self, stack: Stack, view: View) -> None:
        super().__init__(stack)
        self._view = view

    def items(self) -> list[Item]:
        stack = self.stack
        items = [
            self.link("Statistics", Go.STATISTICS),
            self.link("History", Go.HISTORY),
            self.link("Scores", Go.SCORES),
            self.link("Strategy chart", ToChart(self._view)),
            item("Drills", lambda: stack.open(DrillMenu(stack))),
            self.setting("Coach", "coach", _SWITCH),
            self.setting("Hi-Lo count", "count", _SWITCH),
            self.setting("Speed", "speed", {speed: speed for speed in get_args(Speed)}),
            item("Look", lambda: stack.open(LookMenu(stack))),
            self.setting("Mouse", "mouse", _SWITCH, key="m"),
            self.link(f"The tour: {tour_state(self.profile.player.tour)}", Go.TOUR, key="u"),
            self.link("The daily", ToDaily(), key="a"),
            self.link("Feats", Go.FEATS, key="f"),
            self.link("Lesson", Go.LESSON, key="l"),
        ]
        if not self.profile.saving and not self.profile.practice:
            items.append(item("Try saving again", self.profile.save_again, key="r"))
        return items


class LookMenu(Menu):
    title = "Look"

    def items(self) -> list[Item]:
        decks = {"pictures": "pictures", "lines": "lines", "ASCII": "ascii"}
        return [
            self.setting("Cards", "deck", decks),
            self.setting("Colours", "colours", {depth: depth for depth in get_args(Colours)}),
            self.setting("Background", "felt", {"table": True, "terminal": False}),
            self.setting("Suits", "four_colours", {"2 colours": False, "4 colours": True}),
        ]

    def draw_above(self, frame: Frame, area: Rect) -> Rect:
        style, chosen = self.style, self.profile.settings.deck
        rows = 10 if area.height >= 20 else 5
        y = draw_sample(frame, style, area, self.rules, rows, _EACH_SUIT)
        if style.deck != chosen:
            needs = "256 colours" if style.deck == "lines" else "UTF-8"
            frame.centre(y, f"Those cards need {needs}.", style.quiet)
        return area._replace(y=y + 1, height=rows - 1)


class DrillMenu(Menu):
    title = "Drills"

    def items(self) -> list[Item]:
        exercises = {f"Strategy: {kind}": Exercise(self.rules, kind) for kind in STRATEGY_KINDS}
        for name, pace in PACES.items():
            exercises[f"Counting: {name}"] = Exercise(self.rules, "count", pace=pace)
        exercises["Plays by the count"] = Exercise(self.rules, "indices")
        drills = [self.link(text, ToDrill(exercise)) for text, exercise in exercises.items()]
        return [*drills, self.setting("Count check in play", "count_check", _SWITCH)]
