"""The top row of every screen."""

from termjack import cells
from termjack.engine.money import dollars
from termjack.game.scene import Header
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect, fitting

_MONEY = 21  # columns that are kept for it, so that the rules do not change with the bankroll


def draw_top_bar(frame: Frame, style: Style, top_bar: Header) -> None:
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


def _is_crowded(header: Header, width: int) -> bool:
    return len(header.title) + len(header.tag) + len(header.figure) + 6 > width
