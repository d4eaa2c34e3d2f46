"""The levels and decks that a player has opened."""

from termjack.errors import Refusal, quote
from termjack.modes.shift.content import Deck, content
from termjack.profile.shifts import ShiftRecord
from termjack.text.layout import listed, plural


def why_level_closed(record: ShiftRecord, level: int) -> str | None:
    if level <= record.level_open:
        return None
    return f"Level {level} is closed; win a shift at level {record.level_open} first"


def why_deck_closed(record: ShiftRecord, deck: Deck) -> str | None:
    if record.level_open < deck.level:
        return f"The {deck.name} deck is closed; win a shift at level {deck.level - 1} first"
    if record.best_hours < deck.hours:
        return f"The {deck.name} deck is closed; meet {plural(deck.hours, 'quota')} first"
    return None


def deck_named(name: str) -> Deck:
    decks = content().decks
    if name and name not in decks:
        raise Refusal(f"{quote(name)} is not a deck; choose {listed(list(decks), 'or')}")
    return decks[name or next(iter(decks))]


def check_open(record: ShiftRecord, level: int | None, deck: str) -> None:
    if reason := why_level_closed(record, level or 1) or why_deck_closed(record, deck_named(deck)):
        raise Refusal(reason)
