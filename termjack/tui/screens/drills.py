"""The drills, with the table's own keys and cards."""

from termjack.engine.cards import Card
from termjack.engine.moves import PLAYS, Move
from termjack.engine.rules import Rules
from termjack.engine.seat import Hand
from termjack.engine.view import View
from termjack.game.counting_drill import CountingDrill
from termjack.game.exercises import Exercise
from termjack.game.strategy_drill import StrategyDrill
from termjack.game.study import Study
from termjack.tui.draw.bar import PLAY_KEYS, Bar, Slot, draw_keys, slots
from termjack.tui.draw.cards import LARGE, MEDIUM, draw_card
from termjack.tui.draw.felt import Message, Scene, draw_table
from termjack.tui.screens.keymap import BACK, action_for, is_digit
from termjack.tui.screens.pages import draw_title, working
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.term.frame import Frame
from termjack.words import advice, narration
from termjack.words.keys import Action
from termjack.words.text import fold

_BACK = Slot("", "Tab", "Back")


class Strategy(Screen):
    def __init__(self, stack: Stack, exercise: Exercise) -> None:
        super().__init__(stack)
        self._study, self._exercise = Study(self.sitting, exercise.rules), exercise
        self._chart = self._study.so_far()
        self._missed: View | None = None  # stays up until the next key
        self._drill: StrategyDrill | None = None
        self._said: Message = ("", "felt")

    @property
    def rules(self) -> Rules:
        return self._exercise.rules

    def poll(self) -> None:
        self._chart = self._study.so_far()
        if self._chart.complete and not self._drill:
            self._drill = StrategyDrill(self.sitting, self._chart, self._exercise)

    def draw(self, frame: Frame) -> None:
        if not (drill := self._drill):
            draw_title(frame, "Drill")
            frame.centre(frame.height // 2, working(self._chart))
            draw_keys(frame, frame.height - 1, [_BACK])
            return
        view = self._missed._replace(legal=[]) if self._missed else drill.view
        ask = "Any key goes on." if self._missed else narration.question(view, brief=True)
        view = view._replace(hands=[Hand(view.hand.cards, stake_cents=0)])
        keys = slots(view.rules, [*PLAY_KEYS, Action.QUIT], dead=set(PLAYS) - set(view.legal))
        scene = Scene(
            view=view,
            bar=Bar(keys, [_BACK], [*keys, _BACK]),
            messages=[
                self._said,
                (ask * (frame.height > 16 or not self._said[0]), "felt"),
            ],
            display=self.sitting.settings.display,
            tag="Drill",
            score=advice.drill_score(drill.score),
        )
        draw_table(frame, scene)

    def press(self, key: str) -> bool:
        move = action_for(key, "play")
        if key in BACK:
            self.close()
        elif self._missed:
            self._missed, self._said = None, ("", "felt")
        elif self._drill and isinstance(move, Move) and move in PLAYS:
            answer = self._drill.do(move)
            self._said = advice.drill_answer(answer), "won" if move == answer.best else "lost"
            self._missed = None if move == answer.best else answer.view
        else:
            return False
        return True


class Counting(Screen):
    """Ready, then the cards, then two questions; and round again."""

    def __init__(self, stack: Stack, exercise: Exercise) -> None:
        super().__init__(stack)
        self._drill = CountingDrill(exercise)
        self._said: Message = (advice.COUNT_HELP, "felt")
        self._cards: list[Card] = []  # still to show, with the one that shows first
        self._typed = ""

    def draw(self, frame: Frame) -> None:
        drill = self._drill
        draw_title(frame, "Counting drill", advice.drill_score(drill.score))
        frame.fill(1, frame.height - 1, "felt")
        keys = [_BACK]
        if self._cards:
            size = LARGE if frame.height >= 16 else MEDIUM
            # Left and right in turn, so that the same card twice is seen as two.
            x = frame.width // 2 - (size.width + 1) * (len(self._cards) % 2)
            draw_card(frame, x, (frame.height - size.height) // 2, self._cards[0], size)
        else:
            ask = f"The count starts at {drill.run.start:+}."
            keys = [Slot("", "Enter", "Deal"), _BACK]
            if drill.question:
                ask = f"{advice.count_question(drill.question)} {self._typed:_<3}"
                keys = [Slot("", "- 0-9", "Type"), Slot("", "Enter", "Answer"), _BACK]
            for down, line in enumerate(fold(self._said[0], frame.width - 2)):
                frame.centre(frame.height // 2 - 3 + down, line, self._said[1])
            frame.centre(frame.height // 2, ask, "gold")
        draw_keys(frame, frame.height - 1, keys)

    def tick(self) -> None:
        del self._cards[0]
        self.deadline = self.stack.now + self._drill.pace if self._cards else None
        if not self._cards:
            self._drill.ask()

    def press(self, key: str) -> bool:
        asking = self._drill.question is not None
        if key == "Backspace" and asking:
            self._typed = self._typed[:-1]
        elif key in BACK:
            self.close()
        elif not asking and not self._cards and key in ("Enter", "Space"):
            self._cards, self._said = list(self._drill.run.cards), ("", "felt")
            self.deadline = self.stack.now + self._drill.pace
        elif asking and (is_digit(key) or key in ("+", "-", ".")):
            self._typed = (self._typed + key)[:5]
        elif asking and key == "Enter" and self._typed:
            typed, self._typed = self._typed, ""
            checked = self._drill.do(typed)
            self._said = advice.count_answer(checked), "won" if checked.right else "lost"
        else:
            return False
        return True
