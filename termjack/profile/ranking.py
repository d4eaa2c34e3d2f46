"""Who is on a board, and in what place."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from termjack.profile.guest_list import banned
from termjack.store.paths import Profile, profiles

T = TypeVar("T")


def entrants() -> list[Profile]:
    """Every profile but a banned guest's."""
    out = banned()
    return [profile for profile in profiles() if profile.name.lower() not in out]


def ranked(results: Iterable[T], key: Callable[[T], tuple[float, ...]]) -> Iterator[tuple[int, T]]:
    """Each result after its place, lowest key first. Equal results share one, as in 1, 1, 3."""
    place = 1
    for _, group in groupby(sorted(results, key=key), key):
        equals = list(group)
        yield from ((place, result) for result in equals)
        place += len(equals)
