"""Today's date, and dates as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta

from termjack.errors import Refusal, quote


def today() -> date:
    """By the local clock."""
    return date.today()


def parse_date(text: str) -> date:
    """Only with the year first, since the other orders differ from place to place."""
    word = text.strip().lower()
    if word in ("today", "yesterday"):
        return today() - timedelta(days=1 if word == "yesterday" else 0)
    match = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)|(\d{4})(\d\d)(\d\d)", word, re.ASCII)
    if match:
        with suppress(ValueError):
            return date(*(int(part) for part in match.groups() if part))
    raise Refusal(f"{quote(text)} is not a date; write one such as {today()}")
