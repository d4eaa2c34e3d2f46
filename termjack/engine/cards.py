"""Cards. A card is its rank and suit, such as "AS" or "TD"."""

import re
from collections.abc import Iterable

from termjack.errors import Refusal, quote

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
HIDDEN: Card = "?"
PIPS = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}  # an ace is 1 here

_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧,", "SHDCSHDC ", "\ufe0e\ufe0f")  # emoji carry a selector


def parse_cards(text: str, *, need_suits: bool = True) -> list[str]:
    """Read cards as people type them. A card typed without a suit comes back as its rank."""
    cards = []
    for word in text.translate(_SYMBOLS).split():
        card = word.upper().replace("10", "T")
        if not re.fullmatch(f"[{RANKS}][{SUITS}]{'' if need_suits else '?'}", card):
            how = 'and a suit (S H D C), as in "AS 10d"' if need_suits else 'each, as in "T 6"'
            raise Refusal(f"{quote(word)} is not a card; write a rank (A 2-9 T J Q K) {how}")
        cards.append(card)
    return cards


def counts_by_value(cards: Iterable[Card]) -> list[int]:
    """How many aces there are, how many twos, and so on up to the ten-values."""
    pips = [PIPS[card] for card in cards]
    return [pips.count(value) for value in range(1, 11)]
