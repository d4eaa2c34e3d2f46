"""A prospect: the amounts that something may come to, with their chances at each end."""

from collections.abc import Iterable
from operator import add, mul

from termjack.coach.match.search import ENDS, ByEnd

Prospect = dict[float, ByEnd]

_SURE = (1.0,) * ENDS


def certain(amount: float) -> Prospect:
    return {amount: _SURE}


def by_end(amounts: Iterable[float]) -> Prospect:
    """One amount for each end."""
    prospect: dict[float, list[float]] = {}
    for end, amount in enumerate(amounts):
        prospect.setdefault(amount, [0.0] * ENDS)[end] = 1.0
    return dict(prospect)


def scaled(prospect: Prospect, stake: int, base: float = 0) -> Prospect:
    """From profits in stakes to cents."""
    return {base + round(profit * stake): chances for profit, chances in prospect.items()}


def mixed(parts: Iterable[tuple[float | ByEnd, Prospect]]) -> Prospect:
    """Each part with its chance, which may differ from end to end."""
    whole: Prospect = {}
    for share, prospect in parts:
        shares = (share,) * ENDS if isinstance(share, (float, int)) else share
        for amount, chances in prospect.items():
            part = map(mul, shares, chances)
            whole[amount] = list(map(add, whole[amount], part) if amount in whole else part)
    return whole


def summed(first: Prospect, second: Prospect) -> Prospect:
    return mixed((chances, scaled(second, 1, amount)) for amount, chances in first.items())
