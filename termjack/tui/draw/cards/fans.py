"""Cards in whichever deck is in use, and fans of them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termjack.engine.cards import Card
from termjack.tui.draw.cards import outlines
from termjack.tui.draw.cards.faces import CARDS, Face, Tier, Tint
from termjack.tui.draw.cards.pictures import picture
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Size, Sprite

_TIGHTEST = 3  # columns of an overlapped card: its edge and its rank
_WIDEST_CORNER = 5  # columns
_SHOWS_MIDDLE = 0.5  # of its width, or else an overlapped card shows only its rank and suit


def card_size(style: Style, tier: Tier) -> Size:
    return (CARDS if style.pictures else outlines.SIZES)[tier]


@lru_cache(maxsize=128)
def card_sprite(style: Style, shown: Face) -> Sprite:
    return picture(style, shown) if style.pictures else outlines.outline(style, shown)


class Fan(NamedTuple):
    """A way to lay cards out in a row."""

    tier: Tier
    card: Size
    step: int

    def width(self, cards: int) -> int:
        return self.card.width + self.step * max(cards - 1, 0)


def fans(style: Style, largest: Tier) -> list[Fan]:
    """From the roomiest to the tightest."""
    found = []
    for tier in reversed([tier for tier in Tier if tier <= largest]):
        card = card_size(style, tier)
        steps = [card.width + 1, *range(card.width - 1, _TIGHTEST - 1, -1)]
        found += [Fan(tier, card, step) for step in steps]
    return found


@lru_cache(maxsize=64)
def fan_for(style: Style, largest: Tier, cards: int, room: int) -> Fan | None:
    return next((fan for fan in fans(style, largest) if fan.width(cards) <= room), None)


def draw_fan(
    frame: Frame,
    style: Style,
    x: int,
    y: int,
    cards: Sequence[Card],
    fan: Fan,
    tint: Tint = "plain",
) -> None:
    tight = fan.step < max(_SHOWS_MIDDLE * fan.card.width, _WIDEST_CORNER)
    for index, card in enumerate(cards):
        overlaps = index > 0 and fan.step <= fan.card.width
        shown = Face(card, fan.tier, tint, tight and index < len(cards) - 1, overlaps)
        frame.paste(x + index * fan.step, y, card_sprite(style, shown))
