"""The drills in line mode."""

import time

from termjack.engine.moves import ANSWERS, PLAYS, Move
from termjack.errors import Refusal
from termjack.line.old_console import BACK, Console, meaning
from termjack.modes.drills.counting import CountingDrill
from termjack.modes.drills.exercises import Exercise
from termjack.modes.drills.indices import IndexDrill
from termjack.modes.drills.quiz import answers, quiz
from termjack.modes.drills.strategy import StrategyDrill
from termjack.signals import interruptible
from termjack.text import drills as words
from termjack.text import narration, spoken


def drill(console: Console, exercise: Exercise) -> None:
    console.game.pause()
    console.say(f"Drill at {exercise.rules.title}. Type {BACK} to stop.")
    if exercise.kind == "count":
        _counting(console, CountingDrill(exercise))
    else:
        console.wait_for(job := answers(console.game.worker, exercise))
        _quiz(console, quiz(console.profile, job.so_far, exercise))


def _quiz(console: Console, drill: StrategyDrill | IndexDrill) -> None:
    while True:
        view = drill.view
        console.say(f"Dealer shows {spoken.cards(view.dealer[:1])}. {spoken.hand(view, 0)}")
        if (word := console.ask(_question(drill))) == BACK:
            return
        try:
            if (move := meaning(word, view.rules)) not in (*PLAYS, *ANSWERS):
                raise Refusal(f"Type a move, or {BACK} to stop")
            answered = drill.do(Move(move))
            console.confirm_saved()
            console.say(f"{words.answer(answered)} {words.score(drill.score)}.")
        except Refusal as refusal:
            console.say(narration.sentence(refusal))


def _question(drill: StrategyDrill | IndexDrill) -> str:
    view = drill.view
    if isinstance(drill, StrategyDrill):
        return narration.question(view)
    count = words.true_count(drill.true_count, view)
    if view.phase == "insurance":
        return f"{count} Type yes or no."
    return f"{count}. {narration.question(view)}"


def _counting(console: Console, drill: CountingDrill) -> None:
    console.say(words.COUNT_HELP)
    while True:
        console.say(f"The count starts at {drill.run.start:+}.")
        for card in drill.run.cards:
            with interruptible():
                time.sleep(drill.pace)
            console.say(spoken.cards([card]))
        drill.ask()
        while drill.question:
            if (word := console.ask(words.count_question(drill.question))) == BACK:
                return
            try:
                console.say(words.count_answer(drill.do(word)))
            except Refusal as refusal:
                console.say(narration.sentence(refusal))
        if console.ask(f"{words.score(drill.score)}. Enter goes on.") == BACK:
            return
