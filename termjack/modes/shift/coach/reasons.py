"""Why the coach makes a move, in the filters' terms, and why it passes over a higher figure."""

from collections.abc import Mapping

from termjack.coach.own_deck.moves import Figures
from termjack.engine.measures import Win
from termjack.engine.moves import Move
from termjack.engine.own_deck import rules_of
from termjack.engine.view import View
from termjack.modes.shift import prospects
from termjack.modes.shift.coach.playing import Position
from termjack.modes.shift.words import a_value, percent, short
from termjack.text.layout import listed, rank

_MONEY, _CHANCE = 0.5, 1e-9  # cents, and a chance, that are too little to be a difference


def fired_by(view: View, win: Win) -> list[str]:
    rules = rules_of(view)
    effects = zip(rules.pipeline.stages, rules.paid("win", win).effects, strict=True)
    return [stage.filter.name for stage, effect in effects if effect.fired]


def _a_win(view: View, then: prospects.Prospect) -> str:
    fired, about = fired_by(view, then.likeliest), "about " * then.varies
    fires = f"fires {listed(fired)}, and " if fired else ""
    return f"a win {fires}pays {about}{short(then.pays)}"


def reason(view: View, need: int, best: Move) -> str:
    if best is Move.SPLIT:
        return "Two hands are two chances to be paid, in the time of one."
    if best is Move.STAND:
        now = prospects.standing(view, need)
        if not now.wins:
            return "This hand cannot win."
        return f"As it is, {_a_win(view, now)}."
    if best in (Move.POP, Move.STASH):
        return _of_the_stash(view, need, best)
    return _of_a_draw(view, need, best)


def _of_the_stash(view: View, need: int, best: Move) -> str:
    is_pop = best is Move.POP
    hand, stash = (prospects.after_popping if is_pop else prospects.after_stashing)(view)
    card = rank(hand.cards[-1] if is_pop else view.hand.cards[-1])
    then = prospects.standing(view, need, hand, stash)
    if then.wins and fired_by(view, then.likeliest):
        return f"With{'' if is_pop else 'out'} the {card}, {_a_win(view, then)}."
    if is_pop:
        return f"The {card} fits here, and an empty stash will catch a bust."
    return f"The hand does better without the {card}, which you keep."


def _of_a_draw(view: View, need: int, best: Move) -> str:
    following = [each for each in prospects.draws(view, need, best) if each.left]
    useful = [
        each for each in following if each.then.wins and not (each.must_hit or each.is_caught)
    ]
    safe = " The stash will catch a bust." if any(each.is_caught for each in following) else ""
    if not (top := max(useful, key=lambda each: each.left * each.then.useful, default=None)):
        return (
            "You may not stand yet." if Move.STAND not in view.legal else "No move does better."
        ) + safe
    card = f"{a_value(top.value)} ({top.left} of {len(view.unseen)})"
    return f"After {card}, {_a_win(view, top.then)}.{safe}"


def why_not_higher(position: Position, figures: Mapping[Move, Figures], best: Move) -> str:
    """Nothing where the best move also has the highest average and the best chance."""
    own = figures[best]
    richest = max(figures, key=lambda move: figures[move].cents)
    likeliest = max(figures, key=lambda move: figures[move].finishes)
    told = []
    if figures[richest].cents > own.cents + _MONEY:
        why = _despite(position, own, figures[richest])
        told.append(f"{richest.capitalize()} averages more, but {why}.")
    if figures[likeliest].finishes > own.finishes + _CHANCE:
        why = _despite(position, own, figures[likeliest])
        told.append(f"{likeliest.capitalize()} is likelier to finish, but {why}.")
    return " ".join(told)


def _despite(position: Position, best: Figures, other: Figures) -> str:
    """The largest part of what the best move gains on another."""
    if position.hands_left <= 1:
        return f"this is the last hand, and it finishes only {percent(other.finishes)} of the time"
    stash, time = best.kept - other.kept, other.minutes - best.minutes
    money = best.worth - other.worth - stash - time
    if stash > max(time, money):
        return "it leaves a worse stash for later hands, by the coach's estimate"
    if time > money:
        return "it tends to take more minutes"
    if best.finishes > other.finishes + _CHANCE:
        return "it is less likely to finish"
    if best.useful > other.useful:
        is_surplus = other.cents > other.useful + _MONEY
        return f"all over {short(position.need)} is surplus" if is_surplus else "it averages less"
    return "its payouts should leave more hands to play, by the coach's estimate"
