"""An estimate of the hands still to come against one daemon, in minutes.

It takes every later hand to be like one from the full deck, and asks how long the rest of the
quota would then take.
"""

from collections import defaultdict
from operator import mul

from termjack.coach.own_deck.dealer import endings
from termjack.coach.own_deck.hands import VALUES, hands_under
from termjack.coach.own_deck.memory import cached_for_a_night
from termjack.coach.own_deck.moves import Aim
from termjack.coach.own_deck.payouts import Stashed
from termjack.coach.own_deck.search import Cards, Goal, Search
from termjack.engine.cards import counts_by_value
from termjack.engine.deck_rules import DeckRules
from termjack.engine.measures import HAND_MINUTES

FALL = 480  # minutes that missing a quota counts as
_STEPS = 24  # of a quota, at which the minutes are worked out
PLENTY = 30  # more in hand make no difference to a move
_TIE_BREAK = 1e-9  # of the chance of finishing, for a quota's worth of cents


class Outlook:
    def __init__(self, rules: DeckRules) -> None:
        """`rules` are those of a typical hand."""
        self._quota = quota = rules.pipeline.moment.quota
        pool = (0, *counts_by_value(rules.deck))
        goal = Goal(lambda _, paid: min(paid.cents, quota))
        search = Search(rules, Cards(pool), endings([]), goal)
        nothing = hands_under(rules, is_estimate=True).holding(())
        empty = search.state(nothing, Stashed())
        usual = search[empty] or 1
        self._stash_in_hands = [0.0] * 11  # how much more a hand brings, by the stashed value
        for value in VALUES:
            if pool[value] and not (rules.changes.clears_stash or rules.changes.no_stash):
                worth = search[search.state(nothing, Stashed(value))]
                self._stash_in_hands[value] = worth / usual - 1
        chances: dict[int, float] = defaultdict(float)
        for (ending, _), chance in search.paid([(1.0, empty)]).items():
            for _, share, paid in ending.payouts:
                chances[min(paid.cents, quota)] += chance * share
        self._payouts = chances
        self._minutes = [[float(FALL)] * (_STEPS + 1)]  # by hands left, and then by step
        leads_to = [self._steps_after(step) for step in range(_STEPS + 1)]
        for _ in range(PLENTY):
            then = self._minutes[-1]
            self._minutes.append([HAND_MINUTES + sum(map(mul, each, then)) for each in leads_to])

    def _steps_after(self, step: int) -> list[float]:
        """The chance of needing each step after one more hand."""
        need, chances = max(self._quota * step / _STEPS, 1), [0.0] * (_STEPS + 1)
        for cents, chance in self._payouts.items():
            if cents < need:
                below, part = self._between(need - cents)
                chances[below] += chance * (1 - part)
                chances[below + 1] += chance * part
        return chances

    def _between(self, need: float) -> tuple[int, float]:
        """The step below, and the part of the way to the next."""
        below, part = divmod(min(need / self._quota * _STEPS, _STEPS - 1e-9), 1)
        return int(below), part

    def minutes(self, need: float, hands: int) -> float:
        """That the rest of the quota will take, with these hands left to do it in."""
        if need <= 0:
            return 0.0
        row = self._minutes[max(0, min(hands, PLENTY))]
        below, part = self._between(need)
        return row[below] * (1 - part) + row[below + 1] * part

    @cached_for_a_night(maxsize=1)  # one aim for a whole hand lets its search be kept
    def aim(self, need: int, hands_left: int) -> Aim:
        """For the hand in play, which is one of those left. Its worth is minus the minutes."""
        if hands_left <= 1:
            tie_break = _TIE_BREAK / self._quota
            return Aim(
                lambda cents, _: (cents >= need) + tie_break * min(cents, 9 * self._quota), need
            )

        def worth(cents: int, minutes: int) -> float:
            hands = hands_left - 1 - minutes // HAND_MINUTES
            return _TIE_BREAK * cents / self._quota - minutes - self.minutes(need - cents, hands)

        risk = self.minutes(need, hands_left - 1) - self.minutes(need, hands_left)
        a_hand = HAND_MINUTES + max(risk, 0)
        return Aim(worth, need, tuple(a_hand * share for share in self._stash_in_hands))


outlook_for = cached_for_a_night(maxsize=16)(Outlook)
