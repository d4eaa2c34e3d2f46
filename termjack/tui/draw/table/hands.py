"""A round in cards: the hands, their totals and their chips."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.money import dollars
from termjack.engine.view import View
from termjack.game.animation import Keyframe, celebration_level
from termjack.game.scene import tone_of
from termjack.text import narration
from termjack.text.layout import face
from termjack.tui.draw.cards.faces import Face, Tier, Tint, is_red
from termjack.tui.draw.cards.fans import Fan, card_sprite, draw_fan, fan_for, fans
from termjack.tui.draw.style import Style
from termjack.tui.draw.table import chips
from termjack.tui.draw.table.layout import Layout
from termjack.tui.term.frame import Frame, Look, Rect, Size, fitting

_BETWEEN_HANDS = 2
_TILE = Size(3, 2)  # a split hand's card in the smallest windows: its name, under the stake
_TALLEST_PILE = 4
_NAME_ROWS = 2  # a name, and a total under it


class _Place(NamedTuple):
    """Where a hand lies."""

    area: Rect
    fan: Fan


def draw_round(frame: Frame, style: Style, layout: Layout, keyframe: Keyframe) -> bool:
    """Returns False, having drawn nothing, where even the smallest cards will not fit."""
    view = keyframe.view
    dealer = _dealers_fan(style, layout, view)
    places = _split_places(style, layout, view) if view.split else _one_place(style, layout, view)
    if not dealer or not places:
        return False
    draw_dealer(frame, style, layout, keyframe)
    for index, (area, fan) in enumerate(places):
        if view.split and layout.tier is Tier.SMALL:
            _draw_tiles(frame, style, area, view.hands[index].cards)
        else:
            draw_fan(frame, style, area.x, area.y, view.hands[index].cards, fan, _tint(view, index))
        if view.split:
            _draw_label(frame, style, area, view, index, above=labels_go_above(layout))
    if not view.split:
        yours = narration.points(view, view.hand)
        _draw_total(frame, style, layout.player, "You", yours, style.marked)
        _draw_stake(frame, style, layout, keyframe)
    if keyframe.flight:
        target = _Place(layout.dealer, dealer) if keyframe.flight.to_dealer else places[0]
        held = view.dealer if keyframe.flight.to_dealer else view.hand.cards
        _draw_flight(frame, style, layout, target, len(held), keyframe.flight.share)
    return True


def _dealers_fan(style: Style, layout: Layout, view: View) -> Fan | None:
    return fan_for(style, layout.dealer_tier, len(view.dealer), layout.dealer.width)


def draw_dealer(frame: Frame, style: Style, layout: Layout, keyframe: Keyframe) -> None:
    view, area = keyframe.view, layout.dealer
    if fan := _dealers_fan(style, layout, view):
        draw_fan(frame, style, area.x, area.y, view.dealer, fan)
        if keyframe.turning:
            _draw_turning(frame, style, area, fan, keyframe)
    total = narration.dealer_points(view)
    _draw_total(frame, style, area, style.theme.dealer, total, style.neutral)


def labels_go_above(layout: Layout) -> bool:
    """Split hands then take the messages' last row, which leaves a gap above the prompt."""
    return layout.tier >= Tier.FULL and layout.messages.height > 3


def _one_place(style: Style, layout: Layout, view: View) -> list[_Place]:
    fan = fan_for(style, layout.tier, len(view.hand.cards), layout.player.width)
    return [_Place(layout.player, fan)] if fan else []


def _split_places(style: Style, layout: Layout, view: View) -> list[_Place]:
    """Equal columns while they will do, and then each as wide as its hand needs."""
    table, counts = layout.table, [len(hand.cards) for hand in view.hands]
    column = (table.width + _BETWEEN_HANDS) // len(counts) - _BETWEEN_HANDS
    choices = fans(style, layout.tier)
    if layout.tier is Tier.SMALL:
        choices = [Fan(Tier.SMALL, _TILE, step=_TILE.width)]
    for tier in sorted({fan.tier for fan in choices}, reverse=True):
        sized = [fan for fan in choices if fan.tier is tier]
        fitted = [[fan for fan in sized if fan.width(count) <= column] for count in counts]
        if all(fitted):
            return _in_a_row(layout, [each[0] for each in fitted], counts, least=min(column, 48))
        for fan in sized:
            if places := _in_a_row(layout, [fan] * len(counts), counts, least=0):
                return places
    return []


def _in_a_row(layout: Layout, each: list[Fan], counts: list[int], least: int) -> list[_Place]:
    needs = [fan.width(count) for fan, count in zip(each, counts, strict=True)]
    widths = [max(need, least) for need in needs]
    whole = sum(widths) + _BETWEEN_HANDS * (len(widths) - 1)
    if whole > layout.table.width:
        return []
    x, places = layout.table.centred(whole), []
    for fan, need, width in zip(each, needs, widths, strict=True):
        bottom = layout.player.bottom - (1 if layout.tier is Tier.SMALL else 0)
        area = Rect(x + (width - need) // 2, bottom - fan.card.height, need, fan.card.height)
        places.append(_Place(area, fan))
        x += width + _BETWEEN_HANDS
    return places


def _tint(view: View, index: int) -> Tint:
    if celebration_level(view.hands[index]):
        return "lucky"
    return "idle" if view.split and view.deciding and index != view.active else "plain"


def card_look(style: Style, card: Card) -> Look:
    """For a card written as text."""
    if card == HIDDEN:
        return style.neutral
    look = style.red_card if is_red(card) else style.black_card
    return look._replace(ink=style.own_ink(card[1], on_card=True) or look.ink)


def _draw_tiles(frame: Frame, style: Style, area: Rect, cards: Sequence[Card]) -> None:
    for index, card in enumerate(cards):
        x = area.x + _TILE.width * index
        frame.put(x, area.bottom - 1, face(card).ljust(_TILE.width), card_look(style, card))


def _left_of(cards: Rect) -> int:
    return cards.x - (1 if cards.height <= 3 else 2)


def _draw_total(frame: Frame, style: Style, area: Rect, name: str, total: str, look: Look) -> None:
    end = _left_of(area)
    frame.put_before(end, area.y, name, style.quiet)
    if total:
        frame.put_before(end, area.y + 1, f" {total} ", look)


def _draw_label(
    frame: Frame, style: Style, area: Rect, view: View, index: int, above: bool
) -> None:
    """By a split hand: its total, and then its stake or what it won."""
    hand, active = view.hands[index], view.deciding and index == view.active
    total = narration.split_points(view, hand)
    parts = [(f"►{total} ", style.marked) if active else (f" {total} ", style.neutral)]
    if hand.outcome:
        look = getattr(style, tone_of(hand.net_cents))
        parts.append((f" {narration.payout(view.rules, hand)} ", look))
    else:
        parts.append(chips.tag(style, view.rules, hand.stake_cents))
    if area.height == _TILE.height:
        frame.put(area.centred(len(parts[1][0])), area.y, *parts.pop())
    while len(parts) > 1 and sum(len(text) for text, _ in parts) > area.width + _BETWEEN_HANDS + 2:
        y = area.bottom if above else area.y - 1
        frame.put(area.centred(len(parts[1][0])), y, *parts.pop())
    x = area.centred(sum(len(text) for text, _ in parts))
    for text, look in parts:
        x = frame.put(x, area.y - 1 if above else area.bottom, text, look)


def _draw_stake(frame: Frame, style: Style, layout: Layout, keyframe: Keyframe) -> None:
    """The stake's chips, and any that it has won."""
    view, hand, player = keyframe.view, keyframe.view.hand, layout.player
    if not hand.stake_cents:  # a drill has none
        return
    disc = chips.LARGE_DISC if layout.tier is Tier.LARGE else chips.DISC
    width, rows = chips.disc_size(style, disc)
    tallest = min(player.height - _NAME_ROWS - rows + 1, _TALLEST_PILE)
    stake_x, winnings_x = player.x - 2 * (width + 2), player.x - (width + 2)
    if tallest < 1 or stake_x < layout.table.x:
        text, look = chips.tag(style, view.rules, hand.stake_cents)
        if len(text) < player.x:
            frame.put_before(_left_of(player), player.bottom - 1, text, look)
        return

    def draw_pile(x: int, cents: int, height: int, label: str, away: float) -> None:
        """`away` is its share of the way to the dealer."""
        sprite = chips.pile(style, chips.one_pile(view.rules, cents, height), disc, label)
        lift = round(away * (player.bottom - layout.messages.y))
        frame.paste(x, player.bottom - len(sprite) - lift, sprite)

    amount = dollars(hand.stake_cents)
    if len(amount) > chips.label_room(style, disc):
        frame.put(max(1, stake_x + (width - len(amount)) // 2), player.bottom, amount, style.quiet)
    if hand.net_cents >= 0:
        draw_pile(stake_x, hand.stake_cents, tallest, amount, away=0)
    elif keyframe.paid < 1:
        draw_pile(stake_x, hand.stake_cents, tallest, amount, away=keyframe.paid)
    if hand.net_cents > 0:
        won = fitting(chips.label_room(style, disc), dollars(hand.net_cents, signed=True), "Won")
        draw_pile(winnings_x, hand.net_cents, max(tallest - 1, 1), won, away=1 - keyframe.paid)


def _draw_turning(frame: Frame, style: Style, area: Rect, fan: Fan, keyframe: Keyframe) -> None:
    """The hole card part of the way over, with only some of its columns showing."""
    sprite = card_sprite(style, Face(keyframe.view.dealer[1], fan.tier))
    width = fan.card.width
    kept = [0, *range(2, width - 2, 2), width - 1]
    frame.fill(Rect(area.x + fan.step, area.y, width, fan.card.height), style.text)
    narrow = [[row[x] for x in kept] for row in sprite]
    frame.paste(area.x + fan.step + (width - len(kept)) // 2, area.y, narrow)


def _draw_flight(
    frame: Frame, style: Style, layout: Layout, to: _Place, held: int, share: float
) -> None:
    """A card on its way from the shoe, face down and small."""
    sprite = card_sprite(style, Face(HIDDEN, Tier(max(layout.tier - 2, Tier.SMALL))))
    start_x = layout.shoe.x - len(sprite[0])
    end_x = min(to.area.x + held * to.fan.step + 2, start_x)
    end_y = to.area.y + (to.fan.card.height - len(sprite)) // 2
    x = start_x + round(share * (end_x - start_x))
    y = layout.shoe.y + round(share * (end_y - layout.shoe.y))
    frame.paste(x, y, sprite)
