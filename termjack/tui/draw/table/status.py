"""Beside the play: the shoe, and the strip of last results."""

from collections.abc import Sequence
from functools import lru_cache

from termjack.game.scene import LastRounds
from termjack.tui.draw.pixels import Canvas
from termjack.tui.draw.style import Style
from termjack.tui.draw.widgets.notes import Row
from termjack.tui.term.frame import Cell, Frame, Rect, Size, Sprite

_EMPTY_SHOE, _CARDS = 234, 254


def draw_results(frame: Frame, style: Style, x: int, y: int, nets: Sequence[int]) -> None:
    frame.paste(x, y, [result_signs(style, nets)])


def result_signs(style: Style, nets: Sequence[int]) -> list[Cell]:
    won, lost = "WL" if style.deck == "ascii" else "▲▼"  # a lone v would pass for a key
    up, down, level = (won, style.gain), (lost, style.loss), ("=", style.quiet)
    return [up if net > 0 else down if net else level for net in nets]


def result_strip(style: Style, results: LastRounds) -> Row:
    """With a dot for each round that is still to come."""
    strip: Row = [(f"{results.label} " if results.label else "", style.quiet)]
    for number in range(1, (results.length or len(results.nets)) + 1):
        strip += result_signs(style, results.nets[number - 1 : number]) or [(".", style.quiet)]
        if number in results.breaks:
            strip.append(("│", style.quiet))
    return strip


def draw_shoe(frame: Frame, style: Style, area: Rect, left: float) -> None:
    """A box of cards seen from the side, above the share of them that is left."""
    size = Size(area.width, min(area.height - 2, 8))
    levels = 2 * size.height - 2 if style.pictures else size.height - 1
    level = max(1, round(left * levels))
    frame.paste(area.x, area.y, (_pictured if style.pictures else _outlined)(style, size, level))
    frame.put(area.x, area.y + size.height, f"{left:5.0%}", style.quiet)
    frame.put(area.x, area.y + size.height + 1, " left", style.quiet)


@lru_cache(maxsize=4)
def _pictured(style: Style, size: Size, level: int) -> Sprite:
    theme, canvas = style.theme, Canvas(size, style.text)
    rim, empty, cards = theme.rim, _EMPTY_SHOE, _CARDS
    if theme.two_tone:
        rim, empty, cards = theme.text, theme.felt, theme.text
    floor = canvas.height - 1
    canvas.fill(0, 0, size.width, canvas.height, rim)
    canvas.fill(1, 0, size.width - 2, floor, empty)
    canvas.fill(1, floor - level, size.width - 2, level, cards)
    if theme.two_tone:  # stripes keep the cards apart from the box
        for y in range(floor - 1, floor - level - 1, -2):
            canvas.fill(1, y, size.width - 2, 1, empty)
    return canvas.sprite()


def _outlined(style: Style, size: Size, level: int) -> Sprite:
    frame, inside = Frame(*size), size.width - 2
    side, cards, floor = ("|", "=", "'-'") if style.deck == "ascii" else ("│", "▒", "└─┘")
    for y in range(size.height - 1):
        filled = size.height - 1 - y <= level
        frame.put(0, y, side + (cards if filled else " ") * inside + side, style.quiet)
    frame.put(0, size.height - 1, floor[0] + floor[1] * inside + floor[2], style.quiet)
    return frame.rows
