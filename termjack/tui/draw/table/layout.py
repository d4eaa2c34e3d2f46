"""Where everything lies on the table. It follows from the window's size alone, so nothing jumps."""

from functools import lru_cache
from typing import NamedTuple

from termjack.tui.draw.cards.faces import CARDS, Tier
from termjack.tui.term.frame import Rect, Size

_NEEDS = {Tier.LARGE: Size(112, 37), Tier.FULL: Size(70, 22), Tier.MEDIUM: Size(40, 19)}
_WIDEST_TABLE = {Tier.SMALL: 80, Tier.MEDIUM: 80, Tier.FULL: 100, Tier.LARGE: 150}
_ONE_ROW_PROMPT = 70  # columns
RIM_ROOM = Size(24, 10)  # spare columns and rows
_MESSAGE_ROWS = 3
_TOTALS = 11  # the least room for the totals, left of the cards
_SHOE, _SHOE_IN_WORDS = 5, 9  # columns


class Layout(NamedTuple):
    tier: Tier
    dealer_tier: Tier
    table: Rect  # all that is in play, from the dealer's cards down to the prompt
    dealer: Rect  # for his cards
    player: Rect  # for an unsplit hand, with labels below; or for the places of several players
    shoe: Rect
    messages: Rect
    prompt: Rect
    status: Rect  # this and the next have no rows in the smallest windows
    bar: Rect
    has_rim: bool  # with room to spare, the table has an edge, and the status lies within it


@lru_cache(maxsize=2)
def layout_for(window: Size) -> Layout:
    tier = next((tier for tier, least in _NEEDS.items() if _holds(window, *least)), Tier.SMALL)
    card = CARDS[tier]
    width = min(window.width - 2, _WIDEST_TABLE[tier])
    left = (window.width - width) // 2
    right = left + width
    # Two cards lie near the middle, and more grow to the right, so that a hit moves nothing.
    cards_x = max(left + _TOTALS, window.width // 2 - card.width - 3)
    rows = _compact_rows(window) if tier is Tier.SMALL else _roomy_rows(window, card.height)
    shoe_width = _SHOE_IN_WORDS if tier is Tier.SMALL else _SHOE
    shoe = Rect(right - shoe_width, rows.dealer, shoe_width, card.height)

    def band(span: range) -> Rect:
        return Rect(1, span.start, window.width - 2, len(span))

    table = Rect(left, rows.dealer, width, rows.prompt.stop - rows.dealer)
    has_rim = _holds(window, table.width + RIM_ROOM.width, table.height + RIM_ROOM.height)
    inner = Rect(left + width // 5, table.bottom + 1, width - 2 * (width // 5), 1)
    return Layout(
        tier=tier,
        dealer_tier=tier,
        table=table,
        has_rim=has_rim,
        dealer=Rect(cards_x, rows.dealer, shoe.x - 1 - cards_x, card.height),
        player=Rect(cards_x, rows.player, right - cards_x, card.height),
        shoe=shoe,
        messages=band(rows.messages),
        prompt=band(rows.prompt),
        status=inner if has_rim else band(rows.status),
        bar=Rect(0, rows.bar.start, window.width, len(rows.bar)),
    )


def _holds(window: Size, width: int, height: int) -> bool:
    return window.width >= width and window.height >= height


class _Rows(NamedTuple):
    dealer: int
    player: int
    messages: range
    prompt: range
    status: range = range(0)
    bar: range = range(0)


def _roomy_rows(window: Size, card_rows: int) -> _Rows:
    """The messages lie between the hands."""
    prompt_rows = 1 if window.width >= _ONE_ROW_PROMPT else 2
    top_bar = labels = status = bar = 1
    fixed = top_bar + 2 * card_rows + _MESSAGE_ROWS + labels
    spare = window.height - (fixed + prompt_rows + status + bar)
    # Spare rows go one at a time to these gaps, in this order, and the rest above and below.
    order = ["above", "messages", "below", "messages", "prompt"]
    order += ["above", "below", "messages", "messages"]
    gaps = order[:spare]
    dealer = top_bar + gaps.count("above") + (spare - len(gaps)) // 2
    messages = range(
        dealer + card_rows, dealer + card_rows + _MESSAGE_ROWS + gaps.count("messages")
    )
    prompt = messages.stop + card_rows + labels + gaps.count("prompt")
    return _Rows(
        dealer=dealer,
        player=messages.stop,
        messages=messages,
        prompt=range(prompt, prompt + prompt_rows),
        status=range(window.height - bar - status, window.height - bar),
        bar=range(window.height - bar, window.height),
    )


def _compact_rows(window: Size) -> _Rows:
    """The messages lie below the hands, and the plain keys come before the function keys."""
    card_rows, top_bar, prompt_rows = CARDS[Tier.SMALL].height, 1, 2
    spare = window.height - (top_bar + 2 * card_rows + _MESSAGE_ROWS + prompt_rows)
    gaps = ["bar", "messages", "above", "between", "messages", "above"][: max(spare, 0)]
    dealer = top_bar + gaps.count("above")
    player = dealer + card_rows + gaps.count("between")
    bar = window.height - gaps.count("bar")
    return _Rows(
        dealer=dealer,
        player=player,
        messages=range(player + card_rows, bar - prompt_rows),
        prompt=range(bar - prompt_rows, bar),
        bar=range(bar, window.height),
    )
