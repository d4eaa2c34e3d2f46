"""What the coach says."""

from termjack.coach.chart import Chart, Row, row_in_play
from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.cards import Card
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.text.layout import rank
from termjack.text.narration import move_name
from termjack.text.reasons import reason

_DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing on",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.DECLINE: "keeping",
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


def values(hinted: Hinted) -> list[str]:
    """The moves and their worth, from the best."""
    view, stake = hinted.view, hinted.view.hand.stake_cents
    ranked = sorted(hinted.odds.values.items(), key=lambda item: -item[1])
    return [f"{move_name(view, move)}\xa0{worth(value * stake)}" for move, value in ranked]


def reasons(hinted: Hinted) -> list[str]:
    """Why the best move is best, and any warning."""
    view, odds, chart_move = hinted
    lines = []
    if not odds.exact:
        lines.append("The shoe is nearly out, so this is an estimate.")
    if chart_move and odds.loss(chart_move):
        lines.append(f"The cards left change the chart's answer, {move_name(view, chart_move)}.")
    return [reason(view, odds), *lines]


def best_move(hinted: Hinted) -> str:
    return move_name(hinted.view, hinted.odds.best)


def hint(hinted: Hinted) -> list[str]:
    why = " ".join(reasons(hinted))
    return [f"Best: {best_move(hinted)}. {why}", f"On average: {', '.join(values(hinted))}."]


def cell_name(row: Row, upcard: Card) -> str:
    hand = f"a pair of {rank(row.label)}s" if row.section == "pairs" else str(row)
    return f"{hand} against {rank(upcard)}"


def spot(view: View) -> str:
    return cell_name(row_in_play(view.rules, view.hand.cards, view.legal), view.dealer[0])


def doing(view: View, move: Move) -> str:
    """In the past tense, since another hand may be on the table by now."""
    return f"{_DOING[move]} {spot(view)}"


def price(cents: float) -> str:
    return worth(cents, signed=False) if cents >= 0.5 else "under a cent"


def remark(mistake: Mistake) -> list[str]:
    """What it cost, and why."""
    view, why = mistake.view, reason(mistake.view, mistake.odds, mistake.move)
    if view.phase == "insurance":
        return [f"Coach: that insurance cost {price(mistake.cost)} on average.", why]
    best = "playing on" if mistake.best is Move.DECLINE else _DOING[mistake.best].split()[0]
    return [f"Coach: {doing(view, mistake.move)} cost {price(mistake.cost)}; {best} was best.", why]


def by_the_chart(chart: Chart, view: View) -> str:
    move = chart.move(view.hand.cards, view.dealer[0], view.legal)
    return f"The chart says {move_name(view, move)} on {spot(view)}."
