"""Drawing a round. The layout steps down with the room, to a line for each hand."""

from collections.abc import Sequence

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.money import dollars
from termjack.engine.seat import Hand
from termjack.engine.view import View
from termjack.tui.draw.cards import LARGE, MEDIUM, SMALL, TIGHTEST, Size, draw_hand, ink
from termjack.tui.term.frame import Frame, fitting
from termjack.words import narration
from termjack.words.rulebook import lettering
from termjack.words.text import face, faces, rank

_FANFARES = {"charlie": 1, "blackjack": 1, "true-blackjack": 2}


def fuss(*hands: Hand) -> int:
    """How much of a celebration these hands call for: 0, 1 or 2."""
    return max((_FANFARES.get(hand.outcome or "", 0) for hand in hands), default=0)


def tone(net: int) -> str:
    return "won" if net > 0 else "lost" if net < 0 else "felt-strong"


def draw_round(frame: Frame, view: View, display: str, top: int, rows: int) -> None:
    column = min((frame.width - 2) // len(view.hands), 48 if view.split else frame.width)
    longest = max(len(view.dealer), *(len(hand.cards) for hand in view.hands))
    if display == "cards":
        for size in (LARGE, MEDIUM, SMALL):
            as_corners = TIGHTEST * -(-longest // size.height)
            if rows >= 2 * size.height + 3 and column > max(2 * size.width, 13, as_corners):
                _draw_labelled(frame, view, size, column, top, rows)
                return
        if not view.split and rows >= 2 * SMALL.height:
            hand = view.hands[0]
            labels = ["Dealer", narration.dealer_total(view), ""]
            labels += ["You", narration.hand_total(view, hand), _stake(hand)]
            left = max(1, frame.width // 2 - 19)
            indent = left + max(10, *map(len, labels)) + 1
            if indent + SMALL.fan(longest, TIGHTEST) < frame.width:
                _draw_beside(frame, view, labels, left, indent, top + (rows - len(labels)) // 2)
                return
    _draw_lines(frame, view, top, rows)


def _stake(hand: Hand) -> str:
    return dollars(hand.stake_cents) if hand.stake_cents else ""  # a drill has none


def _is_active(view: View, index: int) -> bool:
    return view.split and view.deciding and index == view.active


def _tint(view: View, index: int) -> str:
    if fuss(view.hands[index]):
        return "-lucky"
    return (
        "-idle"
        if view.split and view.legal and view.phase != "bet" and index != view.active
        else ""
    )


def _payout(view: View, hand: Hand, room: int) -> str:
    if not hand.outcome:
        return ""
    verdict, net = narration.verdict(view.rules, hand), dollars(hand.net_cents, signed=True)
    if not hand.net_cents:
        return fitting(room, verdict, "tie")
    stars = "* " * fuss(hand) * 2
    banner = f"{stars}{verdict.upper() if stars else verdict} {net}{stars[::-1]}"
    return fitting(room, banner, f"{verdict} {net}", net, verdict)


def _draw_labelled(frame: Frame, view: View, size: Size, column: int, top: int, rows: int) -> None:
    """Cards, with the dealer's total above his and each hand's below it."""
    spare = rows - 2 * size.height - 3
    gap = min(spare - spare // 3, 7 if size == LARGE else 3)
    y = top + (spare - gap + 1) // 2
    middle = (frame.width - size.fan(2, size.width + 1)) // 2
    frame.put(middle, y, f"Dealer  {narration.dealer_total(view)}", "felt")
    draw_hand(frame, 1, frame.width - 2, y + 1, view.dealer, size)
    y += 1 + size.height + gap
    if gap >= 3:
        printed = lettering(view.rules)
        line = fitting(frame.width - 2, "  ·  ".join(printed), printed[0])
        frame.centre(y - 1 - gap // 2, line, "felt-print")
    below = y + size.height
    for index, hand in enumerate(view.hands):
        left = (frame.width - column * len(view.hands)) // 2 + column * index
        draw_hand(frame, left, column - view.split, y, hand.cards, size, _tint(view, index))
        total, stake = narration.hand_total(view, hand), _stake(hand)
        payout = _payout(view, hand, column - 1)
        if view.split:
            mark, inline = "► " * _is_active(view, index), column >= 25 + len(stake)
            full = f"{mark}Hand {index + 1}  {total}" + f"  {stake}" * inline
            text = fitting(column - 1, full, mark + total)
            frame.put(left + (column - len(text)) // 2, below, text, "chosen" if mark else "felt")
            payout = payout or ("" if inline else stake)
        else:
            text = f"You  {total}" + f"  ·  {stake}" * bool(stake)
            frame.put(min(middle, frame.width - 1 - len(text)), below, text, "felt")
        role = "gold" if fuss(hand) else tone(hand.net_cents)
        frame.put(left + (column - len(payout)) // 2, below + 1, payout, role)


def _draw_beside(
    frame: Frame, view: View, labels: list[str], left: int, indent: int, y: int
) -> None:
    """Small cards with their labels at the side, for a window of few rows."""
    for down, text in enumerate(labels):
        frame.put(left, y + down, text, "felt-strong" if down % SMALL.height == 1 else "felt")
    room, cards = frame.width - 1 - indent, view.hands[0].cards
    draw_hand(frame, indent, room, y, view.dealer, SMALL, centred=False)
    draw_hand(frame, indent, room, y + SMALL.height, cards, SMALL, _tint(view, 0), centred=False)


def _draw_lines(frame: Frame, view: View, top: int, rows: int) -> None:
    """The text display: the dealer, and then a line for each hand that there is room for."""
    wide, spacing = frame.wide, 2 if rows > 2 * len(view.hands) + 1 else 1
    first = max(0, min(view.active, len(view.hands) - rows + 1))
    shown = list(enumerate(view.hands))[first : first + rows - 1]
    y = top + (rows - spacing * len(shown) - 1) // 2
    _draw_line(
        frame, y, "  " * wide + "Dealer", view.dealer, [narration.dealer_total(view)], "felt"
    )
    for index, hand in shown:
        y += spacing
        mark, role = ("►", "gold") if _is_active(view, index) else (" ", "felt")
        total = narration.hand_total(view, hand)
        if wide:
            name = f"{mark} Hand {index + 1}" if view.split else "  You"
            notes = [total.ljust(8), _stake(hand), _payout(view, hand, 24)]
        else:
            name = f"{mark} {index + 1}" if view.split else "You"
            net = dollars(hand.net_cents, signed=True) if hand.net_cents else "tie"
            notes = [total, net if hand.outcome else _stake(hand)]
        _draw_line(
            frame, y, name, hand.cards, notes, tone(hand.net_cents) if hand.outcome else role
        )


def _draw_line(
    frame: Frame, y: int, name: str, cards: Sequence[Card], notes: list[str], role: str
) -> None:
    """One hand. When it runs short of room it drops the suits, and then its last notes."""
    half, indent, notes_at = (28, 10, 30) if frame.wide else (19, 7, 21)
    left = max(1, frame.width // 2 - half)
    frame.put(left, y, name, role)
    x, note = left + indent, ("  " if frame.wide else " ").join(filter(None, notes))
    suits = x + len(faces(cards)) + 1 + len(note) < frame.width
    for card in cards:
        text = face(card) if suits or card == HIDDEN else rank(card)
        x = frame.put(x, y, text, "back-mark" if card == HIDDEN else ink(card)) + 1
    note = fitting(frame.width - x, note, " ".join(notes[:2]), notes[0])
    frame.put(max(x, min(left + notes_at, frame.width - 1 - len(note))), y, note, role)
