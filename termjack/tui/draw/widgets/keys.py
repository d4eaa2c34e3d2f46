"""The keys on show: the function-key bar, and rows of plain keys."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from termjack import cells
from termjack.engine.money import DOLLAR
from termjack.engine.rules import Rules
from termjack.game.offers import ANY_KEY
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Look, Rect

_CHIP_KEYS = ("F1", "F2", "F3", "F4", "F6", "F7")  # from the smallest chip
_WIDEST_BAR = 120


class Key(NamedTuple):
    name: str
    label: str
    optional: bool = False  # left out of a crowded prompt

    @property
    def width(self) -> int:
        return cells.width(f"{self.name} {self.label}")


class Slot(NamedTuple):
    """A function key. It keeps its place, live or not, so nothing shifts under a finger."""

    key: Key
    live: bool
    width: int  # of the longest text that it can have
    need: int = 0  # in a narrow window, those with the least are left out


class Controls(NamedTuple):
    prompt: Sequence[Key]  # what can be done now
    extras: Sequence[Key]  # keys that open other screens
    slots: Sequence[Slot]
    flashing: Collection[str] = ()  # keys, by name


HELP, QUIT = Key("?", "Help"), Key("q", "Quit")


def chips_by_key(rules: Rules) -> dict[str, int]:
    """The cents that each chip key adds."""
    return {key: chip * DOLLAR for key, chip in zip(_CHIP_KEYS, rules.chips, strict=False)}


def with_help(keys: Sequence[Key], width: int) -> list[Key]:
    """Before the last of them, if they all still fit one row."""
    fits = _width([*keys, HELP], gap=2) <= width - 2
    return [*keys[:-1], HELP, keys[-1]] if fits else list(keys)


def rows_for(keys: Sequence[Key], width: int) -> int:
    """In a footer."""
    return len(_rows(keys, Rect(1, 0, width - 2, 1), gap=2))


def draw_bar(frame: Frame, style: Style, area: Rect, slots: Sequence[Slot]) -> None:
    """The last slot is at the right end."""
    frame.fill(area, style.bar)
    room = min(area.width - 1, _WIDEST_BAR)  # some terminals cannot write their last cell
    slots = list(slots)
    while len(slots) > 1 and sum(slot.width + 1 for slot in slots) > room + 1:
        slots.remove(min(reversed(slots), key=lambda slot: slot.need))
    spare = room + 1 - sum(slot.width + 1 for slot in slots)
    pad = " " if spare >= 2 * len(slots) else ""
    left = x = (area.width - room) // 2
    for slot in slots:
        text = pad + cells.ljust(f"{slot.key.name} {slot.key.label}", slot.width) + pad
        if not pad and x > left:  # or the labels would run together
            frame.put(x - 1, area.y, "│" if slot is not slots[-1] or spare < 1 else "", style.bar)
        if slot is slots[-1]:
            x = left + room - cells.width(text)
        if slot.live:
            frame.button(Rect(x, area.y, cells.width(text), 1), slot.key.name)
        x = frame.put(x, area.y, text, style.live_key if slot.live else style.dead_key) + 1


def flow(
    keys: Sequence[Key], area: Rect, extras: Sequence[Key] = ()
) -> tuple[list[list[Key]], int]:
    """Keys in rows, and the gap between them. The `extras` have a row to themselves if they can."""
    keys = list(keys)
    while True:
        for gap in (3, 2):
            apart = _rows(keys, area, gap) + _rows(extras, area, gap)
            for rows in (apart, _rows([*keys, *extras], area, gap)):
                if len(rows) <= area.height:
                    return rows, gap
        if not keys or not keys[-1].optional:
            return _rows([*keys, *extras], area, gap=1)[: area.height], 1
        keys.pop()


def _rows(keys: Sequence[Key], area: Rect, gap: int) -> list[list[Key]]:
    rows: list[list[Key]] = []
    for key in keys:
        candidates = rows if gap == 1 else rows[-1:]  # at a pinch, fill any hole
        row = next((row for row in candidates if _width([*row, key], gap) <= area.width), None)
        if row is None:
            rows.append(row := [])
        row.append(key)
    return rows


def _width(row: Sequence[Key], gap: int) -> int:
    return sum(key.width + gap for key in row) - gap


def _add_buttons(frame: Frame, x: int, y: int, key: Key) -> None:
    """Where a label has several keys, each has only its own cells. A range has none."""
    names = ["Space"] if key.name == ANY_KEY else key.name.split()
    for name in names:
        if len(name) == 1 or "-" not in name:
            frame.button(Rect(x, y, key.width if len(names) == 1 else len(name) + 1, 1), name)
        x += len(name) + 1


def _draw_row(
    frame: Frame, x: int, y: int, row: list[Key], gap: int, name: Look, label: Look
) -> None:
    for key in row:
        _add_buttons(frame, x, y, key)
        x = frame.put(frame.put(x, y, key.name, name), y, f" {key.label}", label) + gap


def draw_prompt(
    frame: Frame,
    style: Style,
    area: Rect,
    keys: Sequence[Key],
    extras: Sequence[Key] = (),
    x: int | None = None,
) -> None:
    """Centred, or starting at column `x` if they fit, so that the first keys do not move."""
    rows, gap = flow(keys, area, extras)
    for y, row in enumerate(rows, area.y):
        width = _width(row, gap)
        start = area.centred(width) if x is None else min(x, area.right - width)
        _draw_row(frame, start, y, row, gap, style.key, style.text)


def draw_quiet_keys(frame: Frame, style: Style, area: Rect, keys: Sequence[Key]) -> None:
    """At the right end of one row."""
    rows, gap = flow(keys, area)
    gap = min(gap, 2)
    for row in rows:
        _draw_row(frame, area.right - _width(row, gap), area.y, row, gap, style.text, style.quiet)


def draw_footer(
    frame: Frame, style: Style, area: Rect, keys: Sequence[Key], extras: Sequence[Key] = ()
) -> None:
    """Plain keys where the function keys would be."""
    frame.fill(Rect(0, area.y, frame.width, area.height), style.bar)
    rows, gap = flow(keys, area, extras)
    for y, row in enumerate(rows, area.y):
        _draw_row(frame, area.x, y, row, gap, style.bar_key, style.bar)
