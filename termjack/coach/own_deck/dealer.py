"""How a dealer with an endless shoe will end."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import mul

from termjack.engine.cards import DECK, HIDDEN, PIPS, Card, counts_by_value

Endings = tuple[float, ...]  # the chance of each of TOTALS

TOTALS = range(17, 24)  # the last stands for any bust over 22, since no rule tells those apart
_DRAWS = [count / len(DECK) for count in counts_by_value(DECK)]
_WEAK = 0.3  # a chance of a bust


@cache
def _endings(pips: int, has_ace: bool) -> Endings:
    total = pips + 10 if has_ace and pips <= 11 else pips
    if total >= TOTALS[0]:
        return tuple(float(each == min(total, TOTALS[-1])) for each in TOTALS)
    after = [_endings(pips + value, has_ace or value == 1) for value in range(1, 11)]
    return tuple(sum(map(mul, _DRAWS, chances)) for chances in zip(*after, strict=True))


def endings(dealer: Sequence[Card]) -> Endings:
    """With no cards, before the deal."""
    pips = [PIPS[card] for card in dealer if card != HIDDEN]
    return _endings(sum(pips), 1 in pips)


@cache
def kinds_of_start(shows_hole: bool) -> list[tuple[float, Endings]]:
    """Each with its chance: weak, strong, and any total that he is seen to stand on."""
    groups: dict[object, list[tuple[float, Endings]]] = defaultdict(list)
    for up, chance in enumerate(_DRAWS, 1):
        for hole, share in enumerate(_DRAWS, 1) if shows_hole else [(0, 1.0)]:
            ends = _endings(up + hole, 1 in (up, hole))
            is_weak = sum(ends[TOTALS.index(22) :]) > _WEAK
            groups[ends if max(ends) == 1 else is_weak].append((chance * share, ends))
    starts = []
    for group in groups.values():
        chances, each = zip(*group, strict=True)
        merged = (sum(map(mul, chances, end)) / sum(chances) for end in zip(*each, strict=True))
        starts.append((sum(chances), tuple(merged)))
    return starts
