"""The computer rivals. Each decides from a MatchView alone, so none can see the shoe."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from termjack.coach.match.bets import bet_chances, candidates, fitted, most_bet, take_the_lead
from termjack.coach.match.endless import endless
from termjack.coach.match.field import Reading
from termjack.coach.match.moves import move_chances
from termjack.engine.match import MatchView
from termjack.engine.money import DOLLAR
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.store.tables.loading import load_table

_WHEN_IT_MATTERS = 0.02  # the stubbornness of a sharp rival
T = TypeVar("T")


@dataclass(frozen=True)
class Rival:
    """A character: how it bets, and what it says."""

    name: str
    face: str
    habit: Literal["flat", "share", "chase", "press", "copy", "lead"]
    stubbornness: float  # the share of its best chance that it will give up to keep its habit
    tell: str
    hello: str
    won: str
    lost: str
    out: str
    champion: str
    amount: int = 0  # that the habit starts from: dollars or, for "share", per cent
    sharp: bool = False  # it weighs every bet, and leaves the chart when the match calls for it
    draws_to_17: bool = False  # as the dealer does, in place of the chart
    skill: float = 0  # for estimates


class Stop(NamedTuple):
    number: int
    rules: Rules
    rivals: tuple[Rival, ...]  # in the seats after the player's

    @property
    def readings(self) -> list[Reading]:
        """How the coach expects each seat to play. It knows a careless rival's habit."""
        rivals = [
            Reading(r.skill, None if r.sharp else partial(_usual_bet, r)) for r in self.rivals
        ]
        return [Reading(is_wary=True), *rivals]


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("rivals.toml").read_text("utf-8"))


@cache
def all_rivals() -> dict[str, Rival]:
    return {name: Rival(name, **keys) for name, keys in _data()["rivals"].items()}


@cache
def stops() -> tuple[Stop, ...]:
    return tuple(
        Stop(
            number, load_table(stop["table"]), tuple(map(all_rivals().__getitem__, stop["rivals"]))
        )
        for number, stop in enumerate(_data()["stops"], 1)
    )


def decide(rival: Rival, seen: MatchView, readings: Sequence[Reading]) -> Move | Bet:
    """Its habit, unless that costs too much. A careless rival checks only when it could go out."""
    if seen.view.phase == "bet":
        usual = _usual_bet(rival, seen, seen.view.seat)
        if not (rival.sharp or _matters(rival, seen)):
            return Bet(usual)
        chances = bet_chances(seen, readings, sorted({usual, *candidates(seen)}))
        return Bet(_weighed(rival, seen, usual, chances))
    move = usual_move(rival, seen.view)
    if not _matters(rival, seen):
        return move
    return _weighed(rival, seen, move, move_chances(seen, readings).chances)


def _matters(rival: Rival, seen: MatchView) -> bool:
    return seen.is_last or seen.is_knockout or (rival.sharp and seen.hand == seen.hands - 1)


def _weighed(rival: Rival, seen: MatchView, usual: T, chances: dict[T, float]) -> T:
    best = max(chances, key=chances.__getitem__)
    share = _WHEN_IT_MATTERS if rival.sharp and _matters(rival, seen) else rival.stubbornness
    return usual if chances[usual] >= (1 - share) * chances[best] else best


def usual_move(rival: Rival, view: View) -> Move:
    if rival.draws_to_17 and view.phase == "play":
        draws = view.rules.score(view.hand.cards)[0] < 17 and Move.HIT in view.legal
        return Move.HIT if draws else Move.STAND
    return endless(view.rules, view.dealer[0]).chart_move(view.hand.cards, view.legal, view.split)


def _usual_bet(rival: Rival, seen: MatchView, seat: int) -> int:
    return fitted(_by_habit(rival, seen, seat), most_bet(seen, seat))


def _by_habit(rival: Rival, seen: MatchView, seat: int) -> float:
    usual = rival.amount * DOLLAR
    last = next((r for played in seen.log[-1:] for r in played.seats if r.seat == seat), None)
    match rival.habit:
        case "share":
            return round(seen.chips[seat] * rival.amount / 100, -3)
        case "chase" | "press" if last and not last.net_cents:
            return last.stake_cents
        case "chase" | "press" if last and (last.net_cents > 0) == (rival.habit == "press"):
            return 2 * last.stake_cents
        case "copy":
            earlier = [result.stake_cents for played in seen.log[-1:] for result in played.seats]
            bets = [*earlier, *filter(None, (seen.bets[other] for other in seen.order))]
            return bets[-1] if bets else usual
        case "lead":
            return take_the_lead(seen, seat, seen.bets)
    return usual
