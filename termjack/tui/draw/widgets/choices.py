"""A list to choose from, for the menus and the lobby."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack import cells
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Rect


class Choice(NamedTuple):
    key: str
    text: str
    value: str = ""  # a setting's, or else a state
    values: Sequence[str] = ()  # all that it can be


def draw_choices(
    frame: Frame, style: Style, area: Rect, choices: Sequence[Choice], at: int
) -> None:
    """Spaced out where there is room, and scrolled to the chosen one where there is too little."""
    step = 2 if area.height > 2 * len(choices) else 1
    first = max(0, min(at - area.height // 2, len(choices) - area.height))
    shown = choices[first : first + area.height]
    top = area.y + (area.height - step * (len(shown) - 1) - 1) // 2
    names = min(max(cells.width(choice.text) for choice in choices), area.width - 6)
    listed = max(len("  ".join(choice.values)) for choice in choices)
    in_full = names + listed + 10 <= area.width
    more = "▲" if first else "", "▼" if first + len(shown) < len(choices) else ""
    for y, sign in zip((area.y, area.bottom - 1), more, strict=True):
        frame.put(frame.width - 1, y, sign, style.accent)
    for index, choice in enumerate(shown, first):
        y, text = top + step * (index - first), cells.ljust(cells.clip(choice.text, names), names)
        if index == at or choice.key != " ":
            frame.button(Rect(area.x, y, area.width, 1), "Enter" if index == at else choice.key)
        if index == at:
            x = frame.put(area.x, y, f"► {choice.key}  {text} ", style.marked)
        else:
            x = frame.put(area.x, y, f"  {choice.key}", style.accent)
            x = frame.put(x, y, f"  {text} ", style.text)
        if not choice.values:
            frame.put(x + 1, y, cells.clip(choice.value, frame.width - x - 2), style.quiet)
            continue
        for value in choice.values if in_full else [choice.value]:
            if value == choice.value:
                x = frame.put(x + 1, y, f"[{value}]", style.strong) - 1
            else:
                x = frame.put(x + 2, y, value, style.quiet)


def width_of(choices: Sequence[Choice], room: int) -> int:
    names = max(cells.width(choice.text) for choice in choices)
    listed = max(len("  ".join(choice.values) or choice.value) for choice in choices)
    brief = max(len(choice.value) for choice in choices)
    return min(names + (listed if names + listed + 10 <= room else brief) + 10, room)
