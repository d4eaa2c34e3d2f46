"""Today's date, and dates as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from termjack.errors import Refusal, quote


def today() -> date:
    """By this machine's clock, which over SSH is the host's."""
    return date.today()


def seconds_left_today(now: datetime | None = None) -> float:
    now = now or datetime.now()
    return datetime.combine(now + timedelta(days=1), time.min).timestamp() - now.timestamp()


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


def parse_month(text: str) -> date:
    """Any day of it. With no text, it is this month."""
    for day in (text or "today", f"{text}-1"):
        with suppress(Refusal):
            return parse_date(day)
    raise Refusal(f"{quote(text)} is not a month; write one such as {today():%Y-%m}")


def stored_date(text: str) -> date | None:
    """None for no text. Raises ValueError where it is damaged."""
    return date.fromisoformat(text) if text else None
