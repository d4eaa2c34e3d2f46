"""A choice of a few cards, over a dashboard that shows what there is already."""

from termjack import cells
from termjack.game.scene import Choice, Dashboard, Item
from termjack.text.layout import fold
from termjack.tui.draw.pages.tiles import StyleOf, picture_of
from termjack.tui.draw.style import Style
from termjack.tui.draw.widgets.dashboard import (
    BOX,
    boxes_fit,
    draw_boxes,
    draw_edge,
    draw_gauge,
    draw_names,
)
from termjack.tui.draw.widgets.notes import draw_notes
from termjack.tui.term.frame import Frame, Rect, Size, fitting

_CARD, _PICTURE_ROWS = Size(25, 9), 4
_NOTE_ROWS, _GAUGE_ROWS = 3, 2
_IN_FULL = _NOTE_ROWS + _CARD.height + 1 + BOX.height + _GAUGE_ROWS  # rows


def draw_cards(
    frame: Frame, style: Style, style_of: StyleOf, area: Rect, choice: Choice, board: Dashboard
) -> None:
    if area.height < _IN_FULL or not boxes_fit(board.tags, frame.width):
        _draw_in_brief(frame, style, area, choice, board)
        return
    gap = min((area.height - _IN_FULL) // 4, 1)
    y = area.y + (area.height - _IN_FULL - 4 * gap) // 2
    draw_notes(frame, style, area._replace(y=y, height=_NOTE_ROWS), choice.notes)
    y += _NOTE_ROWS + gap
    left = area.centred(len(choice.items) * (_CARD.width + 1) - 1)
    for at, item in enumerate(choice.items):
        box = Rect(left + at * (_CARD.width + 1), y, *_CARD)
        own = style_of(item.tile.theme) if item.tile else style
        _draw_card(frame, style, own, box, item, is_marked=at == choice.at)
    y += _CARD.height + gap
    comment = choice.comment
    text = fitting(area.width, comment.text, *comment.shorter)
    frame.centre(y, text, getattr(style, comment.tone))
    draw_boxes(frame, style, y + 1 + gap, board.tags)
    draw_gauge(
        frame, style, area._replace(y=y + 1 + BOX.height + 2 * gap, height=_GAUGE_ROWS), board.gauge
    )


def _draw_card(
    frame: Frame, style: Style, own: Style, box: Rect, item: Item, is_marked: bool
) -> None:
    """`own` is the card's style."""
    inside, offer = Rect(box.x + 1, box.y + 1, box.width - 2, box.height - 2), item.offer
    draw_edge(frame, box, style.accent if is_marked else style.quiet)
    frame.fill(inside, own.text)
    frame.button(box, offer.key)
    name = f"{'►' if is_marked else ' '}{offer.key}  {offer.label} "
    frame.put_centred(box, box.y, name, style.marked if is_marked else style.strong)
    if item.tile:
        picture = picture_of(own, item.tile)
        y = inside.y + (_PICTURE_ROWS - len(picture) + 1) // 2
        frame.paste(inside.centred(len(picture[0])), y, picture)
    lines = fold(offer.about, inside.width - 2)[: inside.height - _PICTURE_ROWS]
    for y, line in enumerate(lines, inside.y + _PICTURE_ROWS + (len(lines) == 1)):
        frame.put_centred(inside, y, line, own.strong)
    if item.value:
        frame.put_centred(box, box.bottom - 1, f" {item.value} ", style.neutral)


def _draw_in_brief(
    frame: Frame, style: Style, area: Rect, choice: Choice, board: Dashboard
) -> None:
    width = min(area.width, 60)
    area = area._replace(x=area.centred(width), width=width)
    below = area.bottom - 1 - _GAUGE_ROWS
    rows: list[tuple[int, str]] = []  # each with its item
    for at, item in enumerate(choice.items):
        label = f"{'►' if at == choice.at else ' '}{item.offer.key} {item.offer.label}: "
        value = f" ({item.value})" if item.value else ""
        first, *rest = fold(f"{label}{item.offer.about}{value}".replace(" ", "\xa0", 1), width)
        rows += [(at, first), *((at, f"   {line}") for line in fold(" ".join(rest), width - 3)[:1])]
    top = below - len(rows) - (below - area.y - len(rows) > _NOTE_ROWS + 1)
    notes = Rect(area.x, area.y, width, top - area.y)
    lead, *others = filter(lambda note: note.text, [choice.comment, *choice.brief_notes])
    draw_notes(frame, style, notes, [lead, *(n._replace(optional=True) for n in others)])
    for y, (at, line) in enumerate(rows, top):
        frame.put(
            area.x, y, cells.ljust(line, width), style.marked if at == choice.at else style.text
        )
        frame.button(Rect(area.x, y, width, 1), choice.items[at].offer.key)
    draw_names(frame, style, Rect(0, below, frame.width, 1), board.tags)
    draw_gauge(frame, style, Rect(0, below + 1, frame.width, _GAUGE_ROWS), board.gauge)
