"""The stake on the screen, as it is built from chips, steps and typing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from termjack.engine.money import DOLLAR, LIMIT, dollars, parse_dollars
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.offers import Offer
from termjack.tui.draw.widgets.keys import chips_by_key

AMOUNT_KEYS = frozenset("0123456789$.,")
_UP_KEYS, _DOWN_KEYS = ("+", "=", "Up"), ("-", "Down")
STEP_KEYS = (*_UP_KEYS, *_DOWN_KEYS)
_LONGEST = 21  # characters, which is the limit written out with its cents
_ROUND_AMOUNTS = [
    cents
    for cents in (
        *(1 * DOLLAR, 2 * DOLLAR, 5 * DOLLAR),
        *(step * 10**power * DOLLAR for power in range(12) for step in (10, 15, 20, 25, 50, 75)),
    )
    if cents <= LIMIT
]


class Stake(NamedTuple):
    """Either an amount that was put down, or text that may not be an amount at all."""

    put_down: int = 0
    typed: str = ""
    all_in_key: str = ""  # if that key has just put the amount down

    @property
    def is_empty(self) -> bool:
        return not self.put_down and not self.typed

    @property
    def text(self) -> str:
        return "$" + self.typed.removeprefix("$") if self.typed else dollars(self.put_down)

    def amount(self) -> int:
        """Raises Refusal where the text is no amount."""
        return parse_dollars(self.typed) if self.typed else self.put_down

    def amount_or_none(self) -> int | None:
        try:
            return self.amount()
        except Refusal:
            return None

    def to_deal(self, view: View) -> int:
        """Its amount if the table would take that, or else 0."""
        cents = self.amount_or_none() or 0
        return (
            cents
            if view.rules.least_stake <= cents <= view.most_stake and not cents % DOLLAR
            else 0
        )

    def with_char(self, char: str) -> "Stake":
        """Typing after a chip starts a new amount."""
        if len(self.typed) >= _LONGEST:
            raise Refusal(f"The most you can stake is {dollars(LIMIT)}")
        return Stake(typed=self.typed + char)

    def erased(self) -> "Stake":
        if self.is_empty:
            raise Refusal("There is nothing to erase")
        return Stake(typed=(self.typed or str(self.put_down // DOLLAR))[:-1])

    def cleared(self) -> "Stake":
        if self.is_empty:
            raise Refusal("There is no stake to take back")
        return Stake()

    def with_chip(self, chip: int, view: View) -> "Stake":
        if self.amount() + chip > view.most_stake:
            raise Refusal(f"Another {dollars(chip)} is more than {_ceiling(view)}")
        return Stake(self.amount() + chip)

    def stepped_up(self, start: int, view: View) -> "Stake":
        """The next round amount. An empty stake steps from `start`."""
        now = self.amount() or start
        if now > view.most_stake:
            return self.stepped_down(start, view)
        higher = [cents for cents in _steps(view) if cents > now]
        if not higher:
            raise Refusal(f"The next step is more than {_ceiling(view)}")
        return Stake(higher[0])

    def stepped_down(self, start: int, view: View) -> "Stake":
        lower = [cents for cents in _steps(view) if cents < (self.amount() or start)]
        return Stake(lower[-1] if lower else view.rules.least_stake)


Edit = Callable[[Stake], Stake]


def opening_edits(view: View, last: int, all_in: Offer | None) -> dict[str, Edit]:
    """By key, those that can begin a stake. Steps start from the `last` one."""
    edits: dict[str, Edit] = {char: partial(Stake.with_char, char=char) for char in AMOUNT_KEYS}
    edits |= dict.fromkeys(_UP_KEYS, lambda stake: stake.stepped_up(last, view))
    edits |= dict.fromkeys(_DOWN_KEYS, lambda stake: stake.stepped_down(last, view))
    if all_in:
        edits[all_in.key] = lambda _: Stake(all_in.cents, all_in_key=all_in.key)
    return edits


def chip_edits(view: View) -> dict[str, Edit]:
    chips = chips_by_key(view.rules).items()
    return {key: partial(Stake.with_chip, chip=chip, view=view) for key, chip in chips}


CLEARING_EDITS: dict[str, Edit] = {
    "Backspace": Stake.erased,
    "o": Stake.cleared,
    "F9": Stake.cleared,
}


def _steps(view: View) -> list[int]:
    least, amounts = view.rules.least_stake, {*_ROUND_AMOUNTS, view.rules.most_stake}
    return sorted(cents for cents in amounts | {least} if least <= cents <= view.most_stake)


def _ceiling(view: View) -> str:
    return "this table takes" if view.most_stake == view.rules.most_stake else "your bankroll"
