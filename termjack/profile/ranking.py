"""Places on a board."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def ranked(results: Iterable[T], key: Callable[[T], tuple[int, ...]]) -> Iterator[tuple[int, T]]:
    """Each result after its place, lowest key first. Equal results share one, as in 1, 1, 3."""
    place = 1
    for _, group in groupby(sorted(results, key=key), key):
        equals = list(group)
        yield from ((place, result) for result in equals)
        place += len(equals)
