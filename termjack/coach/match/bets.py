"""A bet's chance of winning the match, and the bets that are worth weighing."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mul

from termjack.coach.match.endless import before_the_deal
from termjack.coach.match.field import Field, Reading
from termjack.coach.match.prospects import Prospect, mixed, scaled
from termjack.coach.match.search import ByEnd, dot
from termjack.engine.match import LEAST_BET, MatchView
from termjack.engine.money import DOLLAR
from termjack.engine.rules import Rules

STEP = 5 * DOLLAR  # the margin by which to be ahead
_ALL_OUT = 0.7  # the chance that one who is behind, and bets later, risks all on the last hand


def fitted(cents: float, most: int) -> int:
    """The nearest legal bet, in whole dollars."""
    return max(LEAST_BET, min(round(cents / DOLLAR) * DOLLAR, most))


def most_bet(seen: MatchView, seat: int) -> int:
    return min(seen.chips[seat] // DOLLAR * DOLLAR, seen.view.rules.most_stake)


def take_the_lead(seen: MatchView, seat: int, bets: Sequence[int]) -> int:
    """Enough to be ahead if everyone wins these bets, which is the least for one who will be."""
    best = max(seen.chips[other] + bets[other] for other in seen.order if other != seat)
    return fitted(best - seen.chips[seat] + STEP, most_bet(seen, seat))


def candidates(seen: MatchView) -> list[int]:
    """The ends of the range, some round amounts, and those that just pass or stay above a rival."""
    own, most = seen.chips[seen.view.seat], seen.view.most_stake
    amounts = [LEAST_BET, 50 * DOLLAR, 100 * DOLLAR, 200 * DOLLAR, 350 * DOLLAR, most]
    if seen.is_last or seen.is_knockout:
        amounts.append(own // 2 // DOLLAR * DOLLAR)  # which can still be doubled
        for rival in seen.rivals:
            lead, bet = own - seen.chips[rival], seen.bets[rival] or most_bet(seen, rival)
            amounts += [bet - lead + STEP, lead + bet - STEP, lead - bet - STEP, abs(lead) + STEP]
            amounts.append(lead - STEP)
    else:
        amounts.append(take_the_lead(seen, seen.view.seat, seen.bets))
    return sorted({fitted(amount, most) for amount in amounts})


def bet_chances(
    seen: MatchView, readings: Sequence[Reading], bets: Iterable[int]
) -> dict[int, float]:
    """Estimates, which take it that hands are played by the chart. `readings` are by seat."""
    rules, seat = seen.view.rules, seen.view.seat
    by_the_chart = before_the_deal(rules)[1]
    answered = seen.is_last and seat != seen.order[-1]  # by those who bet later
    field, found = None, {}
    for bet in bets:
        if answered or not field:
            field = _field(seen, readings, bet if answered else 0, by_the_chart)
        plans = [_outcomes(rules, always_doubles=False)]
        if (seen.is_last or seen.is_knockout) and 2 * bet <= seen.chips[seat]:
            plans.append(_outcomes(rules, always_doubles=True))
        found[bet] = max(
            sum(
                [dot(odds, field.chances(seen.chips[seat] + bet * profit)) for profit, odds in plan]
            )
            for plan in plans
        )
    return found


@lru_cache(maxsize=16)
def _outcomes(rules: Rules, always_doubles: bool) -> list[tuple[float, ByEnd]]:
    """Each profit, and the chance of it together with each of the dealer's ends."""
    ends, hand = before_the_deal(rules, always_doubles)
    return [(profit, list(map(mul, ends, chances))) for profit, chances in hand.items()]


def _field(seen: MatchView, readings: Sequence[Reading], own_bet: int, hand: Prospect) -> Field:
    """One who has yet to bet mostly keeps a habit, or else goes for the lead or bets the least."""
    seat, bets, stacks = seen.view.seat, list(seen.bets), []
    bets[seat] = own_bet
    for rival in seen.rivals:
        chips = seen.chips[rival]
        if bets[rival]:
            stacks.append(scaled(hand, bets[rival], chips))
        else:
            high = take_the_lead(seen, rival, bets)
            likely = [(0.5, high), (0.5, LEAST_BET)]
            if habit := readings[rival].habit:
                likely = [(0.2, high), (0.8, habit(seen._replace(bets=tuple(bets)), rival))]
            stack = mixed((share, scaled(hand, bet, chips)) for share, bet in likely)
            if seen.is_last and readings[seat].is_wary and chips < seen.chips[seat]:
                stack = mixed([(1 - _ALL_OUT, stack), (_ALL_OUT, _all_out(seen, rival, own_bet))])
            stacks.append(stack)
    return Field(
        seen, stacks, [readings[rival].skill - readings[seat].skill for rival in seen.rivals]
    )


def _all_out(seen: MatchView, rival: int, own_bet: int) -> Prospect:
    """The most, or a bet to double where the most would not pass the viewer's win."""
    chips, most = seen.chips[rival], most_bet(seen, rival)
    doubles = chips + most <= seen.chips[seen.view.seat] + own_bet and chips > most
    bet = fitted(chips / 2, most) if doubles else most
    return scaled(before_the_deal(seen.view.rules, doubles)[1], bet, chips)
