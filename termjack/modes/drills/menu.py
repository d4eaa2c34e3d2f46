"""Choosing a drill."""

from functools import partial

from termjack.errors import Refusal
from termjack.game.browsing import Chooser, list_key
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer
from termjack.game.scene import Choice, Header, Item
from termjack.game.settings import CHECK, setting_item
from termjack.game.table import Ask
from termjack.game.updates import spoken
from termjack.modes.drills.counting import Counting
from termjack.modes.drills.exercises import (
    KINDS,
    PACES,
    STRATEGY_KINDS,
    USAGE,
    USUAL_PACE,
    Exercise,
)
from termjack.modes.drills.quiz import Preparing


def start(game: Game, choice: str) -> None:
    """`choice` is a kind of drill, and then any pace."""
    kind, _, pace = choice.partition(" ")
    kind, pace = kind or KINDS[0], pace or USUAL_PACE
    if kind not in KINDS or pace not in PACES:
        raise Refusal(f"To {USAGE}")
    open_drill(game, Exercise(game.table.rules, kind, PACES[pace]))


def open_drill(game: Game, exercise: Exercise) -> None:
    game.table.do(Ask.PAUSE)
    game.open(drill := (Counting if exercise.kind == "count" else Preparing)(game, exercise))
    drill.post(spoken(f"Drill at {exercise.rules.title}. Type {BACK} to stop."))


class DrillMenu(Chooser):
    def __init__(self, game: Game, _: str) -> None:
        super().__init__(game)

    def items(self) -> list[Item]:
        drills = {kind: f"Strategy: {kind}" for kind in STRATEGY_KINDS}
        drills |= {f"count {pace}": f"Counting: {pace}" for pace in PACES}
        drills["indices"] = "Plays by the count"
        items = [
            Item(Offer(f"drill {choice}", list_key(at), label, partial(self._start, choice)))
            for at, (choice, label) in enumerate(drills.items())
        ]
        return [*items, setting_item(self.profile, CHECK, list_key(len(items)))]

    def _start(self, choice: str, _: str) -> None:
        start(self.game, choice)

    def scene(self) -> Choice:
        return Choice(Header("Drills", figure=self.profile.name), self.items(), self.at)
