"""Hints in a match: the chance of winning it, for a few bets or for each move."""

from collections.abc import Sequence

from termjack.coach.match.advice import Aim, BetAdvice, seeks_safety
from termjack.coach.match.moves import MoveChances
from termjack.engine.match import (
    LEAST_BET,
    MatchView,
)
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.game.scene import Note
from termjack.game.updates import Advice
from termjack.modes.match.words import percent
from termjack.text import narration

_BETS_NOTE = "Chances are of winning the match."
_OUT_OF_REACH = "The lead is out of reach"
_TOO_CLOSE = 0.002  # for an estimate to overrule the chart


def bet_advice(seen: MatchView, bets: Sequence[BetAdvice]) -> Advice:
    """`bets` are from the best."""
    lines = [f"{dollars(bet.cents)}, {percent(bet.chance)}: {aim(seen, bet)}" for bet in bets]
    best, *others = lines = [_OUT_OF_REACH] if bets[0].chance < 1e-9 else lines
    notes = [
        Note(best, "marked"),
        *(Note(line, optional=index > 0) for index, line in enumerate(others)),
        Note(_BETS_NOTE, "quiet", optional=True),
    ]
    return Advice(notes, [*(f"{line}." for line in lines), _BETS_NOTE])


def move_advice(view: View, found: MoveChances, chart_move: Move | None) -> Advice:
    """It is given again with the chart's move, which may take longer. Line mode waits for that."""
    # The chart's move comes before any that is not clearly better.
    margin = 1e-9 if found.exact else _TOO_CLOSE
    ranked = sorted(
        found.chances, key=lambda move: -found.chances[move] - margin * (move is chart_move)
    )
    best, *others = chances = [
        f"{narration.move_name(view, move)}:\xa0{percent(found.chances[move], move in found.exact)}"
        for move in ranked
    ]
    verdict = ""
    if max(found.chances.values()) < 1e-9:
        verdict = f"{_OUT_OF_REACH}."
    elif ranked[0] is chart_move:
        verdict = "That is the chart's move too."
    elif chart_move:
        verdict = f"Not the chart's move ({narration.move_name(view, chart_move).lower()})."
    notes = [
        Note(f"{best} to win the match", "marked"),
        Note(verdict, "accent"),
        Note("; ".join(others)),
    ]
    return Advice(
        notes, [f"To win the match: {'; '.join(chances)}.", verdict] if chart_move else []
    )


def aim(seen: MatchView, advice: BetAdvice) -> str:
    own, rivals = seen.chips[seen.you], seen.rivals
    if advice.aim is Aim.SAVES_CHIPS and own - advice.cents < LEAST_BET:
        return "the least, and a loss puts you out"
    everyone = "both" if len(rivals) == 1 else "all"
    gap = max(seen.chips[rival] for rival in rivals) - own
    goal = "safe" if seeks_safety(seen) else "still ahead" if gap < 0 else "ahead"
    return {
        Aim.WHATEVER_HAPPENS: f"{goal} even if you lose and they win",
        Aim.WIN_OR_LOSE: f"{goal} if you {everyone} win or {everyone} lose",
        Aim.IF_ALL_WIN: f"{goal} if you {everyone} win",
        Aim.IF_ALL_LOSE: f"{goal} if you {everyone} lose",
        Aim.BY_DOUBLING: "ahead if you double and win",
        Aim.IF_ONLY_YOU_WIN: f"{goal} if you win and they lose",
        Aim.SAVES_CHIPS: "keeps your chips for later",
        Aim.CLOSES_THE_GAP: "a win closes the gap" if not seen.is_last else "needs a lucky hand",
    }[advice.aim]
