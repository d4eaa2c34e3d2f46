"""A page that may be longer than the window, and the plainest such: lines of text."""

from collections.abc import Callable
from typing import NamedTuple

from termjack import cells
from termjack.game.scene import Text
from termjack.text.layout import Gain, Heading, Loss
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Look, Rect, Size

_WIDEST, _MOST_MARGIN = 100, 6


class Sheet(NamedTuple):
    length: int  # in lines
    draw: Callable[[Frame, Rect, int], None]  # from this line on
    focus: int = 0  # the line to start at


def text_sheet(style: Style, room: Size, text: Text, least_width: int) -> tuple[Sheet, int]:
    """With its width, which the page's other tabs take too so that they keep one margin."""
    most = max(20, min(room.width - 2, _WIDEST))
    lines = text.lines(most)
    width = min(max([least_width, *map(cells.width, lines)]), most)
    looks: dict[type, Look] = {Heading: style.accent, Gain: style.gain, Loss: style.loss}

    def draw(frame: Frame, area: Rect, first: int) -> None:
        top = area.y + min(max(0, area.height - len(lines) + 1) // 2, _MOST_MARGIN)
        for y, line in enumerate(lines[first : first + area.height], top):
            frame.put(area.centred(width), y, line, looks.get(type(line), style.text))

    return Sheet(len(lines), draw), width
