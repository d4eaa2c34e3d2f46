"""The lesson's screen."""

from termjack.engine.money import dollars
from termjack.tui.draw.widgets.messages import Message
from termjack.tui.draw.widgets.top_bar import TopBar
from termjack.tui.screens.screen import Stack
from termjack.tui.screens.set_hands import SetHandsScreen
from termjack.tui.term.frame import Frame


class LessonScreen(SetHandsScreen):
    """The lesson's hands, each with what it teaches."""

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack, stack.game.lesson())

    def draw(self, frame: Frame) -> None:
        lesson, messages = self._hands, self._round.messages()
        if not self.busy:
            messages.append(Message(lesson.teaching, optional=bool(self.stack.remark)))
        bankroll = dollars(self._round.keyframe.view.bankroll)
        top_bar = TopBar(f"Lesson {lesson.number} of {lesson.length}", figure=bankroll)
        self.draw_round(frame, top_bar, messages, results=())
