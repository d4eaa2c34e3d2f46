"""The calendar of dailies and twists, from which any past day can be opened."""

from datetime import date

from termjack.game.scene import Header
from termjack.modes.daily import dates
from termjack.text import calendar as words
from termjack.tui.draw.calendar import draw_month, has_results
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page
from termjack.tui.screens import old_keymap as keymap
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.screens.places import ToDaily
from termjack.tui.term.frame import Frame

_DAYS = {key: 7 * step for key, step in keymap.STEPS.items()}
_DAYS |= {"Left": -1, "h": -1, "Right": 1, "l": 1, "PageUp": -28, "PageDown": 28}


class CalendarPage(Screen):
    """One day is chosen, and the month shown is that day's."""

    scrolls = True

    def __init__(self, stack: Stack, twist: bool) -> None:
        super().__init__(stack)
        self._results, self._day = self.profile.results(twist), dates.today()

    def poll(self) -> None:
        self._streak = words.streak_line(self._results)

    def press(self, key: str) -> bool:
        today = dates.today()
        if key in keymap.BACK:
            self.close()
        elif key in _DAYS:
            moved = self._day.toordinal() + _DAYS[key]
            self._day = date.fromordinal(max(1, min(moved, today.toordinal())))
        elif key == "n":
            self._results = self.profile.results(not self._results.is_twist)
            self.poll()
        elif key in ("Enter", self._day.isoformat()):
            self.stack.go(ToDaily(self._day, self._results.is_twist))
            self.stack.latch()
        elif key.count("-") == 2:  # a click
            self._day = min(date.fromisoformat(key), today)
        else:
            return False
        return True

    def draw(self, frame: Frame) -> None:
        style, day, results = self.style, self._day, self._results
        played, today = results.on(day), dates.today()
        opens = "Practise" if day < today else "Review" if results.is_done(day) else "Play"
        keys = [
            Key("Enter", "Finish" if played and played.is_open else opens),
            Key("n", "Daily" if results.is_twist else "Twist"),
            BACK,
            Key("Arrows", "Day"),
            QUIT,
        ]
        title = "The twist" if results.is_twist else "The daily"
        area = draw_page(frame, style, Header(title, figure=f"{day:%B} {day.year}"), keys)
        month = area._replace(y=area.y + 1, height=area.height - 3)
        frame.centre(area.y, self._streak, style.accent)
        draw_month(frame, style, month, day, today, results.on)
        frame.centre(month.bottom, words.about(results, day), style.text)
        if not has_results(month):
            frame.centre(month.bottom + 1, words.LEGEND, style.quiet)
