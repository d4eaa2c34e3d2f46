"""A table with a dashboard: time, both hands, a meter, a pipe, and a gauge or a large figure."""

from collections.abc import Sequence

from termjack.game.animation import Keyframe
from termjack.game.scene import WORDINGS, Dashboard, Meter, Note
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import draw_sparkles, large_letters
from termjack.tui.draw.table.dashboard_hands import draw_in_lines, draw_side_by_side
from termjack.tui.draw.table.dashboard_layout import Bands
from termjack.tui.draw.widgets.gauge import draw_gauge
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.notes import rows_needed
from termjack.tui.draw.widgets.pipe import draw_boxes, draw_names, draw_totals
from termjack.tui.draw.widgets.timeline import draw_timeline
from termjack.tui.term.frame import Frame, Look, Rect, Sprite, fitting

_EMPTY_METER = 237
_KEY_GAP = 2  # columns
_NO_BREAK = "\xa0"


def draw_dashboard(
    frame: Frame, style: Style, bands: Bands, board: Dashboard, keyframe: Keyframe, as_text: bool
) -> Rect:
    """Returns the room that is left for messages."""
    draw_timeline(frame, style, bands.timeline, board.timeline)
    has_cards = bands.hands.height > 2 and not as_text
    (draw_side_by_side if has_cards else draw_in_lines)(
        frame, style, bands.hands, board, keyframe.view
    )
    if bands.meter.height:
        _draw_meter(frame, style, bands.meter, board.meter)
    row = board.tags
    if board.figure:  # which leaves one row under the boxes: for two hands, their sum
        has_sum = keyframe.view.split and row.result
        row = row._replace(totals=[]) if has_sum else row._replace(result="")
    if bands.has_boxes:
        draw_boxes(frame, style, bands.tags._replace(height=bands.tags.height - 1), row)
    else:
        draw_names(frame, style, bands.tags, row)
    if board.figure:
        return _draw_figure(frame, style, bands, board.figure, keyframe.celebration)
    if row.totals and not bands.has_boxes:
        draw_totals(frame, style, bands.gauge, row)
    elif not (row.totals[1:] or row.result):  # which would lie over the gauge
        draw_gauge(frame, style, bands.gauge, board.gauge)
    return bands.layout.messages


def _draw_meter(frame: Frame, style: Style, area: Rect, meter: Meter) -> None:
    length = area.width * 2 // 5
    full = min(round(meter.share * length), length - (meter.share < 1))
    if style.pictures and (felt := style.text.paper) is not None:  # half a row high, for a gap
        colour = (style.won if full == length else style.marked).paper
        x = frame.put(area.x, area.y, "▄" * full, Look(felt, colour))
        frame.put(x, area.y, "▄" * (length - full), Look(felt, _EMPTY_METER))
    else:
        frame.put(
            frame.put(area.x, area.y, "█" * full, style.accent),
            area.y,
            "░" * (length - full),
            style.quiet,
        )
    frame.put(
        area.x + length + 2, area.y, fitting(area.width - length - 2, *meter.wordings), style.strong
    )


def _draw_figure(
    frame: Frame, style: Style, bands: Bands, figure: Sequence[str], share: float
) -> Rect:
    """In place of the gauge, and of the row after it. Returns the room left for messages."""
    messages, top = bands.layout.messages, bands.gauge.y
    is_over_messages = messages.y > top
    bottom = (
        messages.bottom - 1 if is_over_messages else bands.layout.prompt.y + bands.outlooks.height
    )
    area = Rect(0, top, frame.width, bottom - top)
    sprite = _large_figure(style, area, figure, share)
    if not sprite:
        frame.centre(top + 1, f" {figure[0]} ", style.won)
        return messages
    draw_sparkles(frame, style, area, 2, share)
    frame.paste(area.centred(len(sprite[0])), top + (area.height - len(sprite)) // 2, sprite)
    return messages._replace(y=bottom, height=1) if is_over_messages else messages


def _large_figure(style: Style, area: Rect, figure: Sequence[str], share: float) -> Sprite | None:
    """The longest wording that fits, as large as it can be."""
    shine = share * 2 % 1 if share < 1 else None  # it passes twice
    for wording in figure:
        for times in (2, 1):
            sprite = large_letters(style, wording.upper(), times, shine)
            if len(sprite) <= area.height and len(sprite[0]) <= area.width:
                return sprite
    return None


def draw_keys(
    frame: Frame, style: Style, area: Rect, keys: Sequence[Key], board: Dashboard
) -> bool:
    """Each with its outlook under it. Returns False, having drawn nothing, if they do not fit."""
    for length in range(WORDINGS):
        outlooks = [board.outlooks.get(key.name, [""])[: length + 1][-1] for key in keys]
        widths = [max(key.width, len(text)) for key, text in zip(keys, outlooks, strict=True)]
        gap = min((area.width - sum(widths)) // max(len(keys) - 1, 1), area.width // 16)
        if gap >= _KEY_GAP:
            break
    else:
        return False
    x = area.centred(sum(widths) + gap * (len(keys) - 1))
    for key, outlook, width in zip(keys, outlooks, widths, strict=True):
        frame.button(Rect(x, area.y, width, 2), key.name)
        frame.put(frame.put(x, area.y, key.name, style.key), area.y, f" {key.label}", style.text)
        frame.put(x, area.y + 1, outlook, style.quiet)
        x += width + gap
    return True


def outlooks_note(keys: Sequence[Key], board: Dashboard, width: int, may_fold: bool) -> Note:
    """For a window with no room under the keys. The first key's is the least, and stands apart."""
    keys = [key for key in keys if key.name in board.outlooks]
    least, worded = (_outlooks(each, board, WORDINGS - 1) for each in (keys[:1], keys[1:]))
    wordings = ["  ".join([*least, *worded]), "  ".join(worded)]
    bare = _outlooks(keys[1:], board, -1)
    headed = [f"{name}: {gap.join(bare)}" for gap in ("  ", " ") for name in board.measure]
    briefly = fitting(width, *wordings, *headed)
    is_folded = may_fold and briefly not in wordings
    return Note(wordings[0] if is_folded else briefly, "quiet", optional=True, shorter=[briefly])


def _outlooks(keys: Sequence[Key], board: Dashboard, wording: int) -> list[str]:
    """Each after its keys' labels. Like ones are joined."""
    names_by_outlook: dict[str, list[str]] = {}
    for key in keys:
        outlook = board.outlooks[key.name][wording]
        names_by_outlook.setdefault(outlook, []).append(key.label.split()[0])
    return [
        f"{', '.join(names)} {outlook}".replace(" ", _NO_BREAK)
        for outlook, names in names_by_outlook.items()
    ]


def room_for(frame: Frame, style: Style, bands: Bands, notes: Sequence[Note]) -> Rect:
    """Notes that must all be read, such as a hint's, cover some of the dashboard."""
    area, required = bands.layout.messages, [note for note in notes if not note.optional]
    rows = rows_needed(style, area._replace(height=frame.height), required)
    if rows <= area.height:
        return area
    top = max(area.bottom - rows, bands.hands.bottom) if area.y > bands.gauge.y else area.y
    area = area._replace(y=top, height=min(rows, max(area.bottom, bands.gauge.bottom) - top))
    frame.fill(area._replace(x=0, width=frame.width), style.text)
    return area
