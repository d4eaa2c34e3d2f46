"""What is left of a nearly dealt shoe, as a bar for each value beside the dealer's two cards."""

from math import ceil

from termjack.engine.cards import RANKS, counts_by_value
from termjack.engine.view import View
from termjack.game.scene import Note
from termjack.text.layout import rank
from termjack.tui.draw.cards.faces import CARDS
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.layout import Layout
from termjack.tui.term.frame import Frame, Rect

_VALUES, _WITH_COUNTS = 10, 3  # the second is in columns
_TALLEST = 9  # rows


def _place(layout: Layout) -> tuple[Rect, int]:
    """With the columns for each value."""
    left = layout.dealer.x + 2 * CARDS[layout.dealer_tier].width + 2
    step = max(1, min((layout.table.right - left + 1) // _VALUES, 4))
    width = _VALUES * step - (step > 1)
    height = min(layout.dealer.height, _TALLEST)
    return Rect(layout.table.right - width, layout.dealer.y, width, height), step


def shows_counts(layout: Layout) -> bool:
    area, step = _place(layout)
    return step >= _WITH_COUNTS and area.height >= 5


def unseen_notes(layout: Layout, view: View, as_text: bool) -> list[Note]:
    """Each count under its card, where the bars do not give them."""
    if shows_counts(layout) and not as_text:
        return []
    cards = "".join(rank(value).rjust(3) for value in RANKS[:_VALUES])
    counts = "".join(f"{count:3}" for count in counts_by_value(view.unseen))
    return [Note(f"Card{cards}"), Note(f"Left{counts}")]


def draw_unseen(frame: Frame, style: Style, layout: Layout, view: View) -> None:
    area, step = _place(layout)
    counts, numbered = counts_by_value(view.unseen), shows_counts(layout)
    solid = (" ", style.text._replace(reverse=True))  # a font's block may leave stripes
    width, floor = max(step - 1, 1), area.bottom - 1
    halves = 2 * (area.height - 1 - numbered)
    for index, count in enumerate(counts):
        x, level = area.x + index * step, ceil(halves * count / max(*counts, halves))
        bar = [solid] * (level // 2) + [("▄", style.text)] * (level % 2)
        frame.paste(x, floor - len(bar), [[cell] * width for cell in reversed(bar)])
        if numbered:
            frame.put(x, floor - len(bar) - 1, str(count).rjust(width), style.quiet)
        label = rank(RANKS[index]) if width > 1 else RANKS[index]
        frame.put(x, floor, label.rjust(width), style.accent)
