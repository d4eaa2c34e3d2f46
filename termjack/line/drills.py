"""The drills in line mode."""

import time

from termjack.engine.moves import PLAYS, Move
from termjack.errors import Refusal
from termjack.game.counting_drill import CountingDrill
from termjack.game.exercises import Exercise
from termjack.game.strategy_drill import StrategyDrill
from termjack.game.study import Study
from termjack.line.console import BACK, Console, meaning
from termjack.words import advice, narration, spoken


def drill(console: Console, exercise: Exercise) -> None:
    console.say(f"Drill at {exercise.rules.title}. Type {BACK} to stop.")
    if exercise.kind == "count":
        _counting(console, CountingDrill(exercise))
    else:
        chart = console.chart(Study(console.sitting, exercise.rules))
        _strategy(console, StrategyDrill(console.sitting, chart, exercise))


def _strategy(console: Console, drill: StrategyDrill) -> None:
    while True:
        view = drill.view
        console.say(f"Dealer shows {spoken.cards(view.dealer[:1])}. {spoken.hand(view, 0)}")
        if (word := console.ask(narration.question(view))) == BACK:
            return
        try:
            if (move := meaning(word, view.rules)) not in PLAYS:
                raise Refusal(f"Type a move, or {BACK} to stop")
            answered = drill.do(Move(move))
            console.confirm_saved()
            console.say(f"{advice.drill_answer(answered)} {advice.drill_score(drill.score)}.")
        except Refusal as refusal:
            console.say(narration.sentence(refusal))


def _counting(console: Console, drill: CountingDrill) -> None:
    console.say(advice.COUNT_HELP)
    while True:
        console.say(f"The count starts at {drill.run.start:+}.")
        for card in drill.run.cards:
            time.sleep(drill.pace)
            console.say(spoken.cards([card]))
        drill.ask()
        while drill.question:
            if (word := console.ask(advice.count_question(drill.question))) == BACK:
                return
            try:
                console.say(advice.count_answer(drill.do(word)))
            except Refusal as refusal:
                console.say(narration.sentence(refusal))
        if console.ask(f"{advice.drill_score(drill.score)}. Enter goes on.") == BACK:
            return
