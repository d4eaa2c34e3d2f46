"""Where the parts of a table with a dashboard lie. It follows from the window, so nothing jumps."""

from functools import lru_cache
from typing import NamedTuple

from termjack.tui.draw.cards.faces import CARDS, Tier
from termjack.tui.draw.table.layout import Layout, layout_for
from termjack.tui.draw.widgets.pipe import TEXT_ROWS
from termjack.tui.draw.widgets.portrait import PORTRAIT
from termjack.tui.term.frame import Rect, Size

ROOM_FOR_CARDS = 60  # columns
_ROOM_FOR_A_LARGE_PORTRAIT, _ROOM_FOR_LARGE_CARDS = 116, 150


class Bands(NamedTuple):
    timeline: Rect
    hands: Rect  # with their labels
    meter: Rect  # with no rows, the top row says it
    tags: Rect  # with a last row for totals, if they are in boxes
    gauge: Rect
    outlooks: Rect  # under the keys; with no rows, they go among the messages
    layout: Layout  # for the messages and the keys

    @property
    def has_boxes(self) -> bool:
        return self.tags.height > TEXT_ROWS


@lru_cache(maxsize=2)
def bands_for(window: Size, boxes_fit: bool) -> Bands:
    """From the least, each part grows in turn while there are rows for it."""
    width = window.width
    rows = {"timeline": 1, "hands": 2, "meter": 0, "tags": 1, "gauge": 3, "messages": 2}
    rows |= {"prompt": 2 if width < ROOM_FOR_CARDS else 1, "outlooks": 0, "status": 0, "bar": 0}
    wishes = [("meter", 1), ("tags", 2), ("messages", 3)]
    if width >= ROOM_FOR_CARDS:
        wishes += [("outlooks", 1), ("hands", 1 + CARDS[Tier.SMALL].height)]
        wishes += [("tags", TEXT_ROWS + 2)] * boxes_fit
        wishes += [("hands", PORTRAIT.height), ("status", 1), ("bar", 1)]
        wishes += [("gauge", 4), ("hands", 1 + CARDS[Tier.FULL].height), ("messages", 4)]
        wishes += [("hands", 2 * PORTRAIT.height)] * (width >= _ROOM_FOR_A_LARGE_PORTRAIT)
        wishes += [("timeline", 2)]
        wishes += [("hands", 1 + CARDS[Tier.LARGE].height)] * (width >= _ROOM_FOR_LARGE_CARDS)
        wishes += [("tags", TEXT_ROWS + 3)] * boxes_fit
    else:
        wishes += [("gauge", 4)]
    spare = window.height - 1 - sum(rows.values())
    for part, wanted in wishes:
        if wanted - rows[part] <= spare:
            spare, rows[part] = spare - wanted + rows[part], wanted

    order = ["hands", "messages", "meter", "tags", "gauge", "prompt"]
    if rows["tags"] <= TEXT_ROWS:  # so that long messages cover only the keys
        order = ["hands", "meter", "tags", "gauge", "messages", "prompt"]
    y, bands, gaps = 1 + rows["timeline"], {}, len(order) + 1
    for at, part in enumerate(order):
        y += spare * (at + 1) // gaps - spare * at // gaps
        bands[part] = Rect(1, y, width - 2, rows[part])
        y += rows[part]
    last = window.height - rows["bar"] - rows["status"]
    if not rows["bar"]:
        bands["prompt"] = bands["prompt"]._replace(y=last - rows["prompt"] - rows["outlooks"])
    layout = layout_for(window)._replace(
        messages=bands["messages"],
        prompt=bands["prompt"],
        status=Rect(1, last, width - 2, rows["status"]),
        bar=Rect(0, window.height - rows["bar"], width, rows["bar"]),
    )
    return Bands(
        timeline=Rect(0, 1, width, rows["timeline"]),
        hands=bands["hands"],
        meter=bands["meter"],
        tags=bands["tags"]._replace(x=0, width=width),
        gauge=bands["gauge"]._replace(x=0, width=width)
        if width < ROOM_FOR_CARDS
        else bands["gauge"],
        outlooks=Rect(1, bands["prompt"].bottom, width - 2, rows["outlooks"]),
        layout=layout,
    )
