"""Items as framed pictures, each on its own felt: as a menu, or along a road."""

from collections.abc import Callable, Sequence

from termjack import cells
from termjack.engine.cards import Card
from termjack.engine.rules import ThemeName
from termjack.game.scene import Choice, Item, Tile
from termjack.text.layout import fold
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.cards.fans import draw_fan, fans
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.term.frame import Frame, Look, Rect, Size, Sprite, fitting

StyleOf = Callable[[ThemeName], Style]

_MENU_NEEDS, _ROAD_NEEDS = Size(78, 12), Size(74, 19)
_TILE_ROWS = 6  # with its edge
_WITH_LABELS = _TILE_ROWS + 2  # its name and its state
_MENU_ROWS = 3  # under those
_WIDEST, _TILE_WIDTH = 104, 15  # the second is the least that holds any picture
_ROAD_TILE, _WIDEST_STEP = 13, 22  # columns
_FIRST_NOTE_ROWS = 3  # under the road, so that the rest stay put


def draw_tiles(frame: Frame, style: Style, style_of: StyleOf, area: Rect, choice: Choice) -> bool:
    """Returns False, having drawn nothing, where there are no pictures or no room for them."""
    tiles = [(item, item.tile) for item in choice.items if item.tile]
    is_road = len(tiles) == len(choice.items)
    needs = _ROAD_NEEDS if is_road else _MENU_NEEDS
    if not tiles or area.width < needs.width or area.height < needs.height:
        return False
    (_draw_road if is_road else _draw_menu)(frame, style, style_of, area, choice, tiles)
    return True


def _draw_menu(
    frame: Frame,
    style: Style,
    style_of: StyleOf,
    area: Rect,
    choice: Choice,
    tiles: Sequence[tuple[Item, Tile]],
) -> None:
    """An item between two tiles goes under the first, and those after the last share a row."""
    logo = large_letters(style, "TERMJACK")
    spare = area.height - _WITH_LABELS - _MENU_ROWS
    logo = logo if spare > len(logo) else []
    gap = 1 if spare - len(logo) >= 3 else 0
    y = area.y + (spare - len(logo) - 2 * gap + 1) // 2
    if logo:
        frame.paste(area.centred(len(logo[0])), y, logo)
    y += len(logo) + gap

    step = min(frame.width, _WIDEST) // len(tiles)
    margin = 1 if step > _TILE_WIDTH + 1 else 0
    left = (frame.width - step * len(tiles)) // 2 + margin
    box = Rect(left - step, y, step - 1 - margin, _TILE_ROWS)
    last = choice.items.index(tiles[-1][0])
    for at, item in enumerate(choice.items[: last + 1]):
        is_marked, row = at == choice.at, box.bottom + 2
        if item.tile:
            box, row = box._replace(x=box.x + step), box.bottom
            edge = style.accent if is_marked else style.quiet
            _draw_tile(frame, style_of(item.tile.theme), box, edge, item.tile)
            frame.put_centred(box, row + 1, cells.clip(item.value, step - 1), style.quiet)
            frame.button(box._replace(height=_WITH_LABELS), item.offer.key)
        _draw_label(frame, style, Rect(box.x - 1, row, step + 1, 1), item, is_marked)

    rest, y = choice.items[last + 1 :], y + _WITH_LABELS + _MENU_ROWS - 1 + gap
    widths = [cells.width(item.offer.label) + 7 for item in rest]
    x = area.centred(sum(widths))
    for at, (item, width) in enumerate(zip(rest, widths, strict=True), last + 1):
        _draw_label(frame, style, Rect(x, y, width, 1), item, at == choice.at)
        x += width


def _draw_label(frame: Frame, style: Style, room: Rect, item: Item, is_marked: bool) -> None:
    key, label, mark = item.offer.key, item.offer.label, "►" if is_marked else " "
    name = fitting(room.width - 1, f"{mark} {key}  {label} ", f"{mark}{key}  {label}")
    x = max(room.centred(len(name)), 0)
    frame.put(x, room.y, name, style.marked if is_marked else style.strong)
    frame.put(x + name.index(key), room.y, key, style.marked if is_marked else style.accent)
    frame.button(Rect(x, room.y, len(name), 1), key)


def _draw_road(
    frame: Frame,
    style: Style,
    style_of: StyleOf,
    area: Rect,
    choice: Choice,
    tiles: Sequence[tuple[Item, Tile]],
) -> None:
    first, *rest = choice.notes
    folded = [*fold(first.text, min(area.width, 76)), *[""] * _FIRST_NOTE_ROWS][:_FIRST_NOTE_ROWS]
    below = [first._replace(text=line) for line in ["", *folded]] + rest
    top = area.y + max(0, area.height - _WITH_LABELS - len(below)) // 2
    step = min(area.width // len(tiles), _WIDEST_STEP)
    left = area.centred(step * (len(tiles) - 1) + _ROAD_TILE)
    frame.put(left, top + _TILE_ROWS // 2, "─" * step * (len(tiles) - 1), style.quiet)
    for index, (item, tile) in enumerate(tiles):
        box, chosen = Rect(left + index * step, top, _ROAD_TILE, _TILE_ROWS), index == choice.at
        _draw_tile(frame, style_of(tile.theme), box, style.accent if chosen else style.quiet, tile)
        frame.button(box._replace(height=_WITH_LABELS), "Enter" if chosen else item.offer.key)
        title = fitting(step - 1, item.offer.label, item.offer.label.split()[0])
        name = fitting(step, f"►{title} ", title) if chosen else title
        frame.put_centred(box, box.bottom, name, style.marked if chosen else style.text)
        frame.put_centred(box, box.bottom + 1, item.value, style.quiet)
    for y, note in enumerate(below[: area.height - _WITH_LABELS], top + _WITH_LABELS):
        frame.centre(y, note.text, getattr(style, note.tone))


def _draw_tile(frame: Frame, style: Style, box: Rect, edge: Look, tile: Tile) -> None:
    inside = Rect(box.x + 1, box.y + 1, box.width - 2, box.height - 2)
    _draw_edge(frame, box, edge)
    frame.fill(inside, style.text)
    picture = picture_of(style, tile)
    y = inside.y + (inside.height - len(picture) + 1) // 2
    frame.paste(inside.centred(len(picture[0])), y, picture)


def picture_of(style: Style, tile: Tile) -> Sprite:
    if tile.is_dim:
        return [[(char, style.quiet) for char in tile.letters]]
    return _cards_picture(style, tile.cards) if tile.cards else large_letters(style, tile.letters)


def _cards_picture(style: Style, cards: Sequence[Card]) -> Sprite:
    fan = fans(style, Tier.SMALL)[0]
    frame = Frame(fan.width(len(cards)), fan.card.height)
    frame.fill(Rect(0, 0, frame.width, frame.height), style.text)
    draw_fan(frame, style, 0, 0, cards, fan)
    return frame.rows


def _draw_edge(frame: Frame, box: Rect, look: Look) -> None:
    frame.put(box.x, box.y, f"┌{'─' * (box.width - 2)}┐", look)
    for y in range(box.y + 1, box.bottom - 1):
        frame.put(box.x, y, "│", look)
        frame.put(box.right - 1, y, "│", look)
    frame.put(box.x, box.bottom - 1, f"└{'─' * (box.width - 2)}┘", look)
