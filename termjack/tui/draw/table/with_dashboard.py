"""A table with a dashboard: both hands side by side, over a row of tags and a gauge."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.view import View
from termjack.game.scene import Dashboard, Note
from termjack.text import narration
from termjack.text.layout import face, rank
from termjack.tui.draw.cards.faces import CARDS, Tier
from termjack.tui.draw.cards.fans import draw_fan, fan_for
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.hands import card_look
from termjack.tui.draw.table.layout import Layout, layout_for
from termjack.tui.draw.widgets.dashboard import (
    BOX,
    boxes_fit,
    draw_boxes,
    draw_edge,
    draw_gauge,
    draw_names,
)
from termjack.tui.term.frame import Frame, Look, Rect, Size, fitting

_WIDEST, _ROOM_FOR_CARDS = 100, 60  # columns


class Bands(NamedTuple):
    hands: Rect  # with their labels
    tags: Rect
    result: Rect  # with no rows, it goes beside the player's hand
    gauge: Rect
    layout: Layout  # for the messages and the keys


def bands_for(window: Size, board: Dashboard) -> Bands:
    """From the least, each part grows in turn while there are rows for it."""
    rows = {"hands": 2, "tags": 2, "result": 0, "gauge": 3, "messages": 2}
    rows |= {"prompt": 2 if window.width < _ROOM_FOR_CARDS else 1, "status": 0, "bar": 0}
    wishes = [("gauge", 4), ("messages", 3), ("result", 1)]
    if window.width >= _ROOM_FOR_CARDS:
        wishes += [("hands", 1 + CARDS[Tier.SMALL].height)]
        wishes += [("tags", BOX.height)] if boxes_fit(board.tags, window.width) else []
        wishes += [("hands", 1 + CARDS[Tier.MEDIUM].height), ("status", 1), ("bar", 1)]
        wishes += [("messages", 4), ("hands", 1 + CARDS[Tier.FULL].height), ("messages", 5)]
    spare = window.height - 1 - sum(rows.values())
    for part, wanted in wishes:
        if wanted - rows[part] <= spare:
            spare, rows[part] = spare - wanted + rows[part], wanted

    order = ["hands", "messages", "tags", "result", "gauge", "prompt"]
    if rows["tags"] < BOX.height:  # so that long messages cover only the keys
        order = ["hands", "tags", "result", "gauge", "messages", "prompt"]
    width, gap = min(window.width - 2, _WIDEST), min(spare // len(order), 1)
    y, bands = 1 + (spare - gap * (len(order) - 1)) // 2, {}
    for part in order:
        bands[part] = Rect((window.width - width) // 2, y, width, rows[part])
        y += rows[part] + gap
    last = window.height - rows["bar"] - rows["status"]
    if not rows["bar"]:
        bands["prompt"] = bands["prompt"]._replace(y=last - rows["prompt"])
    layout = layout_for(window)._replace(
        messages=bands["messages"],
        prompt=bands["prompt"],
        status=Rect(1, last, window.width - 2, rows["status"]),
        bar=Rect(0, window.height - rows["bar"], window.width, rows["bar"]),
    )
    return Bands(bands["hands"], bands["tags"], bands["result"], bands["gauge"], layout)


def draw_dashboard(
    frame: Frame, style: Style, bands: Bands, board: Dashboard, view: View, as_text: bool
) -> None:
    result, area = board.tags.result, bands.hands
    if area.height > 2 and not as_text:
        _draw_hands(frame, style, area, board, view)
    else:
        area = area._replace(y=area.y + (area.height - 2) // 2)
        _draw_lines(frame, style, area, board, view, Note("") if bands.result.height else result)
    tags, gauge = bands.tags, bands.gauge
    if frame.width < _ROOM_FOR_CARDS:  # they need the margins too
        tags, gauge = (band._replace(x=0, width=frame.width) for band in (tags, gauge))
    if tags.height == BOX.height:
        draw_boxes(frame, style, tags.y, board.tags)
    else:
        draw_names(frame, style, tags, board.tags)
    if bands.result.height and result.text:
        text = fitting(frame.width - 4, result.text, *result.shorter)
        frame.centre(bands.result.y, f" {text} ", getattr(style, result.tone))
    draw_gauge(frame, style, gauge, board.gauge)


def _total_look(style: Style, view: View, index: int) -> Look:
    is_waiting = view.split and not (view.deciding and index == view.active)
    return style.neutral if is_waiting else style.marked


def _draw_hands(frame: Frame, style: Style, area: Rect, board: Dashboard, view: View) -> None:
    tier = max(tier for tier in Tier if CARDS[tier].height < area.height)
    his = area._replace(x=area.x + 3, width=area.width * 2 // 5 - 2)
    x = frame.put(his.x, his.y, f"{board.face} ", style.accent)
    x = frame.put(x, his.y, f"{board.name} ", style.text)
    if view.dealer:
        frame.put(x, his.y, f" {narration.dealer_points(view)} ", style.neutral)
    _draw_cards(frame, style, his, tier, view.dealer or [HIDDEN], is_idle=False)

    left = his.right + 2 if view.split else area.x + area.width * 4 // 9
    stash = area._replace(x=area.right - CARDS[tier].width, width=CARDS[tier].width + 1)
    frame.put(stash.x, stash.y, "stash" if view.stash.card else "empty", style.quiet)
    if view.stash.card:
        _draw_cards(frame, style, stash, tier, [view.stash.card], is_idle=False)
    else:
        draw_edge(frame, Rect(stash.x, stash.y + 1, *CARDS[tier]), style.lettering)
    width = (stash.x - left) // max(len(view.hands), 1)
    for index, hand in enumerate(view.hands):
        place = area._replace(x=left + index * width, width=width - 1)
        is_active = view.split and view.deciding and index == view.active
        x = frame.put(place.x, place.y, "►You " if is_active else "You ", style.text)
        if hand.cards:
            total = (narration.split_points if view.split else narration.points)(view, hand)
            x = frame.put(x, place.y, f" {total} ", _total_look(style, view, index))
        frame.put(x + 1, place.y, "x2" * (hand.stake_cents > view.stake), style.quiet)
        is_idle = view.split and view.deciding and not is_active
        _draw_cards(frame, style, place, tier, hand.cards, is_idle)


def _draw_cards(
    frame: Frame, style: Style, area: Rect, tier: Tier, cards: Sequence[Card], is_idle: bool
) -> None:
    if fan := fan_for(style, tier, len(cards), area.width):
        draw_fan(frame, style, area.x, area.y + 1, cards, fan, "idle" if is_idle else "plain")
    else:
        _put_cards(frame, style, area._replace(y=area.y + 2), cards)


def _put_cards(frame: Frame, style: Style, line: Rect, cards: Sequence[Card]) -> int:
    """Short of room, it drops the suits and then the gaps. Returns the next column."""
    names = [face(card) for card in cards]
    if sum(map(len, names)) + len(names) > line.width:
        names = [card if card == HIDDEN else rank(card) for card in cards]
    x, gap = line.x, sum(map(len, names)) + len(names) <= line.width
    for card, name in zip(cards, names, strict=True):
        x = frame.put(x, line.y, name, card_look(style, card)) + gap
    return x


def _draw_lines(
    frame: Frame, style: Style, area: Rect, board: Dashboard, view: View, result: Note
) -> None:
    """A line each. The result ends the dealer's, which has more room."""
    area = area._replace(x=area.centred(min(area.width, 60)), width=min(area.width, 60))
    text = [result.text, *result.shorter][-1]
    end = frame.put_before(area.right, area.y, text, getattr(style, result.tone))
    x = frame.put(area.x, area.y, board.face, style.accent) + 1
    total = narration.dealer_points(view) if view.dealer else ""
    x = _put_cards(frame, style, Rect(x, area.y, end - x - len(total) - 1, 1), view.dealer)
    frame.put(x, area.y, total, style.strong)
    stashed = f"[{rank(view.stash.card) if view.stash.card else ' '}]"
    area = area._replace(
        width=frame.put_before(area.right, area.y + 1, stashed, style.accent) - area.x
    )
    x = frame.put(area.x, area.y + 1, "You  " if view.hands else "", style.text) + 1
    for index, hand in enumerate(view.hands):
        mark = "►" if view.split and view.deciding and index == view.active else " "
        total = f"{mark}{narration.points(view, hand)} " if hand.cards else ""
        room = (area.right - x) // (len(view.hands) - index) - len(total) - 1
        x = _put_cards(frame, style, Rect(x, area.y + 1, room, 1), hand.cards)
        x = frame.put(x, area.y + 1, total, _total_look(style, view, index)) + 1
