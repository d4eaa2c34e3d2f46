"""Pages of a few large things: the title, and flashcards."""

import re

from termjack.game.scene import Flashcards, Note, Splash
from termjack.tui.draw.cards.faces import Face, Tier
from termjack.tui.draw.cards.fans import card_size, card_sprite, draw_fan, fans
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.draw.widgets.notes import draw_notes
from termjack.tui.term.frame import Frame, Rect, Size, fitting

_NOTE_ROWS = 3  # that each of a flashcard's notes has


def draw_splash(frame: Frame, style: Style, area: Rect, splash: Splash) -> None:
    """A click on a line that names a key is that key, and one anywhere else is Enter."""
    frame.button(area, "Enter")
    tier = max(layout_for(Size(frame.width, frame.height)).tier, Tier.MEDIUM)
    fan = fans(style, tier)[0]
    cards = splash.cards[: (area.width + 1) // fan.step]
    logo = large_letters(style, splash.name.upper(), times=2 if tier is Tier.LARGE else 1)
    if len(logo[0]) > area.width or area.height < fan.card.height + len(logo) + 6:
        logo = [[(char, style.accent) for char in " ".join(splash.name)]]

    room = area.height - fan.card.height - len(logo) - 2
    ways = [note for note in splash.notes if len(splash.notes) <= room or not note.optional]
    spare = room - len(ways)
    credits = splash.credits[: max(spare, 0)]
    notes = [*credits, *([Note("")] if spare - len(credits) >= 2 else []), *ways]
    gap = int(spare >= 0)  # under the logo
    y = area.y + (area.height - len(logo) - fan.card.height - len(notes) - 1 - gap) // 2
    frame.paste(area.centred(len(logo[0])), y, logo)
    y += len(logo) + gap
    draw_fan(frame, style, area.centred(fan.width(len(cards))), y, cards, fan)
    for row, note in enumerate(notes, y + card_size(style, tier).height + 1):
        text = fitting(area.width, note.text, *note.shorter)
        frame.centre(row, text, getattr(style, note.tone))
        if offered := re.search(r"[Pp]ress (\w)", text):
            frame.button(Rect(area.centred(len(text)), row, len(text), 1), offered[1])


def draw_flashcards(frame: Frame, style: Style, area: Rect, shown: Flashcards) -> None:
    """Beside notes, the cards are left out of a small window."""
    tier = layout_for(Size(frame.width, frame.height)).tier
    if not shown.notes:
        tier = max(tier, Tier.FULL)
        top = area.y + (area.height - card_size(style, tier).height) // 2
        _draw_cards(frame, style, area._replace(y=top), shown, tier, gap=1)
    elif len(shown.notes) > 2:
        draw_notes(frame, style, area._replace(height=area.height - 2), shown.notes)
    else:
        middle = area.y + area.height // 2
        if shown.cards and tier >= Tier.FULL:
            height = card_size(style, Tier.FULL).height
            _draw_cards(frame, style, area._replace(y=middle - height - 2), shown, Tier.FULL, gap=4)
            middle += (height + 1) // 2
        top = middle + 2 - _NOTE_ROWS * len(shown.notes)
        for index, note in enumerate(shown.notes):
            rows = Rect(area.x, top + index * _NOTE_ROWS, area.width, _NOTE_ROWS)
            draw_notes(frame, style, rows, [note])


def _draw_cards(
    frame: Frame, style: Style, area: Rect, shown: Flashcards, tier: Tier, gap: int
) -> None:
    width, height = card_size(style, tier)
    left = area.centred(len(shown.cards) * (width + gap) - gap)
    for index, card in enumerate(shown.cards):
        if card:
            frame.paste(left + index * (width + gap), area.y, card_sprite(style, Face(card, tier)))
    for index, caption in enumerate(shown.captions):
        frame.put(
            left + index * (width + gap), area.y + height, caption.center(width), style.accent
        )
