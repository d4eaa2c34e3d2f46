"""What the coach advises in a match: a few bets, each with its aim, or each move's chance."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from termjack.coach.dealer import ShoeTooShort
from termjack.coach.match.bets import bet_chances, candidates, most_bet
from termjack.coach.match.field import Reading
from termjack.coach.match.moves import MoveChances, can_be_exact, move_chances
from termjack.engine.match import LEAST_BET, MatchView

_BETS_SHOWN = 3
_HOPELESS = 1e-9


class Aim(Enum):
    """The lead or, before a knock-out, safety, which a bet brings whatever later ones are."""

    WHATEVER_HAPPENS = auto()
    WIN_OR_LOSE = auto()  # if everyone does the same
    IF_ALL_WIN = auto()
    IF_ALL_LOSE = auto()
    BY_DOUBLING = auto()
    IF_ONLY_YOU_WIN = auto()
    SAVES_CHIPS = auto()
    CLOSES_THE_GAP = auto()


class BetAdvice(NamedTuple):
    cents: int
    chance: float
    aim: Aim


def seeks_safety(seen: MatchView) -> bool:
    """Before a knock-out, all but the leader are more concerned with the smallest stack."""
    leads = all(seen.chips[seen.view.seat] > seen.chips[rival] for rival in seen.rivals)
    return seen.is_knockout and not leads


def aim_of(seen: MatchView, bet: int) -> Aim:
    own, to_beat = seen.chips[seen.view.seat], min if seeks_safety(seen) else max
    chips, bets = seen.chips, seen.bets
    if_they_win = to_beat(chips[r] + (bets[r] or most_bet(seen, r)) for r in seen.rivals)
    if_they_lose = to_beat(chips[r] - (bets[r] or LEAST_BET) for r in seen.rivals)
    high, low = own + bet > if_they_win, own - bet > if_they_lose
    aims = {
        Aim.WHATEVER_HAPPENS: own - bet > if_they_win,
        Aim.WIN_OR_LOSE: high and low,
        Aim.IF_ALL_WIN: high,
        Aim.IF_ALL_LOSE: low,
        Aim.BY_DOUBLING: seen.is_last and 2 * bet <= own and own + 2 * bet > if_they_win,
        Aim.SAVES_CHIPS: bet == LEAST_BET and not seen.is_last,
        Aim.IF_ONLY_YOU_WIN: own + bet > if_they_lose,
    }
    return next((aim for aim, holds in aims.items() if holds), Aim.CLOSES_THE_GAP)


def advise_bets(seen: MatchView, readings: Sequence[Reading]) -> list[BetAdvice]:
    """The best bet for each of a few aims, from the best. Of equals, the smallest."""
    chances = bet_chances(seen, readings, candidates(seen))
    ranked = sorted(chances, key=lambda bet: (-round(chances[bet], 9), bet))
    hopeful = [bet for bet in ranked if chances[bet] > _HOPELESS]
    advice = [BetAdvice(bet, chances[bet], aim_of(seen, bet)) for bet in hopeful or ranked[:1]]
    best_for = {each.aim: each for each in reversed(advice)}
    shown = [each for each in advice if each in best_for.values()][:_BETS_SHOWN]
    while len(shown) < min(_BETS_SHOWN, len(advice)):  # too few aims, so add the most different
        shown.append(max(advice, key=lambda new: min(abs(new.cents - old.cents) for old in shown)))
    return [each for each in advice if each in shown]


def advise_move(seen: MatchView, readings: Sequence[Reading]) -> MoveChances:
    """Exact where it can be, which may take half a second."""
    if can_be_exact(seen):
        with suppress(ShoeTooShort):
            return move_chances(seen, readings, exact=True)
    return move_chances(seen, readings)
