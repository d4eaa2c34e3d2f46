"""Over all the screens: the keys that always work, and whatever can hide the game."""

from functools import partial

from termjack.errors import Failure, Refusal
from termjack.game.game import Game
from termjack.game.offers import for_key
from termjack.game.scene import Choice, Scene, TableScene
from termjack.game.table import TableSession
from termjack.text import narration
from termjack.text.boss import build_log
from termjack.text.layout import fold
from termjack.tui.screens import keymap
from termjack.tui.screens.controls import key_help
from termjack.tui.screens.screen import Leave, Screen, Stack, TerminalSupport
from termjack.tui.screens.table import TableScreen
from termjack.tui.term.decoder import Click
from termjack.tui.term.frame import Frame, Look, Rect, Size, fitting

SMALLEST = Size(width=40, height=12)
_ANNOUNCEMENT_WIDTH = 60
_ARROWS = ("Up", "Down")  # which many terminals send for the wheel, several to a notch

# A terminal never says that a key is up. This many seconds of silence do, being a little more
# than a keyboard waits before it repeats a held key.
_LET_GO = 0.75
_LET_GO_OF_REPEAT = 0.3  # once it repeats, a held key comes far quicker than this
_NEXT_REPEAT = 0.15  # with none by then, a second press was a tap, and not the first repeat
_BURST = 0.02  # arrows that come quicker than any key repeats are a turn of the wheel
_STRAGGLER = 0.15  # a key so soon after one that came before a question was sent with that one


def _kind_of_screen(scene: Scene) -> type[Screen]:
    if isinstance(scene, TableScene):
        return TableScreen
    if isinstance(scene, Choice):
        from termjack.tui.screens.choice import ChoiceScreen

        return ChoiceScreen
    from termjack.tui.screens.page import PageScreen

    return PageScreen


class Window:
    """Hands time and keys to the stack of screens, and draws the top one."""

    def __init__(self, game: Game, support: TerminalSupport, size: Size, now: float) -> None:
        self.stack, self._profile = Stack(game, support, size, now, _kind_of_screen), game.profile
        self._boss = False
        self._last_key, self._last_time = "", 0.0
        self._repeating = False
        self._tap_due: float | None = None  # when the last key acts, unless it repeats first
        self.shown = Frame(0, 0)  # the last that was sent, which is what a click is on
        self._last_click: tuple[int, int] | None = None
        self._has_asked = False  # the last frame showed a question that cannot be undone
        self._too_soon_until = 0.0
        self.stack.catch_up()

    @property
    def in_use(self) -> bool:
        return bool(self.stack.screens)

    @property
    def size(self) -> Size:
        return self.stack.size

    @property
    def deadline(self) -> float | None:
        due = [self._tap_due, *(screen.deadline for screen in self.stack.screens)]
        return min((time for time in due if time is not None), default=None)

    @property
    def _cramped(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    @property
    def asks(self) -> bool:
        """Whether there is a question whose answer cannot be undone."""
        offers = self.stack.screens[-1].offers
        return bool(self._profile.trouble) or any(offer.is_final for offer in offers)

    def _is_too_soon(self) -> bool:
        """For an answer to such a question."""
        now = self.stack.now
        if self.asks and (not self._has_asked or now < self._too_soon_until):
            self._too_soon_until = now + _STRAGGLER
            return True
        self._has_asked = False
        return False

    def resize(self, size: Size) -> None:
        if size != self.size:
            self.stack.size = size
            self.stack.catch_up()

    def advance(self, now: float, has_keys: bool = False) -> None:
        """Give every screen the time and its news, whether or not it shows.

        A key brings a new scene anyway, so none is made just before one.
        """
        self.stack.now = now
        for screen in self.stack.screens:
            while screen.deadline is not None and screen.deadline <= now:
                screen.tick()
        self.stack.catch_up(only_news=has_keys)
        # Keys that were kept waiting may be its repeats.
        if self._tap_due is not None and self._tap_due <= now and not has_keys:
            self._take_the_tap()

    def _take_the_tap(self) -> None:
        self._tap_due, self._repeating, self.stack.latched = None, False, False
        self._act(self._last_key)

    def press(self, key: str) -> None:
        if isinstance(key, Click):
            self._click(key.cell)
        elif key not in keymap.WHEEL or self.stack.screens[-1].scrolls:
            self._last_click = None
            self._press(key)
        if self.stack.is_behind:
            self.stack.catch_up()

    def _click(self, cell: tuple[int, int]) -> None:
        """A double click is one key twice, whatever has come under the pointer meanwhile."""
        again = cell == self._last_click and self.stack.now - self._last_time < _LET_GO
        if key := self._last_key if again else self.shown.key_at(*cell):
            self._last_click = cell
            self._press(key)
        else:
            self.stack.screens[-1].skip()

    def _press(self, key: str) -> None:
        """A key skips any animation and then acts, so it does the same at every speed."""
        if self._tap_due is not None and key != self._last_key:
            self._take_the_tap()
        stack, was_repeating, self._tap_due = self.stack, self._repeating, None
        screen = stack.screens[-1]
        gap, let_go = stack.now - self._last_time, _LET_GO_OF_REPEAT if self._repeating else _LET_GO
        held = self._repeating = stack.latched and key == self._last_key and gap < let_go
        arrows = key in _ARROWS and self._last_key in _ARROWS
        stack.scrolling = arrows and gap < (_LET_GO_OF_REPEAT if stack.scrolling else _BURST)
        self._last_key, self._last_time = key, stack.now
        only_skips, was_busy = screen.only_skips(key), screen.busy
        stack.latched, stack.remark = held or only_skips, ""
        screen.skip()
        offer = for_key(screen.offers, key) if held and not was_repeating else None
        if offer and offer.takes_a_second_tap and not offer.refusal:
            self._tap_due = stack.now + _NEXT_REPEAT
        elif held and not was_busy:
            stack.remark = f"Let go of {key} for a moment first."
        if not (held or only_skips):
            self._act(key)

    def _act(self, key: str) -> None:
        stack = self.stack
        if self._touch():  # which may give back a seat, and with it some offers
            stack.catch_up()
        refused = ""
        try:
            self._obey(stack.screens[-1], key)
        except Refusal as refusal:
            refused = narration.sentence(refusal)
        self._touch()
        stack.catch_up()
        stack.remark = refused or stack.remark

    def _touch(self) -> bool:
        """Tell the sessions that the player is there. Returns whether that changed anything."""
        changed = False
        for session in reversed(self.stack.game.sessions):
            session.post(*(updates := session.touch()))
            changed = changed or bool(updates)
            if session.is_away:  # from those below it
                break
        return changed

    def _obey(self, screen: Screen, typed: str) -> None:
        key, trouble = typed.lower() if len(typed) == 1 else typed, self._profile.trouble
        if key in keymap.QUIT_KEYS:
            raise Failure(trouble) if trouble else Leave
        if self._is_too_soon():
            return
        if key == keymap.BOSS_KEY:
            self._boss = not self._boss
        elif self._boss or self._cramped or key in keymap.REDRAW_KEYS:
            return
        elif trouble:
            self._answer_trouble(key)
        elif key == keymap.HELP_KEY and not for_key(screen.offers, key):
            self._open_help()
        elif not (len(typed) == 1 and screen.type(typed)) and not screen.press(key):
            raise Refusal(keymap.why_nothing(typed, screen.takes_digits))

    def _open_help(self) -> None:
        """A page that only covers a table has that table's keys."""
        from termjack.game.help import Help

        game = self.stack.game
        in_play = [each for each in game.sessions if each.is_away or isinstance(each, TableSession)]
        session = in_play[-1] if in_play else game.table
        game.open(Help(game, partial(key_help, session.rules, session.offers())))

    def _answer_trouble(self, key: str) -> None:
        if key == "r":
            self._profile.save_again()
            if self._profile.trouble:
                raise Refusal("That failed too")
        if key in ("n", "F9"):
            raise Failure(self._profile.trouble)
        if key in ("y", "F7"):
            self._profile.play_unsaved()

    def draw(self, frame: Frame) -> None:
        if self._boss:
            for y, line in enumerate(build_log(frame.height - 1)):
                frame.put(0, y, line)
            return
        covered = self.stack.screens
        self._has_asked = self.asks
        if self._cramped:
            needs = f"It needs {SMALLEST.width}x{SMALLEST.height}; your hand is kept."
            _announce(frame, "Window too small.", needs)
        elif trouble := self._profile.trouble:
            unsaved = "" if self._profile.must_save else "y\xa0Play\xa0on\xa0unsaved   "
            choices = f"r\xa0Try\xa0again   {unsaved}n\xa0Quit"
            _announce(frame, f"The game {trouble}.", "", choices, "", self.stack.remark)
        else:
            *covered, screen = covered
            screen.draw(frame)
            if not screen.shows_remark:
                lines = fold(self.stack.remark, frame.width - 4)
                for y, line in enumerate(lines, frame.height - 1 - len(lines)):
                    frame.fill(Rect(0, y, frame.width, 1), screen.style.text)
                    frame.centre(y, f" {line} ", screen.style.marked)
            if banner := self.stack.game.interruptions.banner():
                frame.fill(Rect(0, 0, frame.width, 1), screen.style.marked)
                frame.centre(0, fitting(frame.width, *banner), screen.style.marked)
        for screen in covered:
            if screen.clock:
                frame.put_before(frame.width, 0, f" {screen.clock} ", screen.style.lost)


def _announce(frame: Frame, *paragraphs: str) -> None:
    width = max(1, min(frame.width - 2, _ANNOUNCEMENT_WIDTH))
    lines = [line for text in paragraphs for line in fold(text, width) or [""]]
    for y, line in enumerate(lines, max(0, frame.height - len(lines)) // 2):
        frame.centre(y, line, Look(bold=True))
