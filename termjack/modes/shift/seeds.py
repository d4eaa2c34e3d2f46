"""All that a night's seed decides apart from the cards, none of which depends on the play."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log
from random import Random
from typing import TypeVar

from termjack.engine.cards import RANKS
from termjack.engine.filters import Filter
from termjack.modes.shift.content import Content
from termjack.profile.shifts import HOURS

T = TypeVar("T")
_SEEDS = 10**15
_FILTERS, _EDITS = 3, 2  # on a shelf
_NIGHTS_TO_SEE_ALL = 3  # at the fewest
_OFTENNESS = {"common": 5, "uncommon": 3, "rare": 2}  # of one filter


@dataclass(frozen=True)
class EditOffer:
    name: str
    ranks: str  # the order in which it looks for cards to work on


def _shuffled(items: Iterable[T], seed: str) -> list[T]:
    random = Random(seed).random  # only this gives the same numbers on every Python version
    return sorted(items, key=lambda _: random())


def numbered(text: str) -> str:
    """A seed that --seed takes, and that any reader of JSON can hold exactly."""
    return str(int(Random(text).random() * _SEEDS))


def practice_seed(seed: str, played: int) -> str:
    return f"{seed}/shift/{played}" if played else seed


def daemons_of(content: Content, seed: str) -> list[str]:
    """The keys of those who come until morning."""
    daemons = content.daemons
    waiting = _shuffled(daemons, f"{seed}/daemons")
    chosen = [next(key for key in waiting if not daemons[key].text)]
    last = next(key for key in waiting if daemons[key].is_last)
    for hour in range(1, HOURS - 1):
        ruled = (key for key in waiting if key not in chosen and not daemons[key].is_last)
        chosen.append(next(key for key in ruled if daemons[key].from_hour <= hour))
    return [*chosen, last]


def in_overtime(content: Content, seed: str, so_far: list[str]) -> str:
    """The next daemon's key: one of those who have come least."""
    daemons = content.daemons
    ruled = [key for key, daemon in daemons.items() if daemon.text and not daemon.is_last]
    return min(_shuffled(ruled, f"{seed}/overtime"), key=so_far.count)


def _by_rarity(filters: Iterable[Filter], seed: str) -> list[str]:
    """Shuffled so that the commoner tend to come first."""
    random = Random(seed).random
    order = sorted(filters, key=lambda own: -log(1 - random()) / _OFTENNESS[own.rarity])
    return [own.name for own in order]


def free_filters(content: Content, seed: str, pick: int) -> list[str]:
    """Each can pay from the first hand. The first pick adds, and the second multiplies."""
    filters = [own for own in content.filters.values() if own.rarity != "rare"]
    filters = [own for own in filters if not own.minds_its_place and "hands_left" not in own.when]
    kind = [own for own in filters if (own.times > 1 if pick else own.add)]
    return _by_rarity(kind, f"{seed}/free/{pick}")[:_FILTERS]


def _stock(content: Content, seed: str) -> list[str]:
    """All that a night can show, so that no two nights leave nothing to discover."""
    filters = content.filters.values()
    free = free_filters(content, seed, 0) + free_filters(content, seed, 1)
    others = _by_rarity((own for own in filters if own.name not in free), f"{seed}/stock")
    return others[: len(filters) // _NIGHTS_TO_SEE_ALL - len(free)] + free


def filters_on_sale(content: Content, seed: str, hour: int, refreshes: int) -> list[str]:
    """Each hour opens with three new ones. A refresh brings any others of the night's stock."""
    stock = _stock(content, seed)
    first = _three_of(stock, hour - 1)
    others = _shuffled((name for name in stock if name not in first), f"{seed}/shelf/{hour}")
    return _three_of(first + others, refreshes)


def _three_of(names: list[str], turn: int) -> list[str]:
    start = turn * _FILTERS % len(names)
    return (names + names)[start : start + _FILTERS]


def edits_on_sale(content: Content, seed: str, hour: int) -> list[EditOffer]:
    names = _shuffled(content.edits, f"{seed}/edits/{hour}")[:_EDITS]
    return [EditOffer(name, "".join(_shuffled(RANKS, f"{seed}/{name}/{hour}"))) for name in names]
