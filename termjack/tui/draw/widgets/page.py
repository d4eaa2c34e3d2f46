"""The surround of every screen but the table: the same felt, top row and bottom row."""

from collections.abc import Sequence

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.rules import Rules
from termjack.game.scene import Header
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.cards.fans import draw_fan, fans
from termjack.tui.draw.style import Style
from termjack.tui.draw.widgets.keys import Key, draw_footer
from termjack.tui.draw.widgets.top_bar import draw_top_bar
from termjack.tui.term.frame import Frame, Rect

BACK = Key("Tab", "Back")
QUIT = Key("q", "Quit")
_SAMPLES = {
    "amiga": ["AS", "JC", HIDDEN],
    "ti85": ["AH", "QS", HIDDEN],
    "vegas": ["KH", "TS", HIDDEN],
    "downtown": ["QC", "7D", HIDDEN],
    "night": ["7S", "AD", HIDDEN],
    "european": ["JD", "AC", HIDDEN],
}


def draw_page(
    frame: Frame, style: Style, top_bar: Header | None, keys: Sequence[Key], key_rows: int = 1
) -> Rect:
    """Returns the room that is left."""
    frame.fill(Rect(0, 0, frame.width, frame.height), style.text)
    if top_bar:
        draw_top_bar(frame, style, top_bar)
    footer = Rect(1, frame.height - key_rows, frame.width - 2, key_rows)
    draw_footer(frame, style, footer, keys)
    top = 1 if top_bar else 0
    return Rect(1, top, frame.width - 2, footer.y - top)


def draw_sample(
    frame: Frame,
    style: Style,
    area: Rect,
    rules: Rules,
    rows_below: int,
    cards: Sequence[Card] = (),
) -> int:
    """A few cards, as large as leaves this many rows below them. Returns the first of those."""
    cards = cards or _SAMPLES[rules.theme]
    spread = [fan for fan in fans(style, Tier.LARGE) if fan.step > fan.card.width]
    fitting = [
        fan
        for fan in spread
        if fan.width(len(cards)) <= area.width and fan.card.height + rows_below < area.height
    ]
    fan = fitting[0] if fitting else spread[-1]
    y = area.y + (area.height - fan.card.height - rows_below + 1) // 2
    draw_fan(frame, style, area.centred(fan.width(len(cards))), y, cards, fan)
    return y + fan.card.height
