"""The title, and the choice of table and display."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from termjack.engine.cards import HIDDEN
from termjack.engine.rules import OWN, Rules
from termjack.errors import Refusal
from termjack.game.scene import Header, Note
from termjack.modes.daily import dates
from termjack.modes.daily.hands import rules_on
from termjack.modes.match.progress import tour_state
from termjack.modes.shared.players import others_there
from termjack.modes.shared.storage import shown_rules
from termjack.modes.solo.table_list import on_offer
from termjack.profile.choices import Display
from termjack.text import rulebook
from termjack.text.help import LESSON_OFFER
from termjack.text.layout import fold
from termjack.text.narration import bad_table
from termjack.text.shared import invitation, names
from termjack.tui.draw.cards.fans import card_size, draw_fan, fans
from termjack.tui.draw.cards.sizes import Tier
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.draw.widgets.choices import Choice, draw_choices
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.notes import draw_notes
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page, draw_sample
from termjack.tui.screens import old_keymap as keymap
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.screens.places import Go, ToDaily
from termjack.tui.term.frame import Frame, Rect, fitting

_DISPLAYS: dict[str, Display] = {"F1": "cards", "c": "cards", "F5": "text", "x": "text"}
_HAND = ["AS", "JS", "QH", "KD", HIDDEN]
_CREDIT = "After Jack Pritchard's Amiga game and Brian Stein's for the TI-85"
_OFFERS = [f"{LESSON_OFFER} Press l for a {kind}lesson" for kind in ("two-minute ", "")]
_TOUR = "Five-minute matches against rivals"
_LIST_WIDTH = 28
_ROOM_FOR_SAMPLE = 60  # columns


class Title(Screen):
    """For a new player. Whoever has come to join friends is one key from them."""

    _there: tuple[str, ...] = ()

    def poll(self) -> None:
        self._there = others_there(self.profile)

    def draw(self, frame: Frame) -> None:
        style = self.stack.style("vegas")
        area = draw_page(frame, style, None, [Key("Enter", "Start"), Key("?", "Help"), QUIT])
        frame.button(area, "Enter")
        tier = max(layout_for(self.stack.size).tier, Tier.MEDIUM)
        fan = fans(style, tier)[0]
        cards = _HAND[: (area.width + 1) // fan.step]
        logo = large_letters(style, "TERMJACK", times=2 if tier is Tier.LARGE else 1)
        if len(logo[0]) > area.width or area.height < fan.card.height + len(logo) + 6:
            logo = [[(char, style.accent) for char in " ".join("termjack")]]
        broken = "Press a if the cards look broken"
        lines = [
            ("Blackjack in the terminal", style.text),
            (fitting(area.width, _CREDIT, ""), style.quiet),
            (
                fitting(area.width, f"{_TOUR}: press u", "Press u to play against rivals"),
                style.accent,
            ),
            (fitting(area.width, *_OFFERS), style.accent),
            ("Press a for drawn cards" if self._ascii_chosen else broken, style.quiet),
        ]
        if self._there:
            company = invitation(self._there, "press s")
            lines[2] = (fitting(area.width, company, "Press s to join the others"), style.marked)
        if area.height < fan.card.height + len(logo) + len(lines) + 2:
            del lines[1]
        if area.height < fan.card.height + len(logo) + len(lines) + 2:
            del lines[0]
        gap = 1 if area.height >= fan.card.height + len(logo) + len(lines) + 4 else 0
        height = len(logo) + fan.card.height + len(lines) + 2 + gap
        y = area.y + (area.height - height) // 2
        frame.paste(area.centred(len(logo[0])), y, logo)
        y += len(logo) + 1
        draw_fan(frame, style, area.centred(fan.width(len(cards))), y, cards, fan)
        y += card_size(style, tier).height + 1
        for index, (text, look) in enumerate(lines):
            row = y + index + (gap if index >= len(lines) - 3 else 0)
            frame.centre(row, text, look)
            if offered := re.search(r"[Pp]ress (\w)", text):
                frame.button(Rect(area.centred(len(text)), row, len(text), 1), offered[1])

    @property
    def _ascii_chosen(self) -> bool:
        return self.profile.settings.deck == "ascii"

    def press(self, key: str) -> bool:
        if key == "a":
            self.profile.change(deck="pictures" if self._ascii_chosen else "ascii")
        else:
            self.close()
        if key == "s" and self._there:
            self.stack.screens[-1].press(key)  # the lobby
        elif key in ("l", "u"):
            self.stack.go(Go.LESSON if key == "l" else Go.TOUR)
        return True


class _Entry(NamedTuple):
    choice: Choice
    rules: Rules | None  # that give it its look; a bad file has none
    about: str
    go: Callable[[], None]


def _refuse() -> None:
    raise Refusal("That file must be mended first")


class Lobby(Screen):
    """It takes on the look of whichever table is chosen."""

    takes_digits = scrolls = True

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._entries: list[_Entry] = []
        self._tables, self._faults = on_offer(self.profile.save)
        self._at = [rules.name for rules in self._tables].index(super().rules.name)

    @property
    def rules(self) -> Rules:
        return self._entries[self._at].rules or super().rules

    @property
    def _about(self) -> str:
        return self._entries[self._at].about

    def poll(self) -> None:
        today, there = rules_on(dates.today()), others_there(self.profile)
        daily = f"Twenty hands, scored on skill. Today they are at {today.title}."
        tour = f"{_TOUR}, at each table in turn: {tour_state(self.profile.player.tour)}."
        shared = f"Up to five players at one table. There now: {names(there) or 'nobody'}."
        self._entries = [
            *(
                _Entry(
                    Choice(keymap.list_key(index), self._name_of(rules)),
                    rules,
                    rulebook.about(rules),
                    partial(self._sit_at, rules),
                )
                for index, rules in enumerate(self._tables)
            ),
            _Entry(Choice("u", "The tour"), self._tables[0], tour, lambda: self.stack.go(Go.TOUR)),
            _Entry(Choice("a", "The daily"), today, daily, lambda: self.stack.go(ToDaily())),
            _Entry(
                Choice("s", f"Shared: {names(there)}" if there else "Shared table"),
                shown_rules(),
                shared,
                self._go_shared,
            ),
            *(
                _Entry(Choice("!", name), None, bad_table(fault), _refuse)
                for name, fault in self._faults.items()
            ),
        ]

    def _name_of(self, rules: Rules) -> str:
        """A file that still has the title it was copied with goes by its own name."""
        copied = [other.title for other in self._tables].count(rules.title) > 1
        return rules.name.removeprefix(OWN) if copied and not rules.built_in else rules.title

    def _sit_at(self, rules: Rules) -> None:
        self.game.sit_alone(rules)
        self.close()

    def _go_shared(self) -> None:
        self.game.join()
        self.close()

    def draw(self, frame: Frame) -> None:
        style = self.style
        keys = [
            Key("Enter", "Sit down"),
            Key("c", "With cards", optional=True),
            Key("x", "With text", optional=True),
            QUIT,
        ]
        if not self.game.is_new:
            keys.insert(1, BACK)
        wide = frame.width >= _ROOM_FOR_SAMPLE
        top_bar = Header("Choose a table")
        area = draw_page(frame, style, top_bar, keys, key_rows=1 if wide else 2)
        choices = [entry.choice for entry in self._entries]
        if wide and area.height >= 16:
            width = min(area.width - 2, 4 * card_size(style, Tier.FULL).width + 64)
            x = area.centred(width)
            draw_choices(frame, style, area._replace(x=x, width=_LIST_WIDTH), choices, self._at)
            self._describe(
                frame, style, area._replace(x=x + _LIST_WIDTH, width=width - _LIST_WIDTH)
            )
            return
        about = fold(self._about, area.width)[: 3 if self._entries[self._at].rules else 4]
        rows = min(area.height - max(len(about), 3), 2 * len(choices) + 1)
        listed = Rect(area.centred(_LIST_WIDTH - 4), area.y, _LIST_WIDTH, rows)
        draw_choices(frame, style, listed, choices, self._at)
        for y, line in enumerate(about, listed.bottom):
            frame.centre(y, line, style.quiet)

    def _describe(self, frame: Frame, style: Style, area: Rect) -> None:
        if not self._entries[self._at].rules:
            draw_notes(
                frame,
                style,
                area._replace(x=area.x + 2, width=area.width - 4),
                [Note(self._about, "accent")],
            )
            return
        about = fold(self._about, area.width - 8)[:3]
        text_rows = 5
        y = draw_sample(frame, style, area, self.rules, rows_below=text_rows)
        rules = fitting(area.width - 4, *rulebook.main_rules(self.rules))
        for line, look in [*((line, style.text) for line in about), (rules, style.quiet)]:
            y += 1
            frame.put_centred(area, y, line, look)

    def press(self, key: str) -> bool:
        keys = [entry.choice.key for entry in self._entries]
        if key in keymap.STEPS:
            self._at = (self._at + keymap.STEPS[key]) % len(keys)
        elif key in keys:
            self._at = keys.index(key)
            if key.isalpha():  # a table waits for the choice of display
                self._entries[self._at].go()
        elif key == "Enter" or key in _DISPLAYS or (key in keymap.BACK and self.game.is_new):
            if key in _DISPLAYS:
                self.profile.change(display=_DISPLAYS[key])
            self._entries[self._at].go()
            if key == "F5":  # held, it would leave the calculator's table
                self.stack.latch()
        elif key in keymap.BACK:
            self.close()
        else:
            return False
        return True
