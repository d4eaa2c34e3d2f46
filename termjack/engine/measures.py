"""All that a filter may know, and the numbers that it can ask for.

They go by the values of cards and never by suits or order, so that a hand is only a set of values,
and the coach can try every one.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

HAND_MINUTES = 5
NO_MARGIN = -99  # where there is no total of his to compare with


class Moment(NamedTuple):
    """What holds for the whole of one hand."""

    hour: int = 0  # the quotas met so far
    hand: int = 1  # against this daemon
    hands_left: int = 12  # with this one
    last_total: int = 0  # of the night's last win, if there has been one
    deck_size: int = 26
    quota: int = 0


class Win(NamedTuple):
    """A finished hand. One that has bust is taken as it was before its last card."""

    values: tuple[int, ...]  # sorted, with an ace as 1
    total: int
    soft: bool
    blackjack: bool = False
    doubled: bool = False
    split: bool = False
    dealer: int = 0  # his total; 0 where the hand did not wait for it
    stash: int = 0  # the value of the card that is left there
    stashed: bool = False  # that card went in during this round
    popped: bool = False  # the hand has a card that was stashed in an earlier round
    moment: Moment = Moment()


Measure = Callable[[Win, Sequence[int]], int]  # it also takes the values that the filter names


def _longest_run(values: Sequence[int]) -> int:
    longest = run = 0
    for value in range(1, 11):
        run = run + 1 if value in values else 0
        longest = max(longest, run)
    return longest


OF_THE_HAND: dict[str, Measure] = {
    "cards": lambda win, _: len(win.values),
    "total": lambda win, _: win.total,
    "room": lambda win, _: 21 - win.total,
    "prime": lambda win, _: win.total in (5, 7, 11, 13, 17, 19),
    "soft": lambda win, _: win.soft,
    "doubled": lambda win, _: win.doubled,
    "split": lambda win, _: win.split,
    "named": lambda win, named: sum(value in named for value in win.values),
    "others": lambda win, named: sum(value not in named for value in win.values),
    "alike": lambda win, _: max(map(win.values.count, win.values)),
    "run": lambda win, _: _longest_run(win.values),
    "spread": lambda win, _: win.values[-1] - win.values[0],
}
OF_THE_DEALER: dict[str, Measure] = {
    "dealer_bust": lambda win, _: win.dealer > 21,
    "margin": lambda win, _: win.total - win.dealer if 0 < win.dealer <= 21 else NO_MARGIN,
}
OF_THE_STASH: dict[str, Measure] = {
    "stash": lambda win, _: win.stash,
    "stash_twins": lambda win, _: win.values.count(win.stash),
    "stashed": lambda win, _: win.stashed,
    "popped": lambda win, _: win.popped,
}
OF_THE_MOMENT: dict[str, Measure] = {
    "hour": lambda win, _: win.moment.hour,
    "hand": lambda win, _: win.moment.hand,
    "third_hand": lambda win, _: win.moment.hand % 3 == 0,
    "hands_left": lambda win, _: win.moment.hands_left,
    "ten_minutes": lambda win, _: win.moment.hands_left * HAND_MINUTES // 10,
    "rise": lambda win, _: win.total - last if (last := win.moment.last_total) else NO_MARGIN,
    "deck_size": lambda win, _: win.moment.deck_size,
}
MEASURES = OF_THE_HAND | OF_THE_DEALER | OF_THE_STASH | OF_THE_MOMENT
GROWN = "grown"  # the filter's own count
# Of the filters to the left: those that fired, the others, all of them, and the dollars so far
OF_THE_PIPELINE = ("fired", "idle", "before", "payout")
