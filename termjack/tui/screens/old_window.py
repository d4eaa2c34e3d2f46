"""Over all the screens: the keys that always work, and whatever can hide the game."""

from termjack.engine.moves import Move
from termjack.errors import Failure, Refusal
from termjack.keys import Action
from termjack.text import narration
from termjack.text.boss import build_log
from termjack.text.layout import fold
from termjack.tui.screens import window
from termjack.tui.screens.old_keymap import WHEEL_KEYS, action_for, why_nothing
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.screens.places import ToHelp
from termjack.tui.screens.screen import Leave
from termjack.tui.term.decoder import WHEEL_DOWN, WHEEL_UP, Click
from termjack.tui.term.frame import Frame, Look, Rect, Size

SMALLEST = Size(width=40, height=12)
_ANNOUNCEMENT_WIDTH = 60
# A terminal never says that a key is up. This many seconds of silence do, being a little more
# than a keyboard waits before it repeats a held key.
_LET_GO = 0.75
_LET_GO_OF_REPEAT = 0.3  # once it repeats, a held key comes far quicker than this
_BURST = 0.02  # arrows that come quicker than any key repeats are a turn of the wheel


class Window:
    """Hands time and keys to the stack of screens, and draws the top one."""

    def __init__(self, stack: Stack) -> None:
        self._stack, self._profile = stack, stack.profile
        self.inner = window.Window(stack.game, stack._support, stack.size, stack.now)
        self._boss = False
        self._last_key, self._last_time = "", 0.0
        self._repeating = False
        self.shown = Frame(0, 0)  # the last that was sent, which is what a click is on
        self._last_click: tuple[int, int] | None = None

    @property
    def in_use(self) -> bool:
        return bool(self._stack.screens) or self.inner.in_use

    @property
    def size(self) -> Size:
        return self._stack.size

    @property
    def deadline(self) -> float | None:
        due = [screen.deadline for screen in self._stack.screens if screen.deadline is not None]
        return min([*due, *filter(None, [self.inner.deadline])], default=None)

    @property
    def _cramped(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    def resize(self, size: Size) -> None:
        self.inner.resize(size)
        if size != self.size:
            self._stack.size = size
            for screen in self._stack.screens:
                screen.lay_out()

    def advance(self, now: float) -> None:
        """Give every screen the time and its news, whether or not it shows."""
        self._stack.now = now
        self.inner.advance(now)
        self._stack.bell_is_due |= self.inner.stack.bell_is_due
        self.inner.stack.bell_is_due = False
        if self._stack.game.goes_home:
            self._stack.game.goes_home = False
            del self._stack.screens[1:]
        for screen in list(self._stack.screens):
            if screen not in self._stack.screens:  # one before it has closed it
                continue
            while screen.deadline is not None and screen.deadline <= now:
                screen.tick()
            screen.poll()
        if self._stack.game.sessions != [screen.session for screen in self.inner.stack.screens]:
            self.inner.advance(now)

    def press(self, key: str) -> None:
        if not self.inner.in_use:
            self._press_older(key)
            self.inner.stack.latched, self.inner._last_key = self._stack.latched, key
            self.inner._last_time = self._stack.now
            return
        self.inner.shown = self.shown
        self.inner.press(key)
        self._stack.latched, self._last_key = self.inner.stack.latched, key
        self._last_time = self._stack.now
        if not any(session.is_away for session in self._stack.game.sessions):
            for each in reversed(self._stack.screens):
                each.key_seen()
                if each.is_away:
                    break
        self.advance(self._stack.now)

    def _press_older(self, key: str) -> None:
        if isinstance(key, Click):
            self._click(key.cell)
        elif key not in (WHEEL_UP, WHEEL_DOWN) or self._stack.screens[-1].scrolls:
            self._last_click = None
            self._press(key)

    def _click(self, cell: tuple[int, int]) -> None:
        """A double click is one key twice, whatever has come under the pointer meanwhile."""
        again = cell == self._last_click and self._stack.now - self._last_time < _LET_GO
        if key := self._last_key if again else self.shown.key_at(*cell):
            self._last_click = cell
            self._press(key)
        else:
            self._stack.screens[-1].skip()

    def _press(self, key: str) -> None:
        """A key skips any animation and then acts, so it does the same at every speed."""
        stack = self._stack
        screen = stack.screens[-1]
        gap, let_go = stack.now - self._last_time, _LET_GO_OF_REPEAT if self._repeating else _LET_GO
        held = self._repeating = stack.latched and key == self._last_key and gap < let_go
        arrows = key in WHEEL_KEYS and self._last_key in WHEEL_KEYS
        stack.scrolling = arrows and gap < (_LET_GO_OF_REPEAT if stack.scrolling else _BURST)
        self._last_key, self._last_time = key, stack.now
        only_skips, was_busy = screen.only_skips(key), screen.busy
        stack.latched, stack.remark = held or only_skips, ""
        screen.skip()
        if held and not was_busy:
            stack.remark = f"Let go of {key} for a moment first."
        if held or only_skips:
            return
        try:
            self._obey(screen, key)
        except Refusal as refusal:
            stack.remark = narration.sentence(refusal)
        is_away = any(session.is_away for session in stack.game.sessions)
        for each in [] if is_away else reversed(stack.screens):
            each.key_seen()
            if each.is_away:  # from those below it
                break
        self.advance(stack.now)

    def _obey(self, screen: Screen, typed: str) -> None:
        key = typed.lower() if len(typed) == 1 else typed
        action, trouble = action_for(key, "insurance"), self._profile.trouble
        if action is Action.QUIT or key == "Ctrl-C":
            raise Failure(trouble) if trouble else Leave
        if action is Action.BOSS:
            self._boss = not self._boss
        elif self._boss or self._cramped or action is Action.REDRAW or key == "Ctrl-Z":
            return
        elif trouble:
            self._answer_trouble(key, action)
        elif action is Action.HELP and not screen.is_help:
            self._stack.go(ToHelp(screen.rules, screen.is_match, screen.own_shoe))
        elif not (len(typed) == 1 and screen.type(typed)) and not screen.press(key):
            raise Refusal(why_nothing(typed, screen.takes_digits))

    def _answer_trouble(self, key: str, action: Move | Action | None) -> None:
        if key == "r":
            self._profile.save_again()
            if self._profile.trouble:
                raise Refusal("That failed too")
        if action is Move.DECLINE:
            raise Failure(self._profile.trouble)
        if action is Move.INSURE:
            self._profile.play_unsaved()

    def draw(self, frame: Frame) -> None:
        if self.inner.in_use:
            self.inner.draw(frame)
            for screen in self._stack.screens:
                if screen.clock:
                    frame.put_before(frame.width, 0, f" {screen.clock} ", screen.style.lost)
            return
        if self._boss:
            for y, line in enumerate(build_log(frame.height - 1)):
                frame.put(0, y, line)
            return
        covered = self._stack.screens
        if self._cramped:
            needs = f"It needs {SMALLEST.width}x{SMALLEST.height}; your hand is kept."
            _announce(frame, "Window too small.", needs)
        elif trouble := self._profile.trouble:
            choices = "r\xa0Try\xa0again   y\xa0Play\xa0on\xa0unsaved   n\xa0Quit"
            _announce(frame, f"The game {trouble}.", "", choices, "", self._stack.remark)
        else:
            *covered, screen = covered
            screen.draw(frame)
            if not screen.shows_remark:
                lines = fold(self._stack.remark, frame.width - 4)
                for y, line in enumerate(lines, frame.height - 1 - len(lines)):
                    frame.fill(Rect(0, y, frame.width, 1), screen.style.text)
                    frame.centre(y, f" {line} ", screen.style.marked)
        for screen in covered:
            if screen.clock:
                frame.put_before(frame.width, 0, f" {screen.clock} ", screen.style.lost)


def _announce(frame: Frame, *paragraphs: str) -> None:
    width = max(1, min(frame.width - 2, _ANNOUNCEMENT_WIDTH))
    lines = [line for text in paragraphs for line in fold(text, width) or [""]]
    for y, line in enumerate(lines, max(0, frame.height - len(lines)) // 2):
        frame.centre(y, line, Look(bold=True))
