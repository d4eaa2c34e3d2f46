"""The lesson: a few stacked hands, each played with one right move at a time. Nothing is saved."""

from termjack.engine.cards import parse_cards
from termjack.engine.money import BUY_IN, DOLLAR
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import watched
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.game.commands import Command
from termjack.game.old_session import SetHands
from termjack.game.old_updates import Update
from termjack.game.table import Ask
from termjack.modes.lesson.hands import PARTS
from termjack.store.tables.loading import load_table

_STAKE = 10 * DOLLAR
_SAID = {Move.DECLINE: "say no"}


class Lesson(SetHands):
    """The hand that is being taught, and the moves that are left in it."""

    asks, length = (Ask.NEXT,), len(PARTS)

    def __init__(self) -> None:
        self.rules = load_table("vegas")
        self._table = Table.fresh(self.rules, BUY_IN, "lesson")
        self._steps: list[tuple[Move, str]] = []

    @property
    def teaching(self) -> str:
        return self._steps[0][1] if self._steps else PARTS[self.number - 1].moral

    def view(self) -> View:
        """Its one legal move is the one being taught."""
        return self._table.view()._replace(legal=[move for move, _ in self._steps[:1]])

    def why_not(self, command: Command) -> str | None:
        if self._steps:
            wanted = self._steps[0][0]
            return None if command is wanted else f"This time, {_SAID.get(wanted, wanted)}"
        return None if command is Ask.NEXT and not self.played_out else "This hand is over"

    def _obey(self, command: Command) -> list[Update]:
        if self._steps:
            move, _ = self._steps.pop(0)
            return [watched(self._table, move)._replace(view=self.view())]
        part, bankroll = PARTS[self.number], self._table.view().bankroll
        self._table = Table.fresh(self.rules, bankroll, "lesson", parse_cards(part.cards))
        self.number, self._steps = self.number + 1, list(part.steps)
        return [watched(self._table, Bet(_STAKE))._replace(view=self.view())]
