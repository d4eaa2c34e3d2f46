"""How something ended: a sunrise or a grave with a large figure, and what came of it below."""

from functools import lru_cache
from random import Random

from termjack import cells
from termjack.game.scene import Portrait, Poster
from termjack.text.layout import Heading
from termjack.tui.draw.font import lettered
from termjack.tui.draw.pixels import Canvas, art, enlarged
from termjack.tui.draw.style import WHITE, Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.widgets.notes import draw_notes, rows_needed
from termjack.tui.draw.widgets.timeline import draw_timeline
from termjack.tui.term.frame import Frame, Look, Rect, Size, Sprite, fitting

_FIGURE_ROWS = 4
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


def draw_poster(frame: Frame, style: Style, area: Rect, poster: Poster, share: float) -> None:
    """`share` is how far the sun has risen. The words come first, and the picture has the rest."""
    line = fitting(frame.width, *poster.line)
    words = rows_needed(style, area._replace(height=max(area.height // 4, 4)), poster.notes)
    table = poster.table(min(area.width, 76))
    spare = area.height - words - 2  # with the strip of time and the line
    wanted = max(spare - len(table) - 3, min(spare - 1, 9), min(spare, _FIGURE_ROWS))
    rows = min(wanted, max(area.height * 3 // 5, _FIGURE_ROWS)) if spare >= _FIGURE_ROWS else 0
    if rows:
        _draw_picture(frame, style, Rect(0, area.y, frame.width, rows), poster, share)
    draw_timeline(frame, style, Rect(0, area.y + rows, frame.width, 1), poster.timeline)
    gap = int(spare - rows >= 2)
    y = area.y + rows + 1 + gap
    draw_notes(frame, style, area._replace(y=y, height=words), poster.notes)
    y += words + gap
    frame.centre(y, line, style.strong)
    left = area.centred(max(map(cells.width, table), default=0))
    for down, text in zip(range(y + 2, area.bottom), table, strict=False):
        frame.put(left, down, text, style.accent if isinstance(text, Heading) else style.text)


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
    canvas, colours, random = Canvas(size, Look()), _SKIES[sky], Random(0)
    width, height = canvas.width, canvas.height
    times = 2 if height >= 36 and width >= 116 else 1
    has_land = height >= 16
    horizon = height - 2 * times * has_land
    has_room = has_land and width >= 60  # for anything beside the figure
    sky_at = [
        colours[min(y // 2 * 2 * len(colours) // horizon, len(colours) - 1)] for y in range(height)
    ]
    for y in range(height):
        canvas.fill(0, y, width, 1, sky_at[y] if has_land else colours[y * 4 // height])
    for _ in range(width * height // 200 * has_land):
        y = random.randrange(horizon * 2 // 3 if sky == "grave" else horizon // 4)
        canvas.fill(random.randrange(width), y, 1, 1, _STAR)
    if has_room:
        centre = width * 3 // 4
        if sky == "sunrise":
            _paint_sun(canvas, centre, horizon, share)
        _paint_servers(
            canvas,
            random,
            horizon,
            times,
            sky,
            clear=range(centre - 17 * times, centre + 17 * times),
        )
        canvas.fill(0, horizon, width, height - horizon, _GROUND)
        if sky == "grave":
            stone, killer = enlarged(_STONE, times), enlarged(portrait.pixels, times)
            canvas.paint(centre - 14 * times, horizon - len(stone), stone, _STONE_COLOURS)
            canvas.paint(centre, horizon - len(killer), killer, dict(portrait.colours))
    digits = enlarged(lettered(figure, bold=True), times)
    x = width // 12 if has_room else (width - len(digits[0])) // 2
    y = 4 * times if has_land else (height - len(digits)) // 2
    canvas.paint(x, y, digits, {"x": WHITE})
    if has_land:
        canvas.write(x, y // 2 - 1, caption, Look(WHITE, sky_at[y - 2], bold=True))
    return canvas.sprite()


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
