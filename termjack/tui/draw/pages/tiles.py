"""Items as framed pictures, each on its own felt: over columns of the rest, or along a road."""

from collections.abc import Callable, Sequence
from itertools import groupby

from termjack import cells
from termjack.engine.cards import Card
from termjack.engine.rules import ThemeName
from termjack.game.scene import Choice, Item, Tile
from termjack.text.layout import fold
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.cards.fans import draw_fan, fans
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.widgets.dashboard import draw_edge
from termjack.tui.draw.widgets.items import draw_items
from termjack.tui.term.frame import Frame, Look, Rect, Size, Sprite, fitting

StyleOf = Callable[[ThemeName], Style]

_COLUMNS_NEED, _ROAD_NEEDS = Size(78, 16), Size(74, 19)
_TILE_ROWS = 6  # with its edge
_WITH_LABELS = _TILE_ROWS + 2  # its name and its state
_LIST_ROWS = 7  # a heading, and the longest list
_WIDEST, _TILE_WIDTH = 104, 15  # the second is the least that holds any picture
_ROAD_TILE, _WIDEST_STEP = 13, 22  # columns
_FIRST_NOTE_ROWS = 3  # under the road, so that the rest stay put


def draw_tiles(frame: Frame, style: Style, style_of: StyleOf, area: Rect, choice: Choice) -> bool:
    """Returns False, having drawn nothing, where there are no pictures or no room for them."""
    tiles = [(item, item.tile) for item in choice.items if item.tile]
    is_road = len(tiles) == len(choice.items)
    needs = _ROAD_NEEDS if is_road else _COLUMNS_NEED
    if not tiles or area.width < needs.width or area.height < needs.height:
        return False
    (_draw_road if is_road else _draw_over_columns)(frame, style, style_of, area, choice, tiles)
    return True


def _draw_over_columns(
    frame: Frame,
    style: Style,
    style_of: StyleOf,
    area: Rect,
    choice: Choice,
    tiles: Sequence[tuple[Item, Tile]],
) -> None:
    logo = large_letters(style, "TERMJACK")
    spare = area.height - _WITH_LABELS - _LIST_ROWS - 1
    logo = logo if spare > len(logo) else []
    gap = 1 if spare - len(logo) >= 5 else 0
    y = area.y + (spare - len(logo) - 2 * gap + 1) // 2
    if logo:
        frame.paste(area.centred(len(logo[0])), y, logo)
    y += len(logo) + gap

    step = min(frame.width, _WIDEST) // len(tiles)
    left = (frame.width - step * len(tiles)) // 2
    margin = 1 if step > _TILE_WIDTH + 1 else 0
    for index, (item, tile) in enumerate(tiles):
        box = Rect(left + index * step + margin, y, step - 1 - margin, _TILE_ROWS)
        chosen = index == choice.at
        _draw_tile(frame, style_of(tile.theme), box, style.accent if chosen else style.quiet, tile)
        key = item.offer.key
        mark, label = "►" if chosen else " ", item.offer.label
        name = fitting(step, f"{mark} {key}  {label} ", f"{mark}{key}  {label}")
        x = max(box.centred(len(name)), box.x - 1, 0)
        frame.put(x, box.bottom, name, style.marked if chosen else style.strong)
        frame.put(x + name.index(key), box.bottom, key, style.marked if chosen else style.accent)
        frame.put_centred(box, box.bottom + 1, cells.clip(item.value, step - 1), style.quiet)
        frame.button(box._replace(height=_WITH_LABELS), key)

    y, at = y + _WITH_LABELS + 1 + gap, choice.at - len(tiles)
    rest = choice.items[len(tiles) :]
    groups = {name: list(items) for name, items in groupby(rest, lambda item: item.group)}
    width = step * len(tiles) // len(groups)
    for index, (heading, items) in enumerate(groups.items()):
        column = Rect(left + index * width + (width - 25) // 2, y + 1, 26, len(items))
        frame.put(column.x + 2, y, heading.upper(), style.quiet)
        draw_items(frame, style, column, items, at)
        at -= len(items)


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
    draw_edge(frame, box, edge)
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
