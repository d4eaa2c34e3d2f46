"""The lesson: a few stacked hands, each played with one right move at a time. Nothing is saved."""

from termjack.engine.cards import parse_cards
from termjack.engine.money import BUY_IN, DOLLAR, dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import watched
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.game.animation import Keyframe
from termjack.game.base import Guide
from termjack.game.game import Game
from termjack.game.offers import BACK
from termjack.game.scene import Header, Note, TableScene
from termjack.game.set_hands import SetHands
from termjack.game.table import Ask, Command, round_scene
from termjack.game.updates import Update, spoken
from termjack.modes.lesson.hands import PARTS
from termjack.store.tables.loading import load_table
from termjack.text.differences import what_differs

_TABLE, _STAKE = "vegas", 10 * DOLLAR
_SAID = {Move.DECLINE: "say no"}


def start(game: Game, _: str) -> "Lesson":
    lesson = Lesson(game)
    opening = f"A short lesson, with no money at stake. Type {BACK} to stop."
    lesson.post(spoken(opening), *lesson.do(Ask.NEXT))
    return lesson


class Lesson(SetHands):
    """The hand that is being taught, and the moves that are left in it."""

    length, has_coach, comes_back_by = len(PARTS), False, "lesson"
    guide = Guide(
        "The lesson", "A few set hands, with no money at stake. Make the move that it names."
    )

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._table = Table.fresh(load_table(_TABLE), BUY_IN, "lesson")
        self._steps: list[tuple[Move, str]] = []

    @property
    def _teaching(self) -> str:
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
            moved = watched(self._table, self._steps.pop(0)[0])
        else:
            part, bankroll = PARTS[self.number], self._table.view().bankroll
            self._table = Table.fresh(self.rules, bankroll, "lesson", parse_cards(part.cards))
            self.number, self._steps = self.number + 1, list(part.steps)
            moved = watched(self._table, Bet(_STAKE))
        return [moved._replace(view=self.view()), spoken(self._teaching)]

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        view = self.view()
        bankroll = dollars((keyframe.view if keyframe else view).bankroll)
        header = Header(f"Lesson {self.number} of {self.length}", figure=bankroll)
        return round_scene(view, header)._replace(notes=[Note(self._teaching)])

    def finish(self) -> None:
        """Close any menu, and return to the table. A newcomer sits at the lesson's table."""
        game = self.game
        if game.is_new:
            game.go("tables", _TABLE)
        game.sit(game.table)
        full, *shorter = what_differs(game.table.rules, "Unlike the lesson")
        typed = full and f"{full} Type table {_TABLE} for the lesson's rules."
        game.table.post(Note(full, "accent", shorter=shorter, typed=typed))
