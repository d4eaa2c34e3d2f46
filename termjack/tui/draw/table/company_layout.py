"""Where everything lies with several players. It follows from the window and their number."""

from functools import lru_cache

from termjack.engine.table import MOST_SEATS
from termjack.tui.draw.cards.faces import CARDS, Tier
from termjack.tui.draw.table.layout import Layout
from termjack.tui.term.frame import Rect, Size

BELOW_CARDS = 5  # rows of a place: the total and bet, the name, the stack, its bar, its standing
_MESSAGE_ROWS, _LEAST_MESSAGE_ROWS = 4, 3
_LEAST_COLUMN, _WIDEST_COLUMN = 14, 44
_LEAST_WIDTH = 70  # for a prompt of one row
_WIDEST_ROW = 72
_THREE_CARDS = (11, 13, 19, 33)  # columns in which they overlap and can still be read, by tier
_BARS = 4  # rows: the top bar, the prompt, the status and the function keys


@lru_cache(maxsize=2)
def in_columns(window: Size, players: int) -> Layout | None:
    """The players side by side below the dealer, with the largest cards that fit."""
    column = min((window.width - 2) // players, _WIDEST_COLUMN)
    rows = window.height - _BARS - BELOW_CARDS - _MESSAGE_ROWS
    tiers = [
        (tier, dealer)
        for tier in reversed(Tier)
        for dealer in reversed(Tier)
        if abs(tier - dealer) <= 1
        and _THREE_CARDS[tier] < column
        and CARDS[tier].height + CARDS[dealer].height <= rows
    ]
    if not tiers or column < _LEAST_COLUMN or window.width < _LEAST_WIDTH:
        return None
    tier, dealer_tier = tiers[0]
    spare = rows - CARDS[tier].height - CARDS[dealer_tier].height
    gaps = ["prompt", "messages", "above", "messages", "messages", "prompt"][:spare]
    dealer_x = window.width // 2 - CARDS[dealer_tier].width - 1
    top = 1 + gaps.count("above") + (spare - len(gaps)) // 2
    dealer = Rect(dealer_x, top, window.width - 2 - dealer_x, CARDS[dealer_tier].height)
    messages = Rect(1, dealer.bottom, window.width - 2, _MESSAGE_ROWS + gaps.count("messages"))
    width = column * players
    left = (window.width - width + 1) // 2
    places = Rect(left, messages.bottom, width, CARDS[tier].height + BELOW_CARDS)
    prompt = Rect(1, places.bottom + gaps.count("prompt"), window.width - 2, 1)
    return _layout(window, dealer, places, messages, prompt, bars=2)._replace(
        tier=tier, dealer_tier=dealer_tier
    )


@lru_cache(maxsize=2)
def in_rows(window: Size, players: int) -> Layout:
    """A line for the dealer and one for each player, for a small window or the text display."""
    prompt_rows = 1 if window.width >= _LEAST_WIDTH else 2
    spare = window.height - (2 + MOST_SEATS + _LEAST_MESSAGE_ROWS + prompt_rows)
    wanted = ["messages", "bar", "below", "dealer", "above", "messages", "bar"]
    gaps = wanted[: max(spare, 0)]
    spare += MOST_SEATS - players - len(gaps)
    step = 2 if spare >= players - 1 and len(gaps) == len(wanted) else 1
    spare -= (step - 1) * (players - 1)
    width = min(window.width - 1, _WIDEST_ROW)
    top = 1 + gaps.count("above") + max(spare - 2, 0) // 2
    dealer = Rect((window.width - width) // 2, top, width, 1)
    places = dealer._replace(y=top + 1 + gaps.count("dealer"), height=step * (players - 1) + 1)
    prompt_y = window.height - gaps.count("bar") - prompt_rows
    below = places.bottom + gaps.count("below")
    messages = Rect(1, below, window.width - 2, prompt_y - below)
    prompt = Rect(1, prompt_y, window.width - 2, prompt_rows)
    return _layout(window, dealer, places, messages, prompt, bars=gaps.count("bar"))


def _layout(
    window: Size, dealer: Rect, places: Rect, messages: Rect, prompt: Rect, bars: int
) -> Layout:
    """With one of the two `bars`, it is the function keys."""
    return Layout(
        tier=Tier.SMALL,
        dealer_tier=Tier.SMALL,
        table=places._replace(y=dealer.y, height=places.bottom - dealer.y),
        dealer=dealer,
        player=places,
        shoe=Rect(0, 0, 0, 0),
        messages=messages,
        prompt=prompt,
        status=Rect(1, window.height - 2, window.width - 2, bars // 2),
        bar=Rect(0, window.height - 1, window.width, min(bars, 1)),
        has_rim=False,
    )
