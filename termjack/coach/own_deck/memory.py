"""Results that are kept for one night.

The next has other filters, daemons and decks, so old results would only hold on to memory.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
_CLEARS: list[Callable[[], None]] = []


def cached_for_a_night(maxsize: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """As `lru_cache`, until `forget`."""

    def keep(work: Callable[..., T]) -> Callable[..., T]:
        cached = lru_cache(maxsize)(work)
        _CLEARS.append(cached.cache_clear)
        return cached

    return keep


def forget() -> None:
    for clear in _CLEARS:
        clear()
