"""The top row of every screen."""

from termjack import cells
from termjack.engine.money import dollars
from termjack.game.scene import Header
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect, fitting

_MONEY = 21  # columns that are kept for it, so that the rules do not change with the bankroll
_ROOM_FOR_TABS = 76


def draw_top_bar(frame: Frame, style: Style, top_bar: Header) -> None:
    if top_bar.tabs:
        _draw_tabs(frame, style, top_bar)
        return
    if top_bar.short_title and _is_crowded(top_bar, frame.width):
        top_bar = top_bar._replace(title=top_bar.short_title)
    if top_bar.short_figure and _is_crowded(top_bar, frame.width):
        top_bar = top_bar._replace(figure=top_bar.short_figure)
    frame.fill(Rect(0, 0, frame.width, 1), style.top_bar)
    end = frame.put_before(frame.width - 1, 0, top_bar.figure, style.top_bar) - 2
    tag = f"  {top_bar.tag}" if top_bar.tag else ""
    net = dollars(top_bar.net, signed=True) if top_bar.net else ""
    if net and len(net) + len(tag) + min(cells.width(top_bar.title), 8) + 2 < end:
        look = style.top_gain if top_bar.net > 0 else style.top_loss
        end = frame.put_before(end, 0, net, look) - 2
    x = frame.put(1, 0, cells.clip(top_bar.title, end - len(tag)), style.top_title)
    x = frame.put(x, 0, tag, style.top_bar) + 2
    room = min(end, frame.width - _MONEY) - x
    frame.put(x, 0, fitting(room, *top_bar.notes, ""), style.top_quiet)


def _draw_tabs(frame: Frame, style: Style, header: Header) -> None:
    """Where their labels do not fit, the other tabs show only their keys."""
    frame.fill(Rect(0, 0, frame.width, 1), style.top_bar)
    has_labels, x = frame.width >= _ROOM_FOR_TABS, 0
    for at, (key, label) in enumerate(header.tabs):
        if at == header.at:
            x = frame.put(x, 0, f" {label} ", style.marked)
            continue
        start, x = x, frame.put(x, 0, f" {key}", style.top_title)
        x = frame.put(x, 0, f" {label} " if has_labels else " ", style.top_quiet)
        frame.button(Rect(start, 0, x - start, 1), key)
    room = frame.width - x - 2
    figure = cells.clip(fitting(room, header.figure, header.short_figure or header.figure), room)
    frame.put_before(frame.width - 1, 0, figure, style.top_bar)


def _is_crowded(header: Header, width: int) -> bool:
    return len(header.title) + len(header.tag) + len(header.figure) + 6 > width
