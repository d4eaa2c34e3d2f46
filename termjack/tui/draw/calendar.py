"""A month of results, with a tile for each day."""

from calendar import monthcalendar
from collections.abc import Callable
from datetime import date

from termjack.profile.daily_results import Day
from termjack.text import calendar as words
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MOST_WEEKS = 6
_WITH_RESULT, _WIDEST = 10, 14  # columns of a tile and its gap


def has_results(area: Rect) -> bool:
    """Whether a tile has room for its result, and not just a mark."""
    return area.width // 7 >= _WITH_RESULT and area.height > 2 * _MOST_WEEKS


def draw_month(
    frame: Frame,
    style: Style,
    area: Rect,
    chosen: date,
    today: date,
    on: Callable[[date], Day | None],
) -> None:
    """A click on a day is a key, which is named by its date."""
    roomy, weeks = has_results(area), monthcalendar(chosen.year, chosen.month)
    step = min(area.height // _MOST_WEEKS, 4) if roomy else 1
    width = min(area.width // 7, _WIDEST)
    rows = max(step - 1, 1 + roomy)
    left = area.centred(7 * width - 1)
    top = area.y + (area.height - (len(weeks) - 1) * step - rows - 1) // 2
    for column, name in enumerate(_WEEKDAYS):
        frame.put(left + column * width + 1, top, name, style.quiet)
    for row, week in enumerate(weeks):
        for column, number in enumerate(week):
            if not number:
                continue
            day = chosen.replace(day=number)
            tile = Rect(left + column * width, top + 1 + row * step, width - 1, rows)
            played = on(day)
            mark = words.mark(played)
            usual = (
                style.lettering if day > today else style.strong if day == today else style.quiet
            )
            look = {"*": style.won, "+": style.neutral}.get(mark, usual)
            look = style.marked if day == chosen else look
            frame.fill(tile, look)
            frame.put(tile.x, tile.y, f"{'►' if day == chosen else ' '}{number:2}{mark}", look)
            if roomy:
                text = words.result(played) or ("today" if day == today else "")
                frame.put_centred(tile, tile.y + 1, text, look)
            frame.button(tile, day.isoformat())
