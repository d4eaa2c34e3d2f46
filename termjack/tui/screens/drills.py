"""The drills, with the table's own keys and cards."""

import time

from termjack.engine.round import PLAYS, Hand, View
from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.choices import Lesson
from termjack.game.drills import CountingDrill, StrategyDrill
from termjack.game.game import Game
from termjack.tui.draw.bar import Bar, Slot, draw_keys, slots
from termjack.tui.draw.cards import LARGE, MEDIUM, draw_card
from termjack.tui.draw.felt import Message, Scene, draw_table
from termjack.tui.screens.pages import draw_title, working
from termjack.tui.screens.screen import BACK, Screen
from termjack.tui.term.frame import Frame
from termjack.words import advice, narration
from termjack.words.keys import action_for
from termjack.words.text import fold

_BACK = Slot("", "Tab", "Back")


def drill_screen(game: Game, stack: list[Screen], lesson: Lesson) -> Screen:
    return (Counting if lesson.kind == "count" else Strategy)(game, stack, lesson)


class Strategy(Screen):
    def __init__(self, game: Game, stack: list[Screen], lesson: Lesson) -> None:
        super().__init__(game, stack)
        self._job, self._lesson = game.adviser.chart(lesson.rules), lesson
        self._missed: View | None = None  # stays up until the next key
        self._drill: StrategyDrill | None = None
        self._said: Message = ("", "felt")

    @property
    def rules(self) -> Rules:
        return self._lesson.rules

    def draw(self, frame: Frame) -> None:
        if not self._job.done():
            draw_title(frame, "Drill")
            frame.centre(frame.height // 2, working(self.game))
            draw_keys(frame, frame.height - 1, [_BACK])
            return
        chart = self._job.result()
        drill = self._drill = self._drill or StrategyDrill(self.game, chart, self._lesson)
        view = self._missed._replace(legal=[]) if self._missed else drill.view
        ask = "Any key goes on." if self._missed else narration.question(view, brief=True)
        view = view._replace(hands=[Hand(view.hand.cards, stake_cents=0)])
        keys = slots(view.rules, "hit split double surrender stand quit", [*view.legal, "quit"])
        scene = Scene(
            view=view,
            bar=Bar(keys, [_BACK], [*keys, _BACK]),
            messages=[
                self._said,
                (ask * (frame.height > 16 or not self._said[0]), "felt"),
            ],
            display=self.game.settings.display,
            tag="Drill",
            score=f"{drill.right} of {drill.asked} right",
        )
        draw_table(frame, scene)

    def press(self, key: str) -> None:
        move = action_for(key, "play")
        if key in BACK:
            self.close()
        elif self._missed:
            self._missed, self._said = None, ("", "felt")
        elif self._drill and move in PLAYS:
            try:
                answer = self._drill.answer(move)
                self._said = advice.drill_answer(answer), "won" if move == answer.best else "lost"
                self._missed = None if move == answer.best else answer.view
            except Refusal as refusal:
                self._said = narration.sentence(refusal), "gold"


class Counting(Screen):
    """Ready, then the cards, then two questions; and round again."""

    def __init__(self, game: Game, stack: list[Screen], lesson: Lesson) -> None:
        super().__init__(game, stack)
        self._drill = CountingDrill(lesson)
        self._said: Message = (advice.COUNT_HELP, "felt")
        self._ready()

    def _ready(self) -> None:
        self._cards, self._start = self._drill.deal()
        self._stage, self._typed = "ready", ""

    def draw(self, frame: Frame) -> None:
        drill = self._drill
        draw_title(frame, "Counting drill", f"{drill.right} of {drill.asked} right")
        frame.fill(1, frame.height - 1, "felt")
        keys = [_BACK]
        if self._stage == "cards":
            size = LARGE if frame.height >= 16 else MEDIUM
            # Left and right in turn, so that the same card twice is seen as two.
            x = frame.width // 2 - (size.width + 1) * (len(self._cards) % 2)
            draw_card(frame, x, (frame.height - size.height) // 2, self._cards[0], size)
        else:
            if self._stage == "ready":
                ask, keys = (
                    f"The count starts at {self._start:+}.",
                    [Slot("", "Enter", "Deal"), _BACK],
                )
            else:
                ask = f"{advice.count_question(drill, self._stage == 'true')} {self._typed:_<3}"
                keys = [Slot("", "- 0-9", "Type"), Slot("", "Enter", "Answer"), _BACK]
            for down, line in enumerate(fold(self._said[0], frame.width - 2)):
                frame.centre(frame.height // 2 - 3 + down, line, self._said[1])
            frame.centre(frame.height // 2, ask, "gold")
        draw_keys(frame, frame.height - 1, keys)

    def tick(self) -> None:
        del self._cards[0]
        self.deadline = time.monotonic() + self._drill.pace if self._cards else None
        if not self._cards:
            self._stage = "running"

    def press(self, key: str) -> None:
        asking = self._stage in ("running", "true")
        if key == "Backspace" and asking:
            self._typed = self._typed[:-1]
        elif key in BACK:
            self.close()
        elif self._stage == "ready" and key in ("Enter", "Space"):
            self._stage, self._said = "cards", ("", "felt")
            self.deadline = time.monotonic() + self._drill.pace
        elif asking and key in tuple("0123456789+-."):
            self._typed = (self._typed + key)[:5]
        elif asking and key == "Enter" and self._typed:
            self._answer()

    def _answer(self) -> None:
        right, typed, self._typed = self._drill.right, self._typed, ""
        try:
            said = advice.count_answer(self._drill, self._stage == "true", typed)
        except Refusal as refusal:
            self._said = narration.sentence(refusal), "gold"
            return
        self._said = said, "won" if self._drill.right > right else "lost"
        if self._stage == "true":
            self._ready()
        else:
            self._stage = "true"
