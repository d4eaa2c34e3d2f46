"""The menu, behind which everything beyond the table stays."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, get_args

from termjack.engine.cards import HIDDEN
from termjack.engine.view import View
from termjack.game.scene import TROPHY, Header
from termjack.game.table import Ask
from termjack.modes.daily import dates
from termjack.modes.daily.hands import rules_on
from termjack.modes.daily.streaks import tile
from termjack.modes.match.progress import tour_state
from termjack.modes.shared.players import others_there
from termjack.profile.choices import Colours, Speed
from termjack.text import shared
from termjack.tui.draw.front_door import NEEDS, Way, cards_picture, draw_front_door, seats_picture
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.widgets.choices import Choice, draw_choices, width_of
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page, draw_sample
from termjack.tui.screens import old_keymap as keymap
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.screens.places import Go, Place, ToCalendar, ToChart, ToDaily
from termjack.tui.term.frame import Frame, Rect

_EACH_SUIT = ["AS", "KH", "7D", "4C", HIDDEN]
_SWITCH = {"off": False, "on": True}


class Item(NamedTuple):
    choice: Choice  # with no key, it takes its number
    choose: Callable[[], None]


def item(text: str, choose: Callable[[], None], key: str = "") -> Item:
    return Item(Choice(key, text), choose)


class Menu(Screen):
    """A list of items, each with its key, and one of them marked."""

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
        top_bar = Header(self.title, figure=self.profile.name)
        keys = [Key("Enter", "Choose"), BACK, QUIT]
        self.draw_items(frame, draw_page(frame, self.style, top_bar, keys))

    def draw_items(self, frame: Frame, area: Rect) -> None:
        choices = self._choices()
        width = width_of(choices, area.width)
        area = area._replace(x=area.centred(width), width=width)
        draw_choices(frame, self.style, area, choices, self._at)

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
    """The front door: the ways to play with their states, and then records and settings."""

    title = "Menu"

    def __init__(self, stack: Stack, view: View) -> None:
        super().__init__(stack)
        self._view, self._daily = view, "not in practice" if self.profile.practice else ""
        self._there: tuple[str, ...] = ()

    def poll(self) -> None:
        self._there = others_there(self.profile)
        self._daily = tile(self.game)[0]

    def _ways(self) -> list[Item]:
        here = self.game.table is not self.game.solo
        there = shared.headcount(len(self._there), with_you=here)
        ways = [
            (item("Tables", self._choose_table, "t"), self.game.solo.rules.title),
            (self.link("The tour", Go.TOUR, "u"), tour_state(self.profile.player.tour)),
            (self.link("The daily", ToDaily(), "a"), self._daily),
            (item("Shared table", self._join, "s"), there),
        ]
        return [way._replace(choice=way.choice._replace(value=state)) for way, state in ways]

    def _lists(self) -> dict[str, list[Item]]:
        stack, profile = self.stack, self.profile
        unsaved = not profile.saving and not profile.practice
        return {
            "Learn": [
                self.link("Lesson", Go.LESSON, "l"),
                item("Drills", lambda: self.game.go("drills"), "5"),
                self.link("Strategy chart", ToChart(self._view), "4"),
                self.link("Today's twist", ToDaily(twist=True), "w"),
            ],
            "Records": [
                self.link("Statistics", Go.STATISTICS, "1"),
                self.link("History", Go.HISTORY, "2"),
                self.link("Scores", Go.SCORES, "3"),
                self.link("Calendar", ToCalendar(), "c"),
                self.link("Feats", Go.FEATS, "f"),
                *([self.link("Add a key", Go.PAIRING, "y")] if profile.key else []),
                *([item("Try saving again", profile.save_again, "r")] if unsaved else []),
            ],
            "Settings": [
                self.setting("Coach", "coach", _SWITCH, "6"),
                self.setting("Hi-Lo count", "count", _SWITCH, "7"),
                self.setting("Speed", "speed", {speed: speed for speed in get_args(Speed)}, "8"),
                item("Look", lambda: stack.open(LookMenu(stack)), "9"),
                self.setting("Mouse", "mouse", _SWITCH, "m"),
                self.setting("Bell", "bell", _SWITCH, "z"),
            ],
        }

    def items(self) -> list[Item]:
        return [*self._ways(), *(each for items in self._lists().values() for each in items)]

    def _choose_table(self) -> None:
        self.game.table.check(Ask.LEAVE)
        self.replace_with(Go.LOBBY)

    def _join(self) -> None:
        self.game.join()
        self.close()

    def press(self, key: str) -> bool:
        return super().press({"Left": "Up", "Right": "Down"}.get(key, key))

    def draw_items(self, frame: Frame, area: Rect) -> None:
        if area.width < NEEDS.width or area.height < NEEDS.height:
            super().draw_items(frame, area)
            return
        today, seated = dates.today(), len(self._there) + (self.game.table is not self.game.solo)
        own, tour, daily, company = (
            self.stack.style(theme)
            for theme in (self.game.solo.rules.theme, "downtown", rules_on(today).theme, "vegas")
        )
        pictures = [
            (own, cards_picture(own, ["AS", "KH"])),
            (tour, large_letters(tour, TROPHY)),
            (daily, large_letters(daily, str(today.day))),
            (company, seats_picture(company, seated)),
        ]
        ways = [Way(way.choice, *look) for way, look in zip(self._ways(), pictures, strict=True)]
        lists = {name: [each.choice for each in items] for name, items in self._lists().items()}
        draw_front_door(frame, self.style, area, ways, lists, self._at)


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

    def draw_items(self, frame: Frame, area: Rect) -> None:
        style, chosen = self.style, self.profile.settings.deck
        rows = 10 if area.height >= 20 else 5
        y = draw_sample(frame, style, area, self.rules, rows, _EACH_SUIT)
        if style.deck != chosen:
            needs = "256 colours" if style.deck == "lines" else "UTF-8"
            frame.centre(y, f"Those cards need {needs}.", style.quiet)
        super().draw_items(frame, area._replace(y=y + 1, height=rows - 1))
