"""The coach's hint for a hand, in words."""

from termjack.game.scene import Note
from termjack.game.updates import Advice
from termjack.modes.shift import words
from termjack.modes.shift.coach.playing import Position, best_of
from termjack.modes.shift.coach.reasons import reason, why_not_higher


def advice(position: Position) -> Advice:
    figures = position.figures()
    best = best_of({move: each.worth for move, each in figures.items()})
    lead = f"{best.capitalize()}. {reason(position.view, position.need, best)}"
    despite = why_not_higher(position, figures, best)
    can_finish = any(each.finishes for each in figures.values())
    order = sorted(figures, key=lambda move: (move is not best, -figures[move].worth))
    each = [
        f"{move.capitalize()}\xa0{words.short(figures[move].cents)}"
        + f"\xa0{words.percent(figures[move].finishes)}" * can_finish
        for move in order
    ]
    label = "Average, and chance to finish" if can_finish else "On average"
    briefly = f"Average{', finish' * can_finish}: {'  '.join(each)}"
    # Short of room, the figures go first, and then what is said of them. The reason stays.
    shown = [
        Note(lead, "accent"),
        Note(despite, shorter=[""]),
        Note(f"{label}: {'  '.join(each)}", "quiet", shorter=[briefly, ""]),
    ]
    return Advice(shown, [f"Best: {lead} {despite}".strip(), f"{label}: {', '.join(each)}."])
