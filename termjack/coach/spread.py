"""A bet spread: how many units to bet at each true count. With 0, the round is only watched."""

import re

from termjack.errors import Refusal, quote

Spread = dict[int, int]  # the units to bet from each of these counts up, in rising order

_MOST_UNITS, _MOST_STEPS = 1000, 50
_STEP = re.compile(r"([-+]?[0-9]{1,2})[:=]([0-9]{1,9})")


def parse_spread(text: str) -> Spread:
    """Read one such as "1:2, 2:4"."""
    tight = re.sub(r" ?([:=]) ?", r"\1", " ".join(text.replace("−", "-").split()))
    words = re.findall("[^ ,;]+", tight)
    if not 1 <= len(words) <= _MOST_STEPS:
        raise Refusal(f'give 1 to {_MOST_STEPS} steps, as in "1:2,2:4,3:6"')
    spread: Spread = {}
    for word in words:
        if not (step := _STEP.fullmatch(word)):
            raise Refusal(
                f"{quote(word)} is not a step; write a true count and whole units, as 2:4"
            )
        count, units = int(step[1]), int(step[2])
        if units > _MOST_UNITS:
            raise Refusal(f"{quote(word)} is out of range; bet 0 to {_MOST_UNITS:,} units")
        if count in spread:
            raise Refusal(f"the count {count} is given twice; keep one")
        spread[count] = units
    return dict(sorted(spread.items()))


def units_at(spread: Spread, true_count: int) -> int:
    reached = [units for count, units in spread.items() if count <= true_count]
    return reached[-1] if reached else 1
