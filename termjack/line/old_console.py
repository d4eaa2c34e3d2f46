"""What the older conversations still need of the console."""

from typing import Any

from termjack.coach.chart import Chart
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.game.coaching.worker import Job
from termjack.game.old_game import Game
from termjack.keys import BINDINGS, Action
from termjack.line.console import Console as Base
from termjack.line.loop import _Loop

BACK = "back"
HINT_SECONDS = 60
_WARNING_SECONDS = 5
_SYNONYMS = {
    "yes": Move.INSURE,
    "no": Move.DECLINE,
    "play on": Move.DECLINE,
    "exit": Action.QUIT,
    "all in": Action.ALL_IN,
}


def meaning(word: str, rules: Rules) -> str:
    """The usual word for a key's letter, or for one of the table's own words."""
    names: dict[str, str] = {key.twin: key.action for key in BINDINGS if len(key.twin) == 1}
    names |= {own.lower(): action for action, own in rules.words}
    names |= {key.action: key.action for key in BINDINGS}
    return (names | _SYNONYMS).get(word, word)


def runs_low(before: int | None, now: int | None) -> bool:
    """Whether a player's clock has just come down to its last seconds."""
    return (now or 99) <= _WARNING_SECONDS < (before or 99)


class Console(Base):
    def __init__(self, game: Game, unicode: bool, idle: float | None) -> None:
        super().__init__(game.profile, unicode, idle)
        self.game = game

    def go(self, word: str = "", text: str = "") -> None:
        if word:
            self.game.go(word, text)
        _Loop(self.game, self).run()

    def chart(self, rules: Rules) -> Chart:
        self.wait_for(job := self.game.worker.chart(rules))
        return job.so_far

    def wait_for(self, job: Job[Any]) -> None:
        for line in job.awaited():
            self.say(line)
