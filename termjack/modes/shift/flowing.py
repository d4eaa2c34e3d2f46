"""A finished round's way through the pipeline, one filter at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.engine.own_deck import settlements
from termjack.engine.pipeline import Effect, Paid
from termjack.engine.view import View
from termjack.modes.shift.words import short


class Light(NamedTuple):
    """One moment of it."""

    effects: Sequence[Effect] = ()  # of the hand that is flowing, up to the filter that is lit
    lit: int = -1
    totals: Sequence[Sequence[str]] = ()  # for each hand so far, after each filter that fired
    result: str = ""  # where that is not the last of the totals


class _Payout(NamedTuple):
    """Of one hand."""

    paid: Paid
    was_doubled: bool

    @property
    def fired(self) -> list[int]:
        """The places of the filters that did."""
        return [at for at, effect in enumerate(self.paid.effects) if effect.fired]

    @property
    def out_of_the_pipe(self) -> int:
        return self.paid.effects[-1].payout

    @property
    def is_twice(self) -> bool:
        """A daemon's rule can leave a double with less."""
        return self.was_doubled and self.paid.cents == 2 * self.out_of_the_pipe

    def totals(self) -> list[str]:
        totals = [short(effect.payout) if effect.fired else "" for effect in self.paid.effects]
        if self.is_twice:
            totals[self.fired[-1]] += " x2"
        return totals


def lights(view: View) -> list[Light]:
    """The last is how it is left. There is none if no filter fired."""
    payouts = [_Payout(paid, win.doubled) for _, win, paid in settlements(view)]
    found: list[Light] = []
    earlier: list[list[str]] = []
    for payout in (each for each in payouts if each.fired):
        effects, totals = payout.paid.effects, payout.totals()
        found += [Light(effects[: at + 1], at, [*earlier, totals[: at + 1]]) for at in payout.fired]
        earlier.append(totals)
    if not found:
        return []
    shown = [each for each in payouts if each.fired or each.paid.cents]
    return [*found, found[-1]._replace(lit=-1, result=_result(shown, view.net))]


def _result(payouts: Sequence[_Payout], net: int) -> str:
    amounts = " + ".join(short(each.paid.cents) for each in payouts)
    if len(payouts) > 1:
        return f"{amounts} = {short(net)}"
    (payout,) = payouts
    if payout.paid.cents == payout.out_of_the_pipe:
        return ""
    return f"{'doubled' if payout.is_twice else 'pays'} {amounts}"
