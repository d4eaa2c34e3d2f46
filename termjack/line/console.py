"""Line mode's input and output."""

import os
import select
from collections.abc import Callable

from termjack.errors import Failure, Refusal
from termjack.game.offers import AGAIN
from termjack.profile.open_profile import OpenProfile
from termjack.signals import interruptible, time_limit
from termjack.stdin import Lines, Woken
from termjack.text import narration
from termjack.text.boss import build_log
from termjack.text.layout import ASCII

WIDTH = 78
_PLAY_UNSAVED = "Play on unsaved? Type yes or no, or save to try again."
_TRY_AGAIN = "A ranked try must be saved. Type save to try again, or quit."
_BOSS_LINES = 60
_STUCK_SECONDS = 1  # between looks for a newer login, while nobody reads the output


class Quit(Exception):
    """The player has left, or the input has ended."""


class Console:
    """Standard input and output, for one game."""

    def __init__(self, profile: OpenProfile, unicode: bool, idle: float | None) -> None:
        self.profile = profile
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
            answer = self.ask_among_news(question, lambda: True, lambda: None)
        return answer

    def ask_among_news(
        self, question: str, tell_news: Callable[[], bool], timeout: Callable[[], float | None]
    ) -> str | None:
        """None if something else was said meanwhile, after which the question needs asking anew.

        `tell_news` returns whether the question still stands.
        """
        self.say(question)
        if os.isatty(0):
            self._write("> ")
            self._at_prompt = True
        self._spoke, pipe = False, self.profile.pipe
        while not self._spoke:
            try:
                line = self._lines.read(pipe.fileno() if pipe else None, timeout())
            except Woken:
                self.profile.drain_pipe()
                if not tell_news():
                    break
            except Refusal as refusal:
                self.say(narration.sentence(refusal))
            else:
                self._at_prompt = False
                return self._answer(line)
        return None

    def _answer(self, line: str | None) -> str:
        self.profile.check_not_displaced()
        if line is None or line.strip().lower() in ("q", "quit", "exit"):
            raise Quit
        return AGAIN if line == " " else " ".join(line.lower().split())

    def forget_typing_ahead(self) -> None:
        """Before a question whose answer cannot be undone."""
        self._lines.forget_typing_ahead()

    def hide(self) -> None:
        self.say(*build_log(_BOSS_LINES))
        self.ask("")

    def confirm_saved(self) -> None:
        """If saving has failed, go on only when the player chooses to play unsaved."""
        while trouble := self.profile.trouble:
            self.say(f"The game {trouble}.")
            self.forget_typing_ahead()
            try:
                answer = self.ask(_TRY_AGAIN if self.profile.must_save else _PLAY_UNSAVED)
            except Quit:
                raise Failure(trouble) from None
            if answer in ("save", "retry", "r"):
                self.profile.save_again()
            elif answer in ("y", "yes"):
                try:
                    self.profile.play_unsaved()
                except Refusal as refusal:
                    self.say(narration.sentence(refusal))
            elif answer in ("n", "no"):
                raise Failure(trouble)
