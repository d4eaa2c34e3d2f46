"""A choice of a few cards, over a dashboard that shows what there is already."""

from termjack import cells
from termjack.game.scene import Choice, Dashboard, Item, Note
from termjack.text.layout import fold
from termjack.tui.draw.pages.tiles import StyleOf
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

_CARD, _ACROSS = Size(25, 5), 3
_NOTE_ROWS, _GAUGE_ROWS = 3, 2
_IN_FULL = _NOTE_ROWS + 2 * _CARD.height + 1 + BOX.height + _GAUGE_ROWS  # rows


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
    left, top = (
        area.centred(_ACROSS * (_CARD.width + 1) - 1),
        y + 2 * (len(choice.items) <= _ACROSS),
    )
    for at, item in enumerate(choice.items):
        row, column = divmod(at, _ACROSS)
        box = Rect(left + column * (_CARD.width + 1), top + row * _CARD.height, *_CARD)
        own = style_of(item.tile.theme) if item.tile and not item.offer.refusal else style
        _draw_card(frame, style, own, box, item, is_marked=at == choice.at)
    y += 2 * _CARD.height + gap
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
    for y, line in enumerate(fold(offer.about, inside.width)[: inside.height], inside.y):
        frame.put_centred(inside, y, line, own.quiet if offer.refusal else own.strong)
    if item.detail:
        frame.put_centred(inside, inside.bottom - 1, item.detail, own.quiet)
    frame.put_centred(
        box, box.bottom - 1, f" {item.value} ", style.quiet if offer.refusal else style.neutral
    )


def _draw_in_brief(
    frame: Frame, style: Style, area: Rect, choice: Choice, board: Dashboard
) -> None:
    """A line names two cards, and the marked one is read in full."""
    width = min(area.width, 60)
    area, half = area._replace(x=area.centred(width), width=width), width // 2
    (coming,), comment = choice.brief_notes, choice.comment
    frame.centre(area.y, fitting(frame.width, coming.text, *coming.shorter), style.accent)
    for at, item in enumerate(choice.items):
        column, row = divmod(at, _ACROSS)
        place = Rect(area.x + column * half, area.y + 1 + row, half, 1)
        label = f"{'►' if at == choice.at else ' '}{item.offer.key} {item.offer.label}"
        look = (
            style.marked if at == choice.at else style.quiet if item.offer.refusal else style.text
        )
        frame.put(
            place.x, place.y, cells.ljust(label, half - len(item.value) - 1) + item.value, look
        )
        frame.button(place, item.offer.key)
    marked = [item.offer.about + f"; {item.detail}" * bool(item.detail) for item in choice.items]
    notes = [comment, Note("".join(marked[choice.at : choice.at + 1]), optional=bool(comment.text))]
    below, top = area.bottom - 1 - _GAUGE_ROWS, area.y + 1 + _ACROSS
    draw_notes(frame, style, area._replace(y=top, height=below - top), notes)
    draw_names(frame, style, Rect(0, below, frame.width, 1), board.tags)
    draw_gauge(frame, style, Rect(0, below + 1, frame.width, _GAUGE_ROWS), board.gauge)
