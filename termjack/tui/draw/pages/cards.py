"""A choice of a few cards, over a dashboard that shows what there is already."""

from collections.abc import Sequence
from textwrap import shorten

from termjack import cells
from termjack.game.scene import Choice, Dashboard, Item, Note, Tag
from termjack.text.layout import fold
from termjack.tui.draw.style import Style
from termjack.tui.draw.widgets import pipe
from termjack.tui.draw.widgets.gauge import draw_gauge
from termjack.tui.draw.widgets.notes import draw_notes
from termjack.tui.draw.widgets.portrait import PORTRAIT, draw_portrait
from termjack.tui.draw.widgets.timeline import draw_timeline
from termjack.tui.term.frame import Frame, Look, Rect, fitting

_ACROSS = 3  # cards in a row
# The least rows of each part, and how many more it has a use for
_ROWS = {
    "timeline": (1, 1), "task": (1, 0), "cards": (7, 6), "others": (4, 2), "comment": (2, 0),
    "pipe": (1 + pipe.TEXT_ROWS, 1), "gauge": (2, 0),
}  # fmt: skip
_LEAST = sum(least for least, _ in _ROWS.values())
_NOTE_ROWS, _ROOM_FOR_TEXTS = 4, 56  # under a list, and its columns
_PLAIN = Tag("", "")


def draw_cards(frame: Frame, style: Style, area: Rect, choice: Choice, board: Dashboard) -> None:
    """Those with a tag are the first row, and any others are a smaller second."""
    if area.height < _LEAST or not pipe.boxes_fit(board.tags, frame.width):
        _draw_in_brief(frame, style, area, choice, board)
        return
    bands = _bands(area)
    draw_timeline(frame, style, bands["timeline"]._replace(x=0, width=frame.width), board.timeline)
    draw_notes(frame, style, bands["task"], choice.notes[:1])
    beside = bands["cards"]._replace(
        width=2 * PORTRAIT.width
        if bands["cards"].height >= 12 and area.width > 110
        else PORTRAIT.width
    )
    _draw_dealer(frame, style, beside._replace(height=bands["others"].bottom - beside.y), board)
    gap = 1 if area.width < 110 else 3
    width = (area.right - beside.right) // _ACROSS - gap
    for at, item in enumerate(choice.items):
        row = bands["cards" if item.tag else "others"]
        box = row._replace(x=beside.right + gap + at % _ACROSS * (width + gap), width=width)
        _draw_card(frame, style, box, item, is_marked=at == choice.at)
    draw_notes(frame, style, bands["comment"], [choice.comment, *choice.notes[1:]])
    pipe.draw_boxes(frame, style, bands["pipe"]._replace(x=0, width=frame.width), board.tags)
    draw_gauge(frame, style, bands["gauge"], board.gauge)


def _bands(area: Rect) -> dict[str, Rect]:
    """Spare rows go first to a gap above the gauge, then to the parts, and then between them."""
    rows, spare = {part: least for part, (least, _) in _ROWS.items()}, area.height - _LEAST
    kept = min(spare, 1 + spare // 3)
    for part in ("cards", "others", "timeline", "pipe"):
        more = min(_ROWS[part][1], spare - kept)
        rows[part], spare = rows[part] + more, spare - more
    y, bands, gaps = area.y, {}, len(rows) - 1 + (spare >= len(rows))
    for at, (part, height) in enumerate(rows.items()):
        bands[part] = area._replace(y=y, height=height)
        y += height + spare * (at + 1) // gaps - spare * at // gaps
    return bands


def _draw_dealer(frame: Frame, style: Style, area: Rect, board: Dashboard) -> None:
    picture = area._replace(height=area.width // PORTRAIT.width * PORTRAIT.height)
    draw_portrait(frame, style, picture, board.portrait)
    captions = [Note(board.name.removeprefix("the ")), *board.captions]
    lines = [(line, note.tone) for note in captions for line in fold(note.text, area.width)]
    for y, (line, tone) in enumerate(lines[: area.bottom - picture.bottom], picture.bottom):
        frame.put_centred(
            area, y, line, style.strong if y == picture.bottom else getattr(style, tone)
        )


def _label(item: Item, is_marked: bool) -> str:
    name = pipe.name_of(item.tag) if item.tag else item.offer.label
    return f"{'►' if is_marked else ' '}{item.offer.key} {name}"


def _looks(style: Style, item: Item, is_marked: bool) -> tuple[Look, Look, Look]:
    """Of a card's head, its body and its price."""
    tag, is_refused = item.tag or _PLAIN, bool(item.offer.refusal)
    tag = tag._replace(state="off" if is_refused else "live" if is_marked else "idle")
    head = pipe.head_look(style, tag if item.tag else tag._replace(state="off"))
    if head.paper == style.text.paper or (is_marked and not item.tag):  # it has no colour
        head = style.marked if is_marked else style.neutral
    price = style.quiet if is_refused else style.marked if is_marked else style.accent
    return head, pipe.body_look(style, tag), price


def _on_body(style: Style, detail: Note, body: Look) -> Look:
    """The terminal's own ink may be as dark as the card."""
    look: Look = getattr(style, detail.tone)
    if detail.tone == "lost":
        return look
    return look._replace(ink=body.ink if look.ink is None else look.ink, paper=body.paper)


def _draw_card(frame: Frame, style: Style, box: Rect, item: Item, is_marked: bool) -> None:
    """Its price is in the last row. A small one has its detail there too."""
    head, body, price = _looks(style, item, is_marked)
    label, detail = _label(item, is_marked), item.detail
    rarity = item.tag.rarity if item.tag else ""
    frame.fill(box._replace(height=box.height - 1), body)
    frame.put(box.x, box.y, cells.ljust(label, box.width), head)
    if len(label) + len(rarity) < box.width:
        frame.put_before(
            box.right - (len(label) + len(rarity) + 1 < box.width), box.y, rarity, head
        )
    frame.button(box, item.offer.key)
    room = box.height - (3 if item.tag else 2)
    lines = fold(item.offer.about, box.width - 2 if item.tag or box.width > 22 else box.width)[
        :room
    ]
    for y, line in enumerate(lines, box.y + 1 + (room - len(lines) + bool(item.tag)) // 2):
        frame.put_centred(box, y, line, body)
    value = item.value
    if detail.text and item.tag:
        text = fitting(box.width, detail.text, *detail.shorter)
        frame.put_centred(box, box.bottom - 2, text, _on_body(style, detail, body))
    elif detail.text:
        value = f"{value}, {[detail.text, *detail.shorter][-1]}"
    frame.put_centred(box, box.bottom - 1, f" {value} ", price)


def _draw_in_brief(
    frame: Frame, style: Style, area: Rect, choice: Choice, board: Dashboard
) -> None:
    """A line names one card with its text, or else two. The marked one is read in full."""
    draw_timeline(frame, style, Rect(0, area.y, frame.width, 1), board.timeline)
    width = min(area.width, 70)
    area, half = area._replace(x=area.centred(width), width=width), width // 2
    coming = choice.brief_notes[0]
    frame.centre(area.y + 1, fitting(frame.width, coming.text, *coming.shorter), style.accent)
    has_gauge = area.height > 11
    row = area.bottom - 1 - 2 * has_gauge  # the pipe's
    is_listed = row - area.y - 2 >= len(choice.items) + _NOTE_ROWS and width >= _ROOM_FOR_TEXTS
    down = len(choice.items) if is_listed else _ACROSS
    for at, item in enumerate(choice.items):
        place = Rect(area.x + at // down * half, area.y + 2 + at % down, min(half - 1, 19), 1)
        _draw_line(frame, style, place, item, is_marked=at == choice.at)
        if is_listed:
            room = area.right - place.right - 2
            about = shorten(item.offer.about, room, placeholder="...")
            frame.put(place.right + 2, place.y, about, style.quiet)
    top = area.y + 2 + down
    draw_notes(frame, style, area._replace(y=top, height=row - top), _about(choice))
    pipe.draw_names(frame, style, Rect(0, row, frame.width, 1), board.tags)
    if has_gauge:
        draw_gauge(frame, style, Rect(0, row + 1, frame.width, 2), board.gauge)


def _draw_line(frame: Frame, style: Style, place: Rect, item: Item, is_marked: bool) -> None:
    look = style.marked if is_marked else style.quiet if item.offer.refusal else style.text
    label = cells.ljust(_label(item, is_marked), place.width - len(item.value))
    frame.put(place.x, place.y, label + item.value, look)
    frame.button(place, item.offer.key)


def _about(choice: Choice) -> Sequence[Note]:
    notes = [choice.comment]
    for item in choice.items[choice.at : choice.at + 1]:
        detail = item.detail._replace(optional=True)
        notes += [Note(item.offer.about, optional=bool(choice.comment.text)), detail]
    return notes
