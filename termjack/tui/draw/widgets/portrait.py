"""A portrait: in half blocks where the terminal has pictures, and otherwise as a small face."""

from collections.abc import Sequence
from functools import lru_cache

from termjack.game.scene import Portrait
from termjack.tui.draw.pixels import Canvas, enlarged
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect, Size, Sprite

PORTRAIT = Size(14, 6)  # cells


def has_picture(style: Style, portrait: Portrait) -> bool:
    return style.pictures and bool(portrait.pixels)


@lru_cache(maxsize=8)
def _sprite(style: Style, portrait: Portrait, times: int) -> Sprite:
    canvas = Canvas(Size(times * PORTRAIT.width, times * PORTRAIT.height), style.text)
    canvas.paint(0, 0, enlarged(portrait.pixels, times), dict(portrait.colours))
    return canvas.sprite()


def draw_portrait(frame: Frame, style: Style, area: Rect, portrait: Portrait) -> None:
    """As large as fits, at the foot of the area."""
    times = min(area.width // PORTRAIT.width, area.height // PORTRAIT.height)
    if times and has_picture(style, portrait):
        sprite = _sprite(style, portrait, times)
        frame.paste(area.centred(len(sprite[0])), area.bottom - len(sprite), sprite)
    else:
        frame.put_centred(area, area.y + area.height // 2, portrait.face, style.accent)


def draw_portraits(
    frame: Frame, style: Style, area: Rect, portraits: Sequence[Portrait], rows_below: int
) -> int:
    """In a row, as large as leaves this many rows below them. Returns the first of those."""
    spare = area.height - rows_below - 1
    times = min(spare // PORTRAIT.height, area.width // (3 * (PORTRAIT.width + 1)), 2)
    is_drawn = times > 0 and has_picture(style, portraits[0])
    size = Size(times * PORTRAIT.width, times * PORTRAIT.height) if is_drawn else Size(7, 1)
    if size.height > spare:
        return area.y
    step = size.width + max(times, 1)
    shown, y = portraits[: area.width // step], area.y + (spare - size.height + 1) // 2
    for at, portrait in enumerate(shown):
        x = area.centred(step * len(shown) - 1) + at * step
        draw_portrait(frame, style, Rect(x, y, *size), portrait)
    return y + size.height + 1
