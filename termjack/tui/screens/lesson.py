"""The lesson's screen."""

from termjack.engine.money import dollars
from termjack.game.scene import Header, Note
from termjack.text.differences import old_what_differs
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.set_hands import SetHandsScreen
from termjack.tui.term.frame import Frame


class LessonScreen(SetHandsScreen):
    """The lesson's hands, each with what it teaches."""

    def __init__(self, stack: Stack) -> None:
        self._lesson = stack.game.lesson()
        super().__init__(stack, self._lesson)

    def finish(self) -> None:
        """Back to the table, past any menu or lobby."""
        self.game.finish_lesson(self._lesson)
        del self.stack.screens[1:]
        rules, room = self.game.table.view().rules, 2 * min(self.stack.size.width, 76) - 10
        self.stack.remark = old_what_differs(rules, "Unlike the lesson", room)

    def draw(self, frame: Frame) -> None:
        lesson, messages = self._hands, self._round.messages()
        if not self.busy:
            messages.append(Note(lesson.teaching, optional=bool(self.stack.remark)))
        bankroll = dollars(self._round.keyframe.view.bankroll)
        top_bar = Header(f"Lesson {lesson.number} of {lesson.length}", figure=bankroll)
        self.draw_round(frame, top_bar, messages, results=())
