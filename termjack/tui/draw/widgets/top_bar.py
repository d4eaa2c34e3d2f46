"""The top row of every screen."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack import cells
from termjack.engine.money import dollars
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect, fitting

_MONEY = 21  # columns that are kept for it, so that the rules do not change with the bankroll


class TopBar(NamedTuple):
    title: str
    tag: str = ""  # such as "Practice"
    notes: Sequence[str] = ("",)  # one wording in several lengths, from the longest
    net: int = 0
    figure: str = ""  # at the right end


def draw_top_bar(frame: Frame, style: Style, top_bar: TopBar) -> None:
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
