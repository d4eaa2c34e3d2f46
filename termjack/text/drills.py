"""What the drills say."""

from termjack.engine.view import View
from termjack.game.coaching.charts import index_spot
from termjack.game.score import Score
from termjack.modes.drills.counting import Checked, Question
from termjack.modes.drills.indices import Judged
from termjack.modes.drills.strategy import Answered
from termjack.text.advice import doing, spot
from termjack.text.layout import signed

COUNT_HELP = "2 to 6 count +1; tens and aces count\xa0-1."


def answer(given: Answered | Judged) -> str:
    if isinstance(given, Judged):
        return _by_the_count(given)
    view, move, best, margin = given
    if move == best:
        return f"Right: {doing(view, best)}."
    word = view.rules.spelt_out
    return f"No: {word(best)} on {spot(view)}. {word(move)} costs {margin:.1%} of the stake."


def _by_the_count(given: Judged) -> str:
    rule, word = given.rule, given.view.rules.spelt_out
    verdict = "Right" if given.move is given.best else "No"
    where = f" on {index_spot(rule)}" if given.view.phase == "play" else ""
    turn = f"from {signed(rule.index)} up"
    if given.best is rule.move:
        return f"{verdict}: {word(given.best)}{where}, {turn}."
    return f"{verdict}: {word(given.best)}{where}. {word(rule.move)} is {turn}."


def true_count(count: int, view: View) -> str:
    return f"True count {signed(count)}{': insurance?' if view.phase == 'insurance' else ''}"


def score(so_far: Score) -> str:
    return f"{so_far.right} of {so_far.asked} right"


def count_question(question: Question) -> str:
    if not question.true_count:
        return "Running count?"
    decks = "deck" if question.decks_left == 1 else "decks"
    return f"True count, with {question.decks_left:g} {decks} left?"


def count_answer(checked: Checked) -> str:
    verdict = "Right" if checked.right else "No"
    if checked.question.true_count:
        return f"{verdict}: the true count is {checked.truth:+.1f}."
    return f"{verdict}: the running count is {checked.truth:+}."
