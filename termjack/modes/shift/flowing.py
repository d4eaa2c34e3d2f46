"""A finished round's way through the pipeline, one filter at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.engine.own_deck import settlements
from termjack.engine.pipeline import Effect
from termjack.engine.view import View
from termjack.modes.shift.words import short


class Light(NamedTuple):
    """One moment of it."""

    effects: Sequence[Effect] = ()  # of the hand that is flowing, up to the filter that is lit
    lit: int = -1
    totals: Sequence[Sequence[str]] = ()  # for each hand so far, after each filter that fired
    result: str = ""  # where that is not the last of the totals


def lights(view: View) -> list[Light]:
    """The last is how it is left. There is none if no filter fired."""
    found, earlier, paid_each = [], list[list[str]](), []
    for _, win, paid in settlements(view):
        totals = [short(effect.payout) * effect.fired for effect in paid.effects]
        fired = [at for at, effect in enumerate(paid.effects) if effect.fired]
        is_twice = bool(fired) and win.doubled and paid.cents == 2 * paid.effects[-1].payout
        if is_twice:
            totals[fired[-1]] += " x2"
        found += [Light(paid.effects[: at + 1], at, [*earlier, totals[: at + 1]]) for at in fired]
        earlier += [totals] * bool(fired)
        paid_each += [(paid, is_twice)] * bool(paid.cents or fired)
    if not found:
        return []
    result = " + ".join(short(paid.cents) for paid, _ in paid_each)
    (paid, is_twice), *others = paid_each
    if others:
        result = f"{result} = {short(view.net)}"
    elif paid.cents == paid.effects[-1].payout:
        result = ""
    else:
        result = f"{'doubled' if is_twice else 'pays'} {result}"
    return [*found, found[-1]._replace(lit=-1, result=result)]
