"""Choosing the lesson, the chart or a drill."""

from collections.abc import Mapping
from functools import partial

from termjack.errors import Refusal
from termjack.game.browsing import Chooser
from termjack.game.game import LEARN, Game
from termjack.game.offers import BACK, Offer
from termjack.game.scene import Choice, Header, Item
from termjack.game.settings import CHECK, setting_item
from termjack.game.updates import spoken
from termjack.modes.drills.counting import Counting
from termjack.modes.drills.exercises import (
    KINDS,
    PACES,
    USAGE,
    USUAL_PACE,
    Exercise,
)
from termjack.modes.drills.quiz import Preparing
from termjack.store.paths import shown_name

_STRATEGY = {
    "all": ("a", "Strategy: all"),
    "hard": ("h", "Strategy: hard"),
    "soft": ("s", "Strategy: soft"),
    "pairs": ("p", "Strategy: pairs"),
}
_COUNTING = {
    "count slow": ("l", "Counting: slow"),
    "count steady": ("t", "Counting: steady"),
    "count quick": ("u", "Counting: quick"),
    "indices": ("y", "Plays by the count"),
}


def start(game: Game, choice: str) -> None:
    """`choice` is a kind of drill, and then any pace."""
    kind, _, pace = choice.partition(" ")
    kind, pace = kind or KINDS[0], pace or USUAL_PACE
    if kind not in KINDS or pace not in PACES:
        raise Refusal(f"To {USAGE}")
    open_drill(game, Exercise(game.table.rules, kind, PACES[pace]))


def open_drill(game: Game, exercise: Exercise) -> None:
    game.open(drill := (Counting if exercise.kind == "count" else Preparing)(game, exercise))
    drill.post(spoken(f"Drill at {exercise.rules.title}. Type {BACK} to stop."))


def _drills(game: Game, drills: Mapping[str, tuple[str, str]]) -> list[Item]:
    def begin(choice: str, _: str) -> None:
        game.go("drill", choice)

    return [
        Item(Offer(f"drill {choice}", key, label, partial(begin, choice)))
        for choice, (key, label) in drills.items()
    ]


class _Menu(Chooser):
    title: str

    def scene(self) -> Choice:
        return Choice(
            Header(self.title, figure=shown_name(self.profile.name)), self.items(), self.at
        )


class LearnMenu(_Menu):
    title = "Learn"

    def items(self) -> list[Item]:
        game = self.game
        counting = Offer("drills", "c", "Counting", lambda _: game.open(CountingMenu(game)))
        return [
            *(Item(game.offer(entry.word, entry.key)) for entry in game.listed_in(LEARN)),
            *_drills(game, _STRATEGY),
            Item(counting),
        ]


class CountingMenu(_Menu):
    title = "Counting"

    def items(self) -> list[Item]:
        return [*_drills(self.game, _COUNTING), setting_item(self.profile, CHECK, "c")]


class DrillList(CountingMenu):
    """Line mode's list of them all."""

    title = "Drills"

    def items(self) -> list[Item]:
        return [*_drills(self.game, _STRATEGY), *super().items()]
