"""The others at the shared table: four small places, or in a small window a few words each."""

from collections.abc import Sequence

from termjack import cells
from termjack.engine.money import dollars
from termjack.engine.seat import Hand
from termjack.engine.table import MOST_SEATS
from termjack.engine.view import View
from termjack.game.updates import PlayerStatus
from termjack.text import shared as words
from termjack.text.layout import SUIT_SIGNS, face, rank
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.hands import card_look
from termjack.tui.term.frame import Frame, Look, Rect, fitting

_LEAST_NAME = 4  # columns
_FULL_ROWS = 4  # a name, two of cards, and a state


def draw_neighbours(
    frame: Frame, style: Style, area: Rect, view: View, others: Sequence[PlayerStatus]
) -> None:
    """Each keeps the place of their seat, so that nobody moves when another leaves."""
    seats = [seat for seat in range(MOST_SEATS) if seat != view.seat]
    across = len(seats) if area.height >= _FULL_ROWS else -(-len(seats) // area.height)
    width = area.width // across
    for player in others:
        if player.seat in seats:
            down, along = divmod(seats.index(player.seat), across)
            place = Rect(area.x + along * width, area.y + down, width - 1, area.height)
            draw = _draw_place if area.height >= _FULL_ROWS else _draw_brief
            draw(frame, style, place, view, player)


def _state(style: Style, view: View, player: PlayerStatus, width: int) -> tuple[str, Look]:
    """Where it does not fit, a result keeps its amount whole."""
    other = words.neighbour_of(view, player)
    text = words.status(view, player, other)
    net = other.net if other and not player.bet else None
    if net:
        look = style.gain if net > 0 else style.loss
        return fitting(width, text, dollars(net, signed=True)), look
    look = style.accent if player.state == "playing" else style.quiet
    return fitting(width, text, text.rpartition(" ")[2]), look


def _draw_brief(frame: Frame, style: Style, place: Rect, view: View, player: PlayerStatus) -> None:
    text, look = _state(style, view, player, place.width - _LEAST_NAME - 1)
    if player.remark:
        text, look = f'"{player.remark}"', style.strong
    name = cells.clip(player.name, max(_LEAST_NAME, place.width - len(text) - 1))
    x = frame.put(place.x, place.y, name, style.text) + 1
    frame.put(x, place.y, cells.clip(text, place.right - x), look)


def _draw_place(frame: Frame, style: Style, place: Rect, view: View, player: PlayerStatus) -> None:
    other = words.neighbour_of(view, player)
    hands = other.hands if other else []
    stake = dollars(sum(hand.stake_cents for hand in hands)) if hands else ""
    aside, look = (f'"{player.remark}"', style.accent) if player.remark else (stake, style.quiet)
    name = cells.clip(player.name, max(_LEAST_NAME, place.width - len(aside) - 1))
    x = frame.put(place.x, place.y, name, style.strong)
    frame.put(x + 1, place.y, cells.clip(aside, place.right - x - 1), look)
    if len(hands) == 1 and 2 * len(hands[0].cards) <= place.width:
        _draw_tiles(frame, style, place, hands[0])
    else:
        across = 1 if len(hands) <= 2 else 2
        width = (place.width + 1) // across
        for index, hand in enumerate(hands):
            down, along = divmod(index, across)
            line = Rect(place.x + along * width, place.y + 1 + down, width - 1, 1)
            _draw_line(frame, style, line, view, hand)
    text, look = _state(style, view, player, place.width)
    frame.put(place.x, place.y + _FULL_ROWS - 1, cells.clip(text, place.width), look)


def _draw_tiles(frame: Frame, style: Style, place: Rect, hand: Hand) -> None:
    """Small cards, with the rank above the suit."""
    step = max(2, min(4, (place.width + 1) // max(len(hand.cards), 1)))
    size = max(2, step - 1)
    for index, card in enumerate(hand.cards):
        look, x = card_look(style, card), place.x + index * step
        frame.put(x, place.y + 1, rank(card).ljust(size), look)
        frame.put(x, place.y + 2, SUIT_SIGNS[card[1]].rjust(size), look)


def _draw_line(frame: Frame, style: Style, line: Rect, view: View, hand: Hand) -> None:
    """One of several hands: its total, and as much of its cards as there is room for."""
    x = frame.put(line.x, line.y, f"{view.rules.score(hand.cards)[0]:2} ", style.quiet)
    suits = fitting(line.right - x, "".join(map(face, hand.cards)), "")
    for card in hand.cards:
        text = face(card) if suits else card[0]
        if x + len(text) <= line.right:
            x = frame.put(x, line.y, text, card_look(style, card))
