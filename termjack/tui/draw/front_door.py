"""The menu in a full window: the name, a picture for each way to play, and the rest in columns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termjack import cells
from termjack.engine.cards import Card
from termjack.tui.draw.cards.fans import draw_fan, fans
from termjack.tui.draw.cards.sizes import Tier
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.widgets.choices import Choice, draw_choices
from termjack.tui.draw.widgets.tiles import TILE_ROWS, draw_tile
from termjack.tui.term.frame import Frame, Rect, Size, Sprite

NEEDS = Size(74, 16)
_WAY_ROWS = TILE_ROWS + 2  # with its name and its state
_LIST_ROWS = 7  # a heading, and the longest list
_WIDEST = 104


class Way(NamedTuple):
    """A way to play."""

    choice: Choice  # whose value is its state
    style: Style
    picture: Sprite


def cards_picture(style: Style, cards: Sequence[Card]) -> Sprite:
    fan = fans(style, Tier.SMALL)[0]
    frame = Frame(fan.width(len(cards)), fan.card.height)
    frame.fill(Rect(0, 0, frame.width, frame.height), style.text)
    draw_fan(frame, style, 0, 0, cards, fan)
    return frame.rows


def seats_picture(style: Style, taken: int) -> Sprite:
    """Faces round a table, and a dot for each empty seat."""
    frame = Frame(13, 4)
    frame.fill(Rect(0, 0, frame.width, frame.height), style.text)
    frame.put(4, 0, "┌───┐", style.quiet)
    frame.put(4, 1, "│♠ ♥│", style.quiet)
    frame.put(4, 2, "└───┘", style.quiet)
    for seat, (x, y) in enumerate([(5, 3), (1, 2), (9, 2), (0, 0), (10, 0)]):
        frame.put(x, y, *(("^_^", style.marked) if seat < taken else ("( )", style.text)))
    return frame.rows


def draw_front_door(
    frame: Frame,
    style: Style,
    area: Rect,
    ways: Sequence[Way],
    lists: Mapping[str, Sequence[Choice]],
    at: int,
) -> None:
    """`at` counts through the ways, and then through each list."""
    logo = large_letters(style, "TERMJACK")
    spare = area.height - _WAY_ROWS - _LIST_ROWS - 1
    logo = logo if spare > len(logo) else []
    gap = 1 if spare - len(logo) >= 5 else 0
    y = area.y + (spare - len(logo) - 2 * gap + 1) // 2
    if logo:
        frame.paste(area.centred(len(logo[0])), y, logo)
    y += len(logo) + gap
    step = min(area.width, _WIDEST) // len(ways)
    left = area.centred(step * len(ways))
    for index, (choice, own_style, picture) in enumerate(ways):
        tile = Rect(left + index * step + 1, y, step - 2, TILE_ROWS)
        chosen = index == at
        draw_tile(frame, own_style, tile, style.accent if chosen else style.quiet, picture)
        name = f"{'►' if chosen else ' '} {choice.key}  {choice.text} "
        x = tile.centred(len(name))
        frame.put(x, tile.bottom, name, style.marked if chosen else style.strong)
        frame.put(x + 2, tile.bottom, choice.key, style.marked if chosen else style.accent)
        frame.put_centred(tile, tile.bottom + 1, cells.clip(choice.value, step - 1), style.quiet)
        frame.button(tile._replace(height=_WAY_ROWS), choice.key)
    y, at = y + _WAY_ROWS + 1 + gap, at - len(ways)
    width = step * len(ways) // len(lists)
    for index, (heading, choices) in enumerate(lists.items()):
        column = Rect(left + index * width + (width - 25) // 2, y + 1, 26, len(choices))
        frame.put(column.x + 2, y, heading.upper(), style.quiet)
        draw_choices(frame, style, column, choices, at)
        at -= len(choices)
