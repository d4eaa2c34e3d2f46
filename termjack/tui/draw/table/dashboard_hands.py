"""The dealer and his hand, the player's hands and the stash: side by side, or in two lines."""

from collections.abc import Sequence

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.view import View
from termjack.game.scene import Dashboard
from termjack.text import narration
from termjack.text.layout import face, rank
from termjack.tui.draw.cards.faces import CARDS, Tier
from termjack.tui.draw.cards.fans import card_size, draw_fan, fan_for
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.hands import card_look
from termjack.tui.draw.widgets.portrait import PORTRAIT, draw_portrait, has_picture
from termjack.tui.term.frame import Frame, Look, Rect

_ROOM_FOR_A_PORTRAIT, _BETWEEN_HANDS = 76, 3  # columns


def _total_look(style: Style, view: View, index: int) -> Look:
    is_waiting = view.split and not (view.deciding and index == view.active)
    return style.neutral if is_waiting else style.marked


def _is_active(view: View, index: int) -> bool:
    return view.split and view.deciding and index == view.active


def draw_side_by_side(frame: Frame, style: Style, area: Rect, board: Dashboard, view: View) -> None:
    times = area.height // PORTRAIT.height * (area.width >= _ROOM_FOR_A_PORTRAIT)
    label = f"{board.portrait.face} {board.name}"
    if times and has_picture(style, board.portrait):
        picture, label = area._replace(width=times * PORTRAIT.width), board.name
        draw_portrait(frame, style, picture, board.portrait)
        area = area._replace(x=picture.right + times, width=area.right - picture.right - times)
    tier = max(tier for tier in Tier if CARDS[tier].height < area.height)
    card = card_size(style, tier)
    area = area._replace(y=area.bottom - card.height - 1, height=card.height + 1)
    stash = area._replace(x=area.right - card.width, width=card.width)
    _draw_stash(frame, style, stash, tier, view.stash.card)

    his = area._replace(width=(stash.x - area.x) * 2 // 5)
    x = frame.put(his.x, his.y, f"{label.removeprefix('the ')} ", style.text)
    if view.dealer:
        frame.put(x, his.y, f" {narration.dealer_points(view)} ", style.neutral)
    _draw_cards(frame, style, his, tier, view.dealer or [HIDDEN])

    width = (stash.x - his.right - 2) // max(len(view.hands), 1)
    gap = _BETWEEN_HANDS if view.split else 1
    for index, hand in enumerate(view.hands):
        place = area._replace(x=his.right + 2 + index * width, width=width - gap)
        x = frame.put(place.x, place.y, "►You " if _is_active(view, index) else "You ", style.text)
        if hand.cards:
            total = (narration.split_points if view.split else narration.points)(view, hand)
            x = frame.put(x, place.y, f" {total} ", _total_look(style, view, index))
        frame.put(x + 1, place.y, "x2" * (hand.stake_cents > view.stake), style.accent)
        is_idle = view.split and view.deciding and not _is_active(view, index)
        _draw_cards(frame, style, place, tier, hand.cards, is_idle)


def _draw_stash(frame: Frame, style: Style, area: Rect, tier: Tier, card: Card | None) -> None:
    frame.put_centred(area, area.y, "stash", style.quiet)
    if card:
        _draw_cards(frame, style, area, tier, [card])
        return
    frame.put(area.x, area.y + 1, f"┌{'─' * (area.width - 2)}┐", style.lettering)
    for y in range(area.y + 2, area.bottom - 1):
        frame.put(area.x, y, f"│{' ' * (area.width - 2)}│", style.lettering)
    frame.put(area.x, area.bottom - 1, f"└{'─' * (area.width - 2)}┘", style.lettering)


def _draw_cards(
    frame: Frame, style: Style, area: Rect, tier: Tier, cards: Sequence[Card], is_idle: bool = False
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


def draw_in_lines(frame: Frame, style: Style, area: Rect, board: Dashboard, view: View) -> None:
    """The stash ends the dealer's line, which has more room."""
    area = Rect(
        area.centred(min(area.width, 60)), area.y + (area.height - 2) // 2, min(area.width, 60), 2
    )
    stashed = view.stash.card
    end = frame.put_before(
        area.right,
        area.y,
        rank(stashed) if stashed else "-",
        card_look(style, stashed) if stashed else style.quiet,
    )
    end = frame.put_before(end, area.y, "stash ", style.quiet)
    x = frame.put(area.x, area.y, board.portrait.face, style.accent) + 1
    total = narration.dealer_points(view) if view.dealer else board.name
    x = _put_cards(frame, style, Rect(x, area.y, end - x - len(total) - 1, 1), view.dealer)
    frame.put(x, area.y, total, style.strong)
    x = frame.put(area.x, area.y + 1, "You  " if view.hands else "", style.text) + 1
    for index, hand in enumerate(view.hands):
        mark = "►" if _is_active(view, index) else " "
        total = f"{mark}{narration.points(view, hand)} " if hand.cards else ""
        room = (area.right - x) // (len(view.hands) - index) - len(total) - 1
        x = _put_cards(frame, style, Rect(x, area.y + 1, room, 1), hand.cards)
        x = frame.put(x, area.y + 1, total, _total_look(style, view, index)) + 1
