"""The drills in line mode."""

import time

from termjack.engine.round import PLAYS
from termjack.errors import Refusal
from termjack.game.choices import Lesson
from termjack.game.drills import CountingDrill, StrategyDrill
from termjack.line.console import Console, action_of, spoken
from termjack.words import advice, narration

_BACK = "back"


def drill(console: Console, lesson: Lesson) -> None:
    console.say(f"Drill at {lesson.rules.title}. Type {_BACK} to stop.")
    if lesson.kind == "count":
        _counting(console, CountingDrill(lesson))
    else:
        _strategy(console, StrategyDrill(console.game, console.chart(lesson.rules), lesson))


def _strategy(console: Console, drill: StrategyDrill) -> None:
    while True:
        view = drill.view
        hand = f"{spoken(view.hand.cards)}: {narration.hand_total(view, view.hand)}"
        console.say(f"Dealer shows {spoken(view.dealer[:1])}. You have {hand}.")
        if (word := console.ask(narration.question(view))) == _BACK:
            return
        try:
            if (move := action_of(word, view.rules)) not in PLAYS:
                raise Refusal(f"Type a move, or {_BACK} to stop")
            answer = drill.answer(move)
            console.confirm_saved()
            console.say(f"{advice.drill_answer(answer)} {drill.right} of {drill.asked} right.")
        except Refusal as refusal:
            console.say(narration.sentence(refusal))


def _counting(console: Console, drill: CountingDrill) -> None:
    console.say(advice.COUNT_HELP)
    while True:
        cards, start = drill.deal()
        console.say(f"The count starts at {start:+}.")
        for card in cards:
            time.sleep(drill.pace)
            console.say(spoken([card]))
        for true in (False, True):
            asked = drill.asked
            while drill.asked == asked:
                if (word := console.ask(advice.count_question(drill, true))) == _BACK:
                    return
                try:
                    console.say(advice.count_answer(drill, true, word))
                except Refusal as refusal:
                    console.say(narration.sentence(refusal))
        if console.ask(f"{drill.right} of {drill.asked} right. Enter goes on.") == _BACK:
            return
