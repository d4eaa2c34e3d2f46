"""The one screen for a page. What is longer than the window scrolls."""

from collections.abc import Sequence

from termjack import cells
from termjack.game.base import BaseSession
from termjack.game.offers import Rank, for_key
from termjack.game.scene import Calendar, Flashcards, Graph, Page, Poster, Scene, Splash, Text
from termjack.game.updates import Update
from termjack.tui.draw.pages.calendar import draw_calendar
from termjack.tui.draw.pages.chart import chart_sheet
from termjack.tui.draw.pages.ending import draw_poster
from termjack.tui.draw.pages.graph import graph_sheet
from termjack.tui.draw.pages.posters import draw_flashcards, draw_splash
from termjack.tui.draw.pages.sheet import Sheet, text_sheet
from termjack.tui.draw.widgets.keys import QUIT, Key, rows_for, with_help
from termjack.tui.draw.widgets.page import draw_page
from termjack.tui.screens import keymap
from termjack.tui.screens.controls import answer_keys, keys_of
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.term.frame import Frame, Rect, Size

_PAGES = {"PageUp": -1, "PageDown": 1, "Space": 1}
_LINES = {"Up": -1, "k": -1, "Down": 1, "j": 1}
_NOTCH = 3  # lines
_CONFETTI_SECONDS, _CONFETTI_FRAMES = 0.08, 40


class PageScreen(Screen):
    scene: Page

    def __init__(self, stack: Stack, session: BaseSession) -> None:
        super().__init__(stack, session)
        self._tab: object = 0
        self._widest = 0
        self._scrolled_to: int | None = None  # until then, the page follows its own focus
        self._sheet: Sheet | None = None  # none for a page that is drawn to fit
        self._made_of: object = None  # all that the sheet depends on
        self._confetti_left = 0 if self.profile.settings.speed == "instant" else _CONFETTI_FRAMES
        self._confetti_due = stack.now

    def show(self, updates: Sequence[Update], scene: Scene) -> None:
        super().show(updates, scene)
        if self.scene.tab != self._tab:
            self._tab, self._scrolled_to, self._widest = self.scene.tab, None, 0
        body = self.scene.body
        is_sunrise = isinstance(body, Poster) and body.sky == "sunrise"
        if not (is_sunrise or (isinstance(body, Graph) and body.banner)):
            self._confetti_left = 0
        self._lay_out()

    @property
    def deadline(self) -> float | None:
        return self._confetti_due if self._confetti_left else self._news_due

    def tick(self) -> None:
        self._confetti_left = max(self._confetti_left - 1, 0)
        self._confetti_due += _CONFETTI_SECONDS
        super().tick()

    def skip(self) -> None:
        self._confetti_left = 0

    @property
    def _room(self) -> Size:
        return Size(self.stack.size.width, self.stack.size.height - 2)

    def _lay_out(self) -> None:
        body, style, room = self.scene.body, self.style, self._room
        content = body.version if isinstance(body, Text) else body
        was, self._made_of = self._made_of, (content, self._tab, style, room, self._confetti_left)
        if was == self._made_of:
            return
        if isinstance(body, Splash | Flashcards | Calendar | Poster):
            self._sheet = None
        elif isinstance(body, Text):
            self._sheet, self._widest = text_sheet(style, room, body, self._widest)
        elif isinstance(body, Graph):
            self._sheet = graph_sheet(style, room, body, 1 - self._confetti_left / _CONFETTI_FRAMES)
        else:
            self._sheet = chart_sheet(style, room, body)

    def _top(self, sheet: Sheet) -> int:
        """The first line that shows."""
        wanted = sheet.focus if self._scrolled_to is None else self._scrolled_to
        return max(0, min(wanted, sheet.length - self._room.height))

    def press(self, key: str) -> bool:
        sheet, rows, plain = self._sheet, self._room.height, keymap.WHEEL.get(key, key)
        if not sheet or plain not in (*_PAGES, *_LINES):
            is_idle_wheel = key in keymap.WHEEL and not for_key(self.offers, plain)
            return is_idle_wheel or super().press(plain)
        top = self._top(sheet)
        if key == "Space" and top + rows >= sheet.length:
            if for_key(self.offers, key):
                return super().press(key)
            self._scrolled_to = 0
        elif key in _PAGES:
            self._scrolled_to = top + _PAGES[key] * rows
        else:
            self._scrolled_to = top + _LINES[plain] * (_NOTCH if key in keymap.WHEEL else 1)
        return True

    def draw(self, frame: Frame) -> None:
        style, body, header, sheet = self.style, self.scene.body, self.scene.header, self._sheet
        if header:
            room = frame.width - len(header.title) - 4
            header = header._replace(figure=cells.clip(header.figure, room))
        keys = self._keys(sheet, frame.width)
        rows = rows_for(keys, frame.width) if isinstance(body, Poster) else 1
        area = draw_page(frame, style, header, keys, rows)
        if sheet:
            sheet.draw(frame, Rect(0, area.y, frame.width, area.height), self._top(sheet))
        elif isinstance(body, Splash):
            draw_splash(frame, style, area, body)
        elif isinstance(body, Poster):
            draw_poster(
                frame, style, area, body, round(1 - self._confetti_left / _CONFETTI_FRAMES, 1)
            )
        elif isinstance(body, Calendar):
            draw_calendar(frame, style, area, body)
        elif isinstance(body, Flashcards):
            notes = [*body.notes, *filter(None, [self._question()])]
            draw_flashcards(frame, style, area, body._replace(notes=notes))

    def _keys(self, sheet: Sheet | None, width: int) -> list[Key]:
        first = [
            *answer_keys(self.offers, self._answer),
            *keys_of(self.offers, Rank.MAIN, Rank.WAY_OUT),
        ]
        minor = keys_of(self.offers, Rank.MINOR)
        if not sheet:
            return with_help([*first, *minor, QUIT], width)
        if sheet.length <= self._room.height:
            return [*first, *minor, QUIT]
        has_more = self._top(sheet) + self._room.height < sheet.length
        more = [Key("Space", "More" if has_more else "Top")]
        if not has_more and for_key(self.offers, "Space"):
            more = []
        return [*first, *more, *minor, Key("j k", "Scroll"), QUIT]
