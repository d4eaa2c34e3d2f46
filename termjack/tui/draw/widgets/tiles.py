"""A framed picture on a table's own felt, for the menu and the tour's map."""

from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Look, Rect, Sprite

TILE_ROWS = 6  # with its edge


def draw_tile(frame: Frame, style: Style, tile: Rect, edge: Look, picture: Sprite) -> None:
    inside = Rect(tile.x + 1, tile.y + 1, tile.width - 2, tile.height - 2)
    frame.put(tile.x, tile.y, f"┌{'─' * inside.width}┐", edge)
    for y in range(inside.y, inside.bottom):
        frame.put(tile.x, y, f"│{'':{inside.width}}│", edge)
    frame.put(tile.x, inside.bottom, f"└{'─' * inside.width}┘", edge)
    frame.fill(inside, style.text)
    y = inside.y + (inside.height - len(picture) + 1) // 2
    frame.paste(inside.centred(len(picture[0])), y, picture)
