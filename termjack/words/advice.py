"""What the coach and the drills say."""

import re

from termjack.coach.chart import Row, row_in_play
from termjack.coach.values import Odds
from termjack.engine.money import dollars
from termjack.engine.round import View
from termjack.errors import Refusal
from termjack.game.adviser import Mistake
from termjack.game.drills import Answer, CountingDrill
from termjack.words.text import rank

COUNT_HELP = "2 to 6 count +1; tens and aces count -1."
_DOING = {
    "hit": "hitting",
    "stand": "standing on",
    "double": "doubling",
    "split": "splitting",
    "surrender": "surrendering",
}
CHANCES = {
    "bust_on_hit": "a hit busts",
    "dealer_busts": "the dealer busts",
    "dealer_blackjack": "the dealer has blackjack",
}


def worth(cents: float, signed: bool = True) -> str:
    """An expected amount, always with its cents."""
    text = dollars(round(cents), signed=signed)
    return text if "." in text else text + ".00"


def hint(view: View, odds: Odds, chart_move: str | None) -> list[str]:
    """The moves from best to worst, and why."""
    word, stake = view.rules.word, view.hand.stake_cents
    ranked = sorted(odds.values.items(), key=lambda item: -item[1])
    values = ", ".join(f"{word(move)}\xa0{worth(value * stake)}" for move, value in ranked)
    why = "; that ".join(f"{CHANCES[name]}:\xa0{p:.0%}" for name, p in odds.chances.items())
    lines = [f"Best: {values}", f"Chance that {why}."]
    if chart_move and odds.loss(chart_move):
        lines.append(f"The cards left change the chart's answer, {word(chart_move)}.")
    if not odds.exact:
        lines.append("The shoe is nearly out, so this is an estimate.")
    return lines


def _row_name(row: Row) -> str:
    return f"a pair of {rank(row.label)}s" if row.section == "pairs" else str(row)


def spot(view: View) -> str:
    row = row_in_play(view.rules, view.hand.cards, view.legal)
    return f"{_row_name(row)} against {rank(view.dealer[0])}"


def _doing(view: View, move: str) -> str:
    """In the past tense, since another hand may be on the table by now."""
    return f"{_DOING[move]} {spot(view)}"


def remark(mistake: Mistake) -> str:
    view, move, best, cost = mistake
    price = worth(cost, signed=False) if cost >= 0.5 else "under a cent"
    if view.phase == "insurance":
        return f"Coach: that insurance cost {price} on average."
    return f"Coach: {_doing(view, move)} cost {price}; {_DOING[best].split()[0]} was best."


def drill_answer(answer: Answer) -> str:
    view, move, best, margin = answer
    if move == best:
        return f"Right: {_doing(view, best)}."
    word = view.rules.word
    return f"No: {word(best)} on {spot(view)}. {word(move)} costs {margin:.1%} of the stake."


def count_question(drill: CountingDrill, true: bool) -> str:
    decks = f"{drill.decks_left:g} {'deck' if drill.decks_left == 1 else 'decks'}"
    return f"True count, with {decks} left?" if true else "Running count?"


def count_answer(drill: CountingDrill, true: bool, typed: str) -> str:
    """Judge an answer, and say the truth."""
    if not re.fullmatch(r"[-+]?([0-9]{1,3}\.?|[0-9]{0,3}\.[0-9]{1,3})", typed):
        raise Refusal("Type a number, such as -2")
    truth = f"true count is {drill.true:+.1f}" if true else f"running count is {drill.running:+}"
    return f"{'Right' if drill.check(float(typed), true) else 'No'}: the {truth}."
