"""Talking with the player, a line at a time."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import wait

from termjack.coach.chart import Chart
from termjack.engine.cards import Card
from termjack.engine.rules import Rules
from termjack.errors import Failure, Refusal
from termjack.game.game import Game
from termjack.words import narration
from termjack.words.keys import BINDINGS
from termjack.words.text import ASCII, listed, rank
from termjack.words.typed import Lines

WIDTH = 78
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


class Quit(Exception):
    pass


def spoken(cards: Sequence[Card]) -> str:
    """Cards in words, which a screen reader says better than signs."""
    return listed([f"{_RANKS.get(card[0], rank(card))} of {_SUITS[card[1]]}" for card in cards])


def action_of(word: str, rules: Rules) -> str:
    """The action that a key's letter or one of the table's own words stands for."""
    names = {binding.twin: binding.action for binding in BINDINGS if len(binding.twin) == 1}
    names |= {own.lower(): action for action, own in rules.words}
    names |= {binding.action: binding.action for binding in BINDINGS}
    names |= {"yes": "insure", "no": "decline", "exit": "quit", "all in": "all"}
    return names.get(word, word)


class Console:
    def __init__(self, game: Game, unicode: bool, idle: float | None) -> None:
        self.game, self._unicode, self._lines = game, unicode, Lines(idle)

    def say(self, *lines: str) -> None:
        for line in lines:
            print(line if self._unicode else line.translate(ASCII))
        sys.stdout.flush()

    def ask(self, question: str) -> str:
        """The answer, in lower case. Raises Quit when the player leaves or the input ends."""
        while True:
            self.say(question)
            if os.isatty(0):
                print("> ", end="", flush=True)
            try:
                line = self._lines.read()
            except Refusal as refusal:
                self.say(narration.sentence(refusal))
                continue
            self.game.check_fence()
            if line is None or action_of(line.strip().lower(), self.game.rules) == "quit":
                raise Quit
            return "again" if line == " " else " ".join(line.lower().split())

    def confirm_saved(self) -> None:
        """If saving has failed, go on only when the player chooses to play unsaved."""
        if trouble := self.game.trouble:
            self.say(f"The game {trouble}.")
            answer = ""
            while answer not in ("insure", "decline"):
                try:
                    answer = action_of(
                        self.ask("Play on unsaved? Type yes or no."), self.game.rules
                    )
                except Quit:
                    answer = "decline"
            if answer == "decline":
                raise Failure(trouble)
            self.game.trouble = ""

    def chart(self, rules: Rules) -> Chart:
        """The chart, with word of progress while it is worked out."""
        job = self.game.adviser.chart(rules)
        try:
            patience = 0.3
            while wait([job], patience).not_done:
                self.say(
                    f"Working out the odds: {self.game.adviser.progress:.0%}. Ctrl-C leaves it."
                )
                patience = 2
        except KeyboardInterrupt:
            raise Refusal("The work goes on meanwhile; ask again later") from None
        return job.result()
