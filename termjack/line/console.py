"""Line mode's input and output."""

import os
import select
from collections.abc import Callable
from typing import Any

from termjack.coach.chart import Chart
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.errors import Failure, Refusal
from termjack.game.coaching.worker import Job
from termjack.game.game import Game
from termjack.keys import BINDINGS, Action
from termjack.signals import interruptible, time_limit
from termjack.stdin import Lines, Woken
from termjack.text import narration
from termjack.text.boss import build_log
from termjack.text.layout import ASCII

WIDTH = 78
BACK = "back"
HINT_SECONDS = 60
_WARNING_SECONDS = 5
_BOSS_LINES = 60
_STUCK_SECONDS = 1  # between looks for a newer login, while nobody reads the output
_FIRST_PATIENCE, _LATER_PATIENCE = 0.3, 2.0  # seconds before each word of progress
_SYNONYMS = {
    "yes": Move.INSURE,
    "no": Move.DECLINE,
    "play on": Move.DECLINE,
    "exit": Action.QUIT,
    "all in": Action.ALL_IN,
}


class Quit(Exception):
    """The player has left, or the input has ended."""


def meaning(word: str, rules: Rules) -> str:
    """The usual word for a key's letter, or for one of the table's own words."""
    names: dict[str, str] = {key.twin: key.action for key in BINDINGS if len(key.twin) == 1}
    names |= {own.lower(): action for action, own in rules.words}
    names |= {key.action: key.action for key in BINDINGS}
    return (names | _SYNONYMS).get(word, word)


def runs_low(before: int | None, now: int | None) -> bool:
    """Whether a player's clock has just come down to its last seconds."""
    return (now or 99) <= _WARNING_SECONDS < (before or 99)


class Console:
    """Standard input and output, for one game."""

    def __init__(self, game: Game, unicode: bool, idle: float | None) -> None:
        self.game, self.profile = game, game.profile
        self._unicode, self._lines = unicode, Lines(idle)
        self._idle, self._at_prompt, self._spoke = idle, False, False

    def say(self, *lines: str) -> None:
        if not lines:
            return
        text = "".join(f"{line}\n" for line in lines).replace("\xa0", " ")
        self._write("\n" + text if self._at_prompt else text)
        self._at_prompt, self._spoke = False, True

    def ring(self) -> None:
        if self.profile.settings.bell:
            self._write("\a")

    def _write(self, text: str) -> None:
        with time_limit(self._idle), interruptible():
            while not select.select([], [1], [], _STUCK_SECONDS)[1]:
                self.profile.check_not_displaced()
            print(text if self._unicode else text.translate(ASCII), end="", flush=True)

    def ask(self, question: str) -> str:
        """The answer, in lower case. Raises Quit when the player leaves or the input ends."""
        answer = None
        while answer is None:
            answer = self.ask_among_news(question, lambda: None, lambda: None)
        return answer

    def ask_among_news(
        self, question: str, tell_news: Callable[[], None], patience: Callable[[], float | None]
    ) -> str | None:
        """None if something else was said meanwhile, after which the question needs asking anew."""
        self.say(question)
        if os.isatty(0):
            self._write("> ")
            self._at_prompt = True
        self._spoke, pipe = False, self.profile.pipe
        while not self._spoke:
            try:
                line = self._lines.read(pipe.fileno() if pipe else None, patience())
            except Woken:
                self.profile.drain_pipe()
                tell_news()
            except Refusal as refusal:
                self.say(narration.sentence(refusal))
            else:
                self._at_prompt = False
                return self._answer(line)
        return None

    def _answer(self, line: str | None) -> str:
        self.profile.check_not_displaced()
        if line is None or self._meaning(line) == Action.QUIT:
            raise Quit
        return Action.AGAIN if line == " " else " ".join(line.lower().split())

    def _meaning(self, line: str) -> str:
        return meaning(line.strip().lower(), self.profile.save.table.rules)

    def hide(self) -> None:
        self.say(*build_log(_BOSS_LINES))
        self.ask("")

    def confirm_saved(self) -> None:
        """If saving has failed, go on only when the player chooses to play unsaved."""
        while trouble := self.profile.trouble:
            self.say(f"The game {trouble}.")
            try:
                answer = self.ask("Play on unsaved? Type yes or no, or save to try again.")
            except Quit:
                raise Failure(trouble) from None
            if answer in ("save", "retry", "r"):
                self.profile.save_again()
            elif self._meaning(answer) == Move.INSURE:
                self.profile.play_unsaved()
            elif self._meaning(answer) == Move.DECLINE:
                raise Failure(trouble)

    def chart(self, rules: Rules) -> Chart:
        self.wait_for(job := self.game.worker.chart(rules))
        return job.so_far

    def wait_for(self, job: Job[Any]) -> None:
        """With word of its progress."""
        try:
            job.wait(_FIRST_PATIENCE)
            told = None
            while not job.done:
                if job.progress != told:
                    told = job.progress
                    self.say(f"Working out the odds: {told:.0%}. Ctrl-C leaves it.")
                job.wait(_LATER_PATIENCE)
        except KeyboardInterrupt:
            raise Refusal("The work goes on meanwhile; ask again later") from None
