"""How something ended: a sunrise or a grave with a large figure, and what came of it below."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from termjack import cells
from termjack.game.scene import Note, Portrait, Poster
from termjack.text.layout import Heading
from termjack.tui.draw.font import lettered
from termjack.tui.draw.pixels import Canvas, art, enlarged
from termjack.tui.draw.style import WHITE, Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.widgets.notes import draw_notes, rows_needed
from termjack.tui.draw.widgets.timeline import draw_timeline
from termjack.tui.term.frame import Frame, Look, Rect, Size, Sprite, fitting

_FIGURE_ROWS, _LANDSCAPE_ROWS, _BRIEF_NOTE_ROWS = 4, 8, 3
_SKIES = {
    "sunrise": (17, 18, 19, 55, 91, 127, 168, 204, 209, 215, 222),
    "grave": (16, 16, 232, 17, 17, 17, 18, 53),
}
_GROUND, _RACK, _LIGHTS = 233, 235, {"sunrise": (84, 84, 48, 220), "grave": (160, 196, 88, 235)}
_SUN, _HALO, _STAR = 230, 228, 245
_STONE = art("""
    ...sssss... .sssssssss. sssssdsssss ssssdddssss sssssdsssss sssssdsssss
    sssssssssss ssdddddddss sssssssssss sssssssssss
""")
_STONE_COLOURS = {"s": 248, "d": 239}
_DRAWINGS = {
    "sunrise": ("   \\   |   /", " `.  .---.  .'", " -- /     \\ --", "~~~~~~~~~~~~~~~"),
    "grave": ("   .-----.", "  / R I P \\", "  |       |", " _|_______|_"),
}


class _Rows(NamedTuple):
    picture: int
    notes: int
    table: int
    gap: int  # between the parts


def draw_poster(frame: Frame, style: Style, area: Rect, poster: Poster, share: float) -> None:
    """`share` is how far the sun has risen."""
    table = poster.table(min(area.width, 76))
    rows, notes = _rows_for(style, area, poster, len(table))
    if rows.picture:
        _draw_picture(frame, style, Rect(0, area.y, frame.width, rows.picture), poster, share)
    draw_timeline(frame, style, Rect(0, area.y + rows.picture, frame.width, 1), poster.timeline)
    y = area.y + rows.picture + 1 + rows.gap
    draw_notes(frame, style, area._replace(y=y, height=rows.notes), notes)
    y += rows.notes + rows.gap
    frame.centre(y, fitting(frame.width, *poster.line), style.strong)
    left = area.centred(max(map(cells.width, table), default=0))
    for down, text in enumerate(table[: rows.table], y + 1 + rows.gap):
        frame.put(left, down, text, style.accent if isinstance(text, Heading) else style.text)


def _rows_for(style: Style, area: Rect, poster: Poster, table: int) -> tuple[_Rows, Sequence[Note]]:
    """The notes in brief come first, and then the figure, the table, a landscape and the gaps."""
    spare = area.height - 2  # for the strip of time and the line

    def take(least: int, most: int) -> int:
        nonlocal spare
        taken = min(most, spare) if spare >= least else 0
        spare -= taken
        return taken

    def within(height: int, notes: Sequence[Note]) -> int:
        return rows_needed(style, area._replace(height=height), notes)

    notes = take(0, within(_BRIEF_NOTE_ROWS, poster.brief_notes))
    picture = take(_FIGURE_ROWS, _FIGURE_ROWS)
    table = take(min(table, 2), table)  # a heading alone is of no use
    to_landscape = _LANDSCAPE_ROWS - picture
    picture += take(to_landscape, to_landscape)
    gaps = 3 if table else 2
    gap = take(gaps, gaps) // gaps
    room = notes + spare * 2 // 3
    told = poster.notes if within(room, poster.notes) <= room else poster.brief_notes
    notes += take(0, max(within(room, told) - notes, 0))
    picture += take(0, max(area.height * 3 // 5 - picture, 0) if picture else 0)
    return _Rows(picture, notes, table, gap), told


def _draw_picture(frame: Frame, style: Style, area: Rect, poster: Poster, share: float) -> None:
    if style.pictures:
        size = Size(area.width, area.height)
        frame.paste(
            0,
            area.y,
            _landscape(size, poster.sky, poster.caption, poster.figure, poster.portrait, share),
        )
        return
    figure, drawing = large_letters(style, poster.figure), _DRAWINGS[poster.sky]
    has_drawing = area.width >= len(figure[0]) + 24
    x = area.centred(len(figure[0]) + 21 * has_drawing)
    y = area.y + (area.height - _FIGURE_ROWS + 1) // 2
    frame.paste(x, y, figure)
    frame.put(x, y - 1, poster.caption * (y > area.y), style.strong)
    for down, text in enumerate(drawing if has_drawing else (), y):
        frame.put(x + len(figure[0]) + 6, down, text, style.accent)


@lru_cache(maxsize=2)
def _landscape(
    size: Size, sky: str, caption: str, figure: str, portrait: Portrait, share: float
) -> Sprite:
    """A row of servers under the sky."""
    canvas, random = Canvas(size, Look()), Random(0)
    times = 2 if size.height >= 18 and size.width >= 116 else 1
    digits = enlarged(lettered(figure, bold=True), times)
    middle = (canvas.width - len(digits[0])) // 2
    if size.height < _LANDSCAPE_ROWS:
        for y in range(canvas.height):
            canvas.fill(0, y, canvas.width, 1, _SKIES[sky][y * 4 // canvas.height])
        canvas.paint(middle, (canvas.height - len(digits)) // 2, digits, {"x": WHITE})
        return canvas.sprite()

    horizon, has_scenery = canvas.height - 2 * times, size.width >= 60
    margin = min(size.width // 12, max(size.width - 60 * times, 0) // 2 + 1)
    left, top = margin if has_scenery else middle, 4 * times
    _paint_sky(canvas, random, sky, horizon, starless=range(left - 1, left + len(digits[0]) + 1))
    if has_scenery:
        centre = max(size.width * 3 // 4, left + len(digits[0]) + 14 * times)
        clear = range(centre - 17 * times, centre + 17 * times)
        if sky == "sunrise":
            _paint_sun(canvas, centre, horizon, share)
        else:
            _paint_grave(canvas, centre, horizon, times, portrait)
        _paint_servers(canvas, random, horizon, times, sky, clear)
        canvas.fill(0, horizon, canvas.width, canvas.height - horizon, _GROUND)
    canvas.paint(left, top, digits, {"x": WHITE})
    canvas.write(
        left, top // 2 - 1, caption, Look(WHITE, _sky_at(sky, top - 2, horizon), bold=True)
    )
    return canvas.sprite()


def _sky_at(sky: str, y: int, horizon: int) -> int:
    """Both pixels of a cell have one colour."""
    colours = _SKIES[sky]
    return colours[min(y // 2 * 2 * len(colours) // horizon, len(colours) - 1)]


def _paint_sky(canvas: Canvas, random: Random, sky: str, horizon: int, starless: range) -> None:
    for y in range(canvas.height):
        canvas.fill(0, y, canvas.width, 1, _sky_at(sky, y, horizon))
    dark_rows = horizon * 2 // 3 if sky == "grave" else horizon // 4
    for _ in range(canvas.width * canvas.height // 200):
        x, y = random.randrange(canvas.width), random.randrange(dark_rows)
        if x not in starless:
            canvas.fill(x, y, 1, 1, _STAR)


def _paint_grave(canvas: Canvas, centre: int, horizon: int, times: int, beside: Portrait) -> None:
    stone, face = enlarged(_STONE, times), enlarged(beside.pixels, times)
    canvas.paint(centre - 12 * times, horizon - len(stone), stone, _STONE_COLOURS)
    canvas.paint(centre, horizon - len(face), face, dict(beside.colours))


def _paint_sun(canvas: Canvas, centre: int, horizon: int, share: float) -> None:
    radius = min(horizon * 9 // 16, canvas.width // 7)
    middle = horizon + round(radius * (1 - 1.15 * share))
    for size, colour in ((radius + 1, _HALO), (radius - 1, _SUN)):
        for y in range(max(middle - size + 1, 0), horizon):
            half = round(max(size**2 - (y - middle) ** 2, 0) ** 0.5)
            canvas.fill(centre - half, y, 2 * half, 1, colour)


def _paint_servers(
    canvas: Canvas, random: Random, horizon: int, times: int, sky: str, clear: range
) -> None:
    x = 1
    while x + (width := 5 * times) < canvas.width:
        height = random.randrange(2, max(horizon // times - 11, 4)) * times
        if x not in clear and x + width not in clear:
            canvas.fill(x, horizon - height, width, height, _RACK)
            for y in range(horizon - height + times, horizon, 2 * times):
                canvas.fill(
                    x + random.randrange(1, 4) * times, y, times, times, random.choice(_LIGHTS[sky])
                )
        x += width + random.choice((1, 1, 3)) * times
