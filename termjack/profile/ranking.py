"""Who is on a board, and in what place."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from termjack.errors import Failure
from termjack.store.paths import Profile, profiles

T = TypeVar("T")


def banned() -> set[str]:
    """Their names, in lower case."""
    from termjack.profile import guest_list  # which the status command often does without

    try:
        return {guest.profile.lower() for guest in guest_list.look().members if guest.banned}
    except (OSError, Failure):  # a login says what is wrong with the list
        return set()


def entrants() -> list[Profile]:
    """Every profile but a banned guest's."""
    out = banned()
    return [profile for profile in profiles() if profile.name.lower() not in out]


def ranked(results: Iterable[T], key: Callable[[T], tuple[int, ...]]) -> Iterator[tuple[int, T]]:
    """Each result after its place, lowest key first. Equal results share one, as in 1, 1, 3."""
    place = 1
    for _, group in groupby(sorted(results, key=key), key):
        equals = list(group)
        yield from ((place, result) for result in equals)
        place += len(equals)
