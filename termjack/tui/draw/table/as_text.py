"""A round as text: a line for the dealer, and one for each hand."""

from collections.abc import Sequence

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.money import dollars
from termjack.engine.view import View
from termjack.text import narration
from termjack.text.layout import face, faces, rank
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.hands import card_look
from termjack.tui.draw.table.layout import Layout
from termjack.tui.term.frame import Frame, Look, Rect, fitting

_WIDEST = 60
_NOTES = 20  # columns from the right, while the cards leave them free


def draw_as_text(frame: Frame, style: Style, layout: Layout, view: View) -> None:
    width = min(layout.table.width, _WIDEST)
    x = layout.table.centred(width)
    dealer_y, first_y = layout.dealer.bottom - 1, layout.player.y
    if layout.tier is Tier.SMALL:
        dealer_y, first_y = layout.dealer.y, layout.dealer.y + 2
    roomy = layout.player.bottom - first_y >= 2 * len(view.hands) - 1
    dealer = Rect(x, dealer_y, min(width, layout.shoe.x - 1 - x), 1)
    name = style.theme.dealer if width >= _WIDEST else "Dealer"
    points = narration.dealer_points(view)
    _draw_line(frame, style, dealer, width, (name, style.quiet), view.dealer, [points])
    for index, hand in enumerate(view.hands):
        name, look = "You", style.quiet
        if view.split:
            active = view.deciding and index == view.active
            number = f"Hand {index + 1}" if width >= _WIDEST else str(index + 1)
            name, look = (f"► {number}", style.accent) if active else (f"  {number}", style.quiet)
        notes = [(narration.split_points if view.split else narration.points)(view, hand)]
        if view.split and hand.outcome:
            notes.append(narration.payout(view.rules, hand))
        elif hand.stake_cents:
            notes.append(dollars(hand.stake_cents))
        line = Rect(x, first_y + index * (2 if roomy else 1), width, 1)
        _draw_line(frame, style, line, width, (name, look), hand.cards, notes)


def _draw_line(
    frame: Frame,
    style: Style,
    line: Rect,
    usual_width: int,
    name: tuple[str, Look],
    cards: Sequence[Card],
    notes: list[str],
) -> None:
    """When it runs short of room it drops the suits, and then all but its first note."""
    frame.put(line.x, line.y, *name)
    x, note = line.x + (10 if usual_width >= _WIDEST else 7), "  ".join(notes)
    suits = x + len(faces(cards)) + 1 + len(notes[0]) <= line.right
    for card in cards:
        text = face(card) if suits or card == HIDDEN else rank(card)
        x = frame.put(x, line.y, text, card_look(style, card)) + 1
    note = fitting(frame.width - x, note, notes[0])
    start = min(line.x + usual_width - _NOTES, line.right - len(note))
    frame.put(max(x, start), line.y, note, style.strong)
