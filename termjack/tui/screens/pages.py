"""What every screen to read has in common: a title, tabs and scrolling."""

from collections.abc import Sequence

from termjack import cells
from termjack.game.scene import Header
from termjack.text.layout import Gain, Heading, Loss
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page
from termjack.tui.screens import old_keymap as keymap
from termjack.tui.screens.old_screen import Screen
from termjack.tui.term.decoder import WHEEL_DOWN, WHEEL_UP
from termjack.tui.term.frame import Frame, Look, Rect

_PAGE_KEYS = {"PageUp": -1, "PageDown": 1, "Space": 1}
_TAB_KEYS = {"Left": -1, "Right": 1, "n": 1}
_WHEEL, _NOTCH = (WHEEL_UP, WHEEL_DOWN), 3  # lines
_WIDEST, _MOST_MARGIN = 100, 6


class Page(Screen):
    """Something under a title, which scrolls if need be. A page may have several tabs."""

    title, scrolls = "", True
    tabs: Sequence[str] = ("",)
    tab = 0
    length = 0  # in lines
    top = 0  # the first line that shows

    @property
    def rows(self) -> int:
        return self.stack.size.height - 2

    def scroll_to(self, line: int) -> None:
        self.top = max(0, min(line, self.length - self.rows))

    def own_keys(self) -> list[Key]:
        return []

    def draw_surround(self, frame: Frame) -> Rect:
        keys = []
        if self.length > self.rows:
            keys.append(Key("Space", "More" if self.top + self.rows < self.length else "Top"))
        if len(self.tabs) > 1:
            keys.append(Key("n", "Next"))
        if self.length > self.rows:
            keys.append(Key("j k", "Scroll"))
        own = self.own_keys()
        note = cells.clip(self.tabs[self.tab], frame.width - len(self.title) - 4)
        keys = [*own[:1], BACK, *keys, *own[1:], QUIT]
        return draw_page(frame, self.style, Header(self.title, figure=note), keys)

    def press(self, key: str) -> bool:
        if key in (*keymap.BACK, "Enter", "?"):
            self.close()
        elif key in _TAB_KEYS and len(self.tabs) > 1:
            self.tab, self.top = (self.tab + _TAB_KEYS[key]) % len(self.tabs), 0
            self.lay_out()
        elif key == "Space" and self.top + self.rows >= self.length:
            self.scroll_to(0)
        elif key in _PAGE_KEYS:
            self.scroll_to(self.top + _PAGE_KEYS[key] * self.rows)
        elif key in keymap.STEPS:
            self.scroll_to(self.top + keymap.STEPS[key] * (_NOTCH if key in _WHEEL else 1))
        else:
            return False
        return True


class TextPage(Page):
    """A page of lines, which are made again for each width."""

    _lines: Sequence[str] = ()
    _widest = 0

    def lines(self, width: int) -> list[str]:
        raise NotImplementedError

    @property
    def _width(self) -> int:
        return max(20, min(self.stack.size.width - 2, _WIDEST))

    def lay_out(self) -> None:
        self._lines = self.lines(self._width)
        self.length = len(self._lines)
        widest = max(map(cells.width, self._lines), default=0)
        self._widest = min(max(widest, self._widest), self._width)  # so tabs keep one margin
        self.scroll_to(self.top)

    def draw(self, frame: Frame) -> None:
        style, area = self.style, self.draw_surround(frame)
        looks: dict[type, Look] = {Heading: style.accent, Gain: style.gain, Loss: style.loss}
        x = area.centred(self._widest)
        top = area.y + min(max(0, area.height - self.length + 1) // 2, _MOST_MARGIN)
        for y, line in enumerate(self._lines[self.top : self.top + self.rows], top):
            frame.put(x, y, line, looks.get(type(line), style.text))
