"""A month, with a tile for each day."""

from calendar import monthcalendar

from termjack.game.scene import Calendar
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MOST_WEEKS = 6
_WITH_TEXT, _WIDEST = 10, 14  # columns of a tile and its gap


def draw_calendar(frame: Frame, style: Style, area: Rect, calendar: Calendar) -> None:
    month = area._replace(y=area.y + 1, height=area.height - 3)
    has_text = month.width // 7 >= _WITH_TEXT and month.height > 2 * _MOST_WEEKS
    frame.centre(area.y, calendar.above, style.accent)
    _draw_month(frame, style, month, calendar, has_text)
    frame.centre(month.bottom, calendar.below, style.text)
    if not has_text:
        frame.centre(month.bottom + 1, calendar.legend, style.quiet)


def _draw_month(frame: Frame, style: Style, area: Rect, calendar: Calendar, has_text: bool) -> None:
    chosen, today = calendar.chosen, calendar.today
    weeks = monthcalendar(chosen.year, chosen.month)
    step = min(area.height // _MOST_WEEKS, 4) if has_text else 1
    width = min(area.width // 7, _WIDEST)
    rows = max(step - 1, 1 + has_text)
    left = area.centred(7 * width - 1)
    top = area.y + (area.height - (len(weeks) - 1) * step - rows - 1) // 2
    for column, name in enumerate(_WEEKDAYS):
        frame.put(left + column * width + 1, top, name, style.quiet)
    for day, (mark, text, tone) in calendar.days.items():
        row = next(row for row, week in enumerate(weeks) if day.day in week)
        tile = Rect(left + day.weekday() * width, top + 1 + row * step, width - 1, rows)
        look = style.marked if day == chosen else getattr(style, tone)
        if day != chosen and day >= today and tone == "quiet":
            look = style.strong if day == today else style.lettering
        frame.fill(tile, look)
        frame.put(tile.x, tile.y, f"{'►' if day == chosen else ' '}{day.day:2}{mark}", look)
        if has_text:
            frame.put_centred(tile, tile.y + 1, text or ("today" if day == today else ""), look)
        frame.button(tile, day.isoformat())
