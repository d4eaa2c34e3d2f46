"""A match among friends: the wait for it to begin, its hands with their clock, and its result."""

from termjack.game.old_session import allowed
from termjack.game.old_updates import Update
from termjack.game.scene import Header, Note
from termjack.game.table import Ask, Say
from termjack.modes.friends.session import PartyStatus
from termjack.profile.friends import record_of
from termjack.store.paths import profile
from termjack.text import friends as words
from termjack.text.help import match_help
from termjack.text.match import ending, warning
from termjack.text.tour import stack_histories
from termjack.tui.draw.match.scene import draw_match
from termjack.tui.draw.pages.graph import _draw_plot as draw_graph
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.draw.widgets.notes import draw_notes, rows_needed
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page
from termjack.tui.screens import old_controls as controls
from termjack.tui.screens.in_turns import ELSEWHERE, InTurnsScreen
from termjack.tui.screens.old_keymap import action_for
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.remarks import COUNTDOWN, SAY, RemarkPicker
from termjack.tui.screens.session import DEALING_KEYS
from termjack.tui.term.frame import Frame, Rect

_LEAVE = Key("Tab", "Leave")
_LEAST_GRAPH, _WIDEST_GRAPH = 6, 100


class FriendsScreen(InTurnsScreen):
    """For a player, or for one who watches."""

    def __init__(self, stack: Stack) -> None:
        self._friends = stack.game.with_friends()
        super().__init__(stack, self._friends)
        self._status, self._picker = self._friends.status, RemarkPicker()
        self._finish: list[str] | None = None  # once the result's page is asked for

    @property
    def _is_your_turn(self) -> bool:
        status = self._status
        return (
            status.stage == "playing" and not status.is_paused and self._seen.turn == self._seen.you
        )

    @property
    def clock(self) -> str:
        return f"{self._status.seconds} s left" if self._is_your_turn else ""

    def update(self, update: Update) -> None:
        if not isinstance(update, PartyStatus):
            self.stack.remark = ""  # a refusal of an earlier key no longer holds
            super().update(update)
            return
        was, self._status, name = self._status, update, self.profile.name
        if update.waits_for == [name] != was.waits_for:
            self.stack.ring()

    def poll(self) -> None:
        super().poll()
        if self._status.stage == "off" and self in self.stack.screens:
            self.close()
            self.stack.remark = words.CALLED_OFF

    def close(self) -> None:
        self.game.leave_friends()
        super().close()

    def type(self, char: str) -> bool:
        return not self._picker.is_open and super().type(char)

    def press(self, key: str) -> bool:
        stage = self._status.stage
        if key in ("Tab", "Esc") and not self._picker.is_open:
            self.close()
        elif self._picker.takes(key, lambda remark: self._do(Say(remark))):
            pass
        elif stage == "over" and key in DEALING_KEYS:
            if self._finish is None:
                self._show_result()
            else:
                self.close()
            self.stack.latch()
        elif self._hand_is_over and key in DEALING_KEYS:
            self._do(Ask.NEXT)
            self.stack.latch()
        else:
            return action_for(key, self._mode) not in ELSEWHERE and super().press(key)
        return True

    def _show_result(self) -> None:
        record = record_of(profile(self.profile.name))
        own = words.finish(self._friends.place, record, self._status.people)
        self._finish = own or [ending(self._playing, self._seen)]

    def draw(self, frame: Frame) -> None:
        status, name = self._status, self.profile.name
        if status.stage == "called":
            self._draw_the_call(frame)
        elif self._finish is not None:
            self._draw_the_result(frame, self._finish)
        else:
            late = status.seconds is not None and status.seconds <= COUNTDOWN
            scene = self._match_scene()._replace(
                feed=[words.remark(who, what, name) for who, what in status.remarks],
                clock=self.clock if late else "",
                away=[seat for seat, who in enumerate(status.people) if who in status.away],
            )
            draw_match(frame, self.style, scene)

    def _draw_the_call(self, frame: Frame) -> None:
        status, name = self._status, self.profile.name
        area = draw_page(frame, self.style, Header("A match"), [_LEAVE, Key("?", "Help"), QUIT])
        messages = [
            Note(self.stack.remark or status.trouble, "accent"),
            Note(words.waiting(status, name), "marked"),
            Note(words.accepted(status, name)),
            Note(" ".join(match_help(999)), "quiet", optional=True),
        ]
        draw_notes(frame, self.style, area._replace(height=area.height - 2), messages)

    def _draw_the_result(self, frame: Frame, lines: list[str]) -> None:
        style, playing = self.style, self._playing
        area = draw_page(frame, style, Header("The result"), [Key("Enter", "Table"), BACK, QUIT])
        messages = [
            Note(line, "text" if at else "marked", optional=at > 1) for at, line in enumerate(lines)
        ]
        top = area._replace(height=max(2, min(len(lines) + 1, area.height - _LEAST_GRAPH)))
        rows = rows_needed(style, top, messages)
        draw_notes(frame, style, top._replace(height=rows), messages)
        width = min(area.width, _WIDEST_GRAPH)
        graph = Rect(area.centred(width), top.bottom, width, min(area.bottom - top.bottom, 24))
        names = [name[: frame.width // 6] for name in playing.names]
        draw_graph(frame, style, graph, names, stack_histories(playing), self._seen.you)

    def _controls(self) -> Controls:
        status, offered = self._status, self._controls_in_a_hand()
        if status.stage == "over" and not self.busy:
            offered = controls.onward(self._view, "The result")
        elif Ask.NEXT in allowed(self._offers_shown) and not status.is_ready:
            offered = controls.onward(self._view, "Ready")
        prompt = self._picker.keys or [*offered.prompt, SAY]
        return offered._replace(prompt=prompt, extras=[_LEAVE, *offered.extras[1:]])

    def _messages(self) -> list[Note]:
        status = self._status
        if status.trouble:
            return [Note(f"{status.trouble}.", "accent")]
        waiting = Note(words.waiting(status, self.profile.name))
        if self.profile.name in status.away and status.stage == "playing":
            text = f"{words.RAN_OUT} {words.PAUSED if status.is_paused else words.MEANWHILE}"
            return [Note(text, "accent")]
        if self._is_your_turn:
            waiting = Note(f"Your turn, {status.seconds}\xa0s at most.", "quiet", optional=True)
        told = self._told([waiting, Note(warning(self._seen), "accent", optional=True)])
        if self._hand_is_over and status.seconds is not None and not self.busy:
            told.insert(3, Note(f"Next hand in {status.seconds}\xa0s.", "quiet", optional=True))
        return told
