"""Amounts of money, read and written as people do."""

import re

from termjack.errors import Refusal, quote

DOLLAR = 100
BUY_IN = 1000 * DOLLAR  # a new player's bankroll, and each rebuy
LIMIT = 10**12 * DOLLAR  # for a stake or a typed amount; winnings may take a bankroll past it

_AMOUNT = re.compile(r"\$? ?([1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.))(?:\.(\d+))? ?([kK]?)", re.ASCII)


def parse_dollars(text: str) -> int:
    """The cents in an amount such as "25", "$1,000", "12.50" or "2k"."""
    match = _AMOUNT.fullmatch(text.strip())
    places = 5 if match and match[3] else 2  # after the point, down to a cent
    if not match or not (match[1] or match[2]) or len(match[2] or "") > places:
        raise Refusal(f"{quote(text)} is not an amount; write dollars, such as 25 or $1,000")
    whole = match[1].replace(",", "").lstrip("0")[:20]  # 20 digits are past the limit already
    cents = int(whole + (match[2] or "").ljust(places, "0"))
    if cents > LIMIT:
        raise Refusal(f"{quote(text)} is too much; the limit is {dollars(LIMIT)}")
    return cents


def dollars(cents: int, *, signed: bool = False) -> str:
    """An amount as "$1,000" or "-$22.50"; when signed, a gain is "+$5"."""
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}" + (f".{part:02}" if part else "")
