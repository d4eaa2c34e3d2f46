"""The tour's map, and the page after a match."""

from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.scene import Header
from termjack.modes.match.rivals import stops
from termjack.modes.match.stored import YOU
from termjack.modes.match.tour import open_match
from termjack.modes.match.updates import Result
from termjack.profile.choices import STOPS
from termjack.text import news
from termjack.text import tour as words
from termjack.text.layout import fold
from termjack.tui.draw.match.tour_map import draw_map
from termjack.tui.draw.pages.graph import _draw_plot as draw_graph
from termjack.tui.draw.table.celebration import draw_sparkles, large_letters
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page
from termjack.tui.screens import old_keymap as keymap
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.screens.pages import Page
from termjack.tui.screens.places import ToMatch
from termjack.tui.term.frame import Frame, Rect, Size

_STEPS = keymap.STEPS | {"Left": -1, "Right": 1}
_GRAPH = Size(100, 20)  # at the most
_LEAST_GRAPH = 7  # rows
_CONFETTI_SECONDS, _CONFETTI_FRAMES = 0.08, 40


class TourMap(Screen):
    """It takes on the look of the chosen stop, and moves on to each stop as it opens."""

    is_away = is_match = takes_digits = scrolls = True

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._tour = self.profile.player.tour
        self._known: object = None
        self._at, self._open_at = 1, 0

    @property
    def rules(self) -> Rules:
        return stops()[self._at - 1].rules

    def poll(self) -> None:
        now = (self._tour.match, self._tour.next_stop)
        if self.stack.screens[-1] is self and now != self._known:
            self._known, playing = now, open_match(self._tour)
            self._open_at = playing.stop.number if playing and playing.is_begun else 0
            self._at = playing.stop.number if playing else self._tour.next_stop

    def draw(self, frame: Frame) -> None:
        go = Key("Enter", "Go on" if self._open_at == self._at else "Play")
        may_go = self.profile.practice or self._tour.is_open(self._at)
        keys = [Key(f"1-{STOPS}", "Choose"), BACK, Key("?", "Help"), QUIT]
        top_bar = Header("The tour", figure=news.tour_state(self._tour))
        area = draw_page(frame, self.style, top_bar, [go, *keys] if may_go else keys)
        styles = [self.stack.style(stop.rules.theme) for stop in stops()]
        draw_map(frame, styles, area, self._tour, self._at, self._open_at, self.profile.practice)

    def press(self, key: str) -> bool:
        if key in _STEPS:
            self._at = (self._at - 1 + _STEPS[key]) % STOPS + 1
        elif keymap.is_digit(key) and 1 <= int(key) <= STOPS:
            self._at = int(key)
        elif key in ("Enter", "Space", "F5"):
            if self._open_at not in (0, self._at):
                raise Refusal(f"Your match at stop {self._open_at} must be finished first")
            self.stack.go(ToMatch(self._at))
            self.stack.latch()
        elif key in keymap.BACK:
            self.close()
        else:
            return False
        return True


class ResultPage(Page):
    """The place, what it earned, the graph of the stacks, and the decision that cost most."""

    is_away = is_match = True

    def __init__(self, stack: Stack, result: Result) -> None:
        super().__init__(stack)
        self._result, self._stop = result, result.playing.stop
        self.title, self.tabs = f"Stop {self._stop.number}", [self._stop.rules.title]
        self._sheet = Frame(0, 0)
        celebrates = result.won and self.profile.settings.speed != "instant"
        self._frames_left, self._due = _CONFETTI_FRAMES if celebrates else 0, stack.now

    @property
    def rules(self) -> Rules:
        return self._stop.rules

    @property
    def deadline(self) -> float | None:
        return self._due if self._frames_left else None

    def tick(self) -> None:
        self._frames_left, self._due = self._frames_left - 1, self._due + _CONFETTI_SECONDS
        self.lay_out()

    def skip(self) -> None:
        self._frames_left = 0

    def lay_out(self) -> None:
        """The whole page is drawn once, and scrolled where the window is short."""
        result, style, width = self._result, self.style, self.stack.size.width
        share = 1 - self._frames_left / _CONFETTI_FRAMES
        title = "CHAMPION" if result.crowns else "WINNER"
        letters = large_letters(style, title, shine=share * 2 % 1 or None) if result.won else []
        room = min(width - 2, 76)
        news = [
            (line, style.text)
            for line in fold(" ".join(words.rewards(result, self.profile.practice)), room)
        ]
        above = [*((line, style.accent) for line in fold(words.headline(result), room)), *news]
        below = [(line, style.text) for line in fold(words.costliest(result.playing), room)]
        spare = self.rows - len(above) - len(below) - 2
        if letters and (len(letters[0]) > width or spare - len(letters) < _LEAST_GRAPH):
            letters = []
        graph = max(_LEAST_GRAPH, min(spare - len(letters) - 1, _GRAPH.height))
        self.length = len(letters) + len(above) + graph + len(below) + 2
        sheet = self._sheet = Frame(width, max(self.length, self.rows))
        sheet.fill(Rect(0, 0, width, sheet.height), style.text)
        y = (sheet.height - self.length + 1) // 2
        if letters:
            sky = Rect(0, 0, width, sheet.height if result.crowns else y + len(letters))
            draw_sparkles(sheet, style, sky, 2, share)
            sheet.paste((width - len(letters[0])) // 2, y, letters)
        y += len(letters)
        area = Rect(0, y + len(above) + 1, min(width - 2, _GRAPH.width), graph)
        area = area._replace(x=(width - area.width) // 2)
        sheet.fill(Rect(area.x, y, area.width, self.length - len(letters)), style.text)
        if result.playing.match.log:
            draw_graph(
                sheet, style, area, result.playing.names, words.stack_histories(result.playing), YOU
            )
        for row, (line, look) in [*enumerate(above, y), *enumerate(below, area.bottom + 1)]:
            sheet.centre(row, line, look)
        self.scroll_to(self.top)

    def own_keys(self) -> list[Key]:
        return [Key("Enter", "Go on" if self._result.is_first_win else "Again")]

    def draw(self, frame: Frame) -> None:
        area = self.draw_surround(frame)
        frame.paste(0, area.y, self._sheet.rows[self.top : self.top + self.rows])

    def press(self, key: str) -> bool:
        if key != "Enter":
            return super().press(key)
        if self._result.is_first_win:
            self.close()  # the map, which lies below, shows the new trophy
        else:
            self.replace_with(ToMatch(self._stop.number))
        self.stack.latch()
        return True
