"""Drawn cards, in three sizes."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.engine.cards import HIDDEN, PIPS, Card
from termjack.tui.term.frame import Frame
from termjack.words.text import SUIT_SIGNS, face, rank


class Size(NamedTuple):
    width: int
    height: int

    def fan(self, cards: int, step: int) -> int:
        return self.width + step * (cards - 1)


SMALL, MEDIUM, LARGE = Size(5, 3), Size(7, 5), Size(13, 9)
TIGHTEST = 3  # columns of an overlapped card: its edge and its rank

# A large card's pips, row by row: one in the middle, two at the sides, or none.
_PIPS = ["00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222"]


def ink(card: Card, tint: str = "") -> str:
    return "back" if card == HIDDEN else ("red" if card[1] in "HD" else "black") + tint


def _inside(card: Card, size: Size, covered: bool) -> list[str]:
    width, height = size.width - 2, size.height - 2
    if card == HIDDEN:
        return ["▒" * width] * height
    suit, corner = SUIT_SIGNS[card[1]], face(card)
    if covered or size == SMALL:
        return [corner.ljust(width), *[" " * width] * (height - 1)]
    middle = [suit]
    if size == LARGE and card[0] in "JQK":
        middle = ["┌─────┐", f"│{suit}    │", f"│  {rank(card)}  │", f"│    {suit}│", "└─────┘"]
    elif size == LARGE:
        middle = [["", suit, f"{suit}   {suit}"][int(n)] for n in _PIPS[PIPS[card] - 1]]
    return [corner.ljust(width), *(row.center(width) for row in middle), corner.rjust(width)]


def draw_card(
    frame: Frame, x: int, y: int, card: Card, size: Size, tint: str = "", covered: bool = False
) -> None:
    """Every card has the same border, so one card replaces another in few bytes."""
    edge, blank = "─" * (size.width - 2), " " * (size.width - 2)
    for down, row in enumerate([f"┌{edge}┐", *[f"│{blank}│"] * (size.height - 2), f"└{edge}┘"]):
        frame.put(x, y + down, row, "black" + tint)
    for down, row in enumerate(_inside(card, size, covered), 1):
        frame.put(x + 1 + len(row) - len(row.lstrip()), y + down, row.strip(), ink(card, tint))
    if card == HIDDEN:
        mark = "?" if size == SMALL else " ? "
        frame.put(x + (size.width - len(mark)) // 2, y + size.height // 2, mark, "back-mark")


def draw_hand(
    frame: Frame,
    left: int,
    room: int,
    y: int,
    cards: Sequence[Card],
    size: Size,
    tint: str = "",
    centred: bool = True,
) -> None:
    """A hand within `room` columns: side by side, overlapped, or at worst as a grid of corners.

    The first two cards are centred and the rest grow rightwards, so a hit moves nothing.
    """
    steps = (size.width + 1, size.width // 2 + 1, 4, TIGHTEST)
    step = next((step for step in steps if size.fan(len(cards), step) <= room), 0)
    if not step:
        across = room // 3
        for index, card in enumerate(cards):
            down, along = divmod(index, across)
            frame.put(left + 3 * along, y + down, face(card).ljust(3), ink(card, tint))
        return
    start = min((room - size.fan(2, step)) // 2, room - size.fan(len(cards), step)) * centred
    for index, card in enumerate(cards):
        covered = step < size.width and index < len(cards) - 1
        draw_card(frame, left + start + index * step, y, card, size, tint, covered)
