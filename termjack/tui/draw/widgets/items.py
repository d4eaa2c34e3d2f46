"""A list to choose from, for the menus and the lobby."""

from collections.abc import Sequence

from termjack import cells
from termjack.game.scene import Item
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect


def draw_items(frame: Frame, style: Style, area: Rect, items: Sequence[Item], at: int) -> None:
    """Spaced out where there is room, and scrolled to the chosen one where there is too little."""
    step = 2 if area.height > 2 * len(items) else 1
    first = max(0, min(at - area.height // 2, len(items) - area.height))
    shown = items[first : first + area.height]
    top = area.y + (area.height - step * (len(shown) - 1) - 1) // 2
    names = min(max(cells.width(item.offer.label) for item in items), area.width - 6)
    listed = max(len("  ".join(item.values)) for item in items)
    in_full = names + listed + 10 <= area.width
    more = "▲" if first else "", "▼" if first + len(shown) < len(items) else ""
    for y, sign in zip((area.y, area.bottom - 1), more, strict=True):
        frame.put(frame.width - 1, y, sign, style.accent)
    for index, item in enumerate(shown, first):
        y, text = (
            top + step * (index - first),
            cells.ljust(cells.clip(item.offer.label, names), names),
        )
        if index == at or item.offer.key != " ":
            frame.button(Rect(area.x, y, area.width, 1), "Enter" if index == at else item.offer.key)
        if index == at:
            x = frame.put(area.x, y, f"► {item.offer.key}  {text} ", style.marked)
        else:
            x = frame.put(area.x, y, f"  {item.offer.key}", style.accent)
            x = frame.put(x, y, f"  {text} ", style.text)
        if not item.values:
            frame.put(x + 1, y, cells.clip(item.value, frame.width - x - 2), style.quiet)
            continue
        for value in item.values if in_full else [item.value]:
            if value == item.value:
                x = frame.put(x + 1, y, f"[{value}]", style.strong) - 1
            else:
                x = frame.put(x + 2, y, value, style.quiet)


def width_of(items: Sequence[Item], room: int) -> int:
    names = max(cells.width(item.offer.label) for item in items)
    listed = max(len("  ".join(item.values) or item.value) for item in items)
    brief = max(len(item.value) for item in items)
    return min(names + (listed if names + listed + 10 <= room else brief) + 10, room)
