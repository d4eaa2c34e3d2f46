"""What every screen has in common, and the stack that they lie in."""

from collections.abc import Callable

from termjack.engine.rules import Rules, ThemeName
from termjack.game.old_game import Game
from termjack.profile.choices import Deck
from termjack.tui.draw.style import Style, style_for
from termjack.tui.screens.places import Place
from termjack.tui.screens.screen import TerminalSupport
from termjack.tui.term.frame import Frame, Size

_DEPTHS = {"256": 256, "8": 8, "none": 0}


class Stack:
    """The top screen has the keys and the display. All of them have the time and the news."""

    def __init__(
        self,
        game: Game,
        support: TerminalSupport,
        size: Size,
        now: float,
        screen_for: Callable[["Stack", Place], "Screen"],
    ) -> None:
        self.game, self.profile, self.size, self.now = game, game.profile, size, now
        self._support, self._screen_for = support, screen_for
        self.screens: list[Screen] = []
        self.remark = ""  # on the last key, if it did nothing
        self.latched = self.bell_is_due = False
        self.scrolling = False  # the last key was one of a burst of arrows

    @property
    def deck(self) -> Deck:
        return self.profile.settings.deck if self._support.unicode else "ascii"

    def style(self, theme: ThemeName) -> Style:
        settings = self.profile.settings
        colours = _DEPTHS.get(settings.colours, self._support.colours)
        colours = colours if self._support.may_colour else 0
        style = style_for(theme, self.deck, colours, settings.felt)
        return style._replace(four_colours=True) if settings.four_colours else style

    def ring(self) -> None:
        self.bell_is_due = self.profile.settings.bell

    def latch(self) -> None:
        """Have the key that is being obeyed do nothing more until it has been let go."""
        self.latched = True

    def go(self, place: Place) -> None:
        if screen := self._screen_for(self, place):
            self.open(screen)

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)
        screen.poll()
        screen.lay_out()


class Screen:
    """`draw` changes nothing. Every other method may change the screen's own state."""

    is_help = False
    is_match = False  # so that the help explains one
    own_shoe = ""  # for the help, where the cards do not come from the table's shoe
    is_away = False  # from the table, so that its keys do not count as being there
    scrolls = False  # with the mouse's wheel
    shows_remark = False  # has its own place for the stack's remark

    def __init__(self, stack: Stack) -> None:
        self.stack, self.game, self.profile = stack, stack.game, stack.profile

    @property
    def deadline(self) -> float | None:
        """When `tick` is due, by the stack's clock."""
        return None

    @property
    def rules(self) -> Rules:
        """Those that give the screen its look, and that the help should explain."""
        return self.profile.save.table.rules

    @property
    def style(self) -> Style:
        return self.stack.style(self.rules.theme)

    @property
    def takes_digits(self) -> bool:
        return False

    @property
    def busy(self) -> bool:
        """Whether there is an animation to skip."""
        return False

    @property
    def clock(self) -> str:
        """A running clock, which shows over any screen that covers this one."""
        return ""

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Whether the key means anything here. Raises Refusal to say why it cannot act."""
        raise NotImplementedError

    def type(self, char: str) -> bool:
        """Whether a character, in the case that it was typed in, is taken as text."""
        return False

    def only_skips(self, key: str) -> bool:
        """Whether this key must do no more than end the animation."""
        return False

    def key_seen(self) -> None:
        """A key has been dealt with, by this screen or by a page over it."""

    def poll(self) -> None:
        """Take in any news from a session."""

    def lay_out(self) -> None:
        """The window has a new size."""

    def tick(self) -> None:
        """The deadline has come."""

    def skip(self) -> None:
        """End any animation."""

    def close(self) -> None:
        self.stack.screens.remove(self)

    def replace_with(self, place: Place) -> None:
        self.stack.go(place)
        self.close()
