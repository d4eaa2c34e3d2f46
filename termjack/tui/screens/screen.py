"""What every screen has in common, and the stack that they lie in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from termjack.engine.rules import ThemeName
from termjack.game.base import BaseSession
from termjack.game.game import Game
from termjack.game.offers import ANSWER, ANY_KEY, Offer, for_key, named
from termjack.game.scene import Note, Scene
from termjack.game.updates import Signal, Update
from termjack.profile.settings import Deck
from termjack.tui.draw.style import Style, style_for
from termjack.tui.screens.keymap import is_digit
from termjack.tui.term.frame import Frame, Size

_DEPTHS = {"256": 256, "8": 8, "none": 0}
_LONGEST_ANSWER = 5


class Leave(Exception):
    """The player is leaving the game."""


class TerminalSupport(NamedTuple):
    """What the terminal can show, as far as it and the player's environment tell."""

    unicode: bool = True
    colours: int = 256
    may_colour: bool = True  # if not, even the menu cannot ask for colours


class Stack:
    """A screen for each of the game's sessions. The top one has the keys and the display."""

    def __init__(
        self,
        game: Game,
        support: TerminalSupport,
        size: Size,
        now: float,
        kind_of_screen: Callable[[Scene], type["Screen"]],
    ) -> None:
        self.game, self.profile, self.size, self.now = game, game.profile, size, now
        self._support, self._kind_of_screen = support, kind_of_screen
        self.screens: list[Screen] = []
        self.remark = ""  # on the last key, if it did nothing
        self.latched = False  # the last key does nothing more until it has been let go
        self.bell_is_due = False
        self.is_behind = False  # some screens are still to be caught up
        self.scrolling = False  # the last key was one of a burst of arrows
        game.clock = lambda: self.now

    @property
    def deck(self) -> Deck:
        return self.profile.settings.deck if self._support.unicode else "ascii"

    def style(self, theme: ThemeName) -> Style:
        settings = self.profile.settings
        colours = _DEPTHS.get(settings.colours, self._support.colours)
        colours = colours if self._support.may_colour else 0
        style = style_for(theme, self.deck, colours, settings.felt)
        return style._replace(four_colours=True) if settings.four_colours else style

    def catch_up(self, only_news: bool = False) -> None:
        """Give every session's news to its screen, until no more are opened or closed.

        With `only_news`, a screen with none keeps the scene and the offers that the player saw.
        """
        self.is_behind = only_news
        screens = {screen.session: screen for screen in self.screens}
        sessions = None
        while sessions != self.game.sessions:
            sessions = list(self.game.sessions)
            for session in sessions:
                news = self.game.take_news(session) if session in self.game.sessions else []
                if session not in self.game.sessions:  # its news may be that it is over
                    continue
                screen = screens.get(session)
                if not news and ((screen and only_news) or self._is_out_of_sight(session, screen)):
                    continue
                scene = session.scene()
                if not isinstance(screen, kind := self._kind_of_screen(scene)):
                    screen = screens[session] = kind(self, session)
                screen.show(news, scene)
        self.screens = [screens[session] for session in self.game.sessions if session in screens]
        for screen in self.screens[:-1]:
            screen.lie_under(self.game.sessions[-1])

    def _is_out_of_sight(self, session: BaseSession, screen: "Screen | None") -> bool:
        """One that is covered needs no scene, unless it has a clock to show or to keep."""
        is_covered = session is not self.game.sessions[-1]
        return is_covered and not (screen and screen.clock) and session.timeout() is None


class Screen(ABC):
    """Draws one kind of scene, and turns keys into its session's offers."""

    shows_remark = False  # has its own place for the stack's remark
    scrolls = True  # with the mouse's wheel
    scene: Scene
    offers: list[Offer]

    def __init__(self, stack: Stack, session: BaseSession) -> None:
        self.stack, self.session, self.profile = stack, session, stack.profile
        self._news_due: float | None = None
        self._answer = ""  # as far as it has been typed

    @property
    def style(self) -> Style:
        return self.stack.style(self.session.rules.theme)

    @property
    def deadline(self) -> float | None:
        """When `tick` is due, by the stack's clock."""
        return self._news_due

    @property
    def takes_digits(self) -> bool:
        return any(offer.word == ANSWER or is_digit(offer.key) for offer in self.offers)

    @property
    def busy(self) -> bool:
        """Whether there is an animation to skip."""
        return False

    @property
    def clock(self) -> str:
        """A running clock, which shows over any screen that covers this one."""
        return ""

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    def lie_under(self, top: BaseSession) -> None:
        """It is covered, and so may be given no scene."""
        return None

    def show(self, updates: Sequence[Update], scene: Scene) -> None:
        """Take in these updates, and the session as they have left it."""
        self.scene = scene
        self.offers = self.stack.game.offers_of(self.session)
        timeout = self.stack.game.timeout_of(self.session)
        self._news_due = None if timeout is None else self.stack.now + max(timeout, 0.001)
        for update in updates:
            if update is Signal.BELL:
                self.stack.bell_is_due = self.profile.settings.bell
            self._update(update)

    def _update(self, update: Update) -> None:
        if isinstance(update, Note):
            self.stack.remark = update.text

    def press(self, key: str) -> bool:
        """Whether the key means anything here. Raises Refusal to say why it cannot act."""
        if self._types_answer(key):
            return True
        own = for_key(self.offers, key)
        if offer := own or self.stack.game.letter_offer(key) or for_key(self.offers, ANY_KEY):
            self.take(offer)
        if offer and offer.passes_key_on:
            self.stack.catch_up()
            self.stack.screens[-1].press(key)
        return offer is not None

    def take(self, offer: Offer, text: str = "") -> None:
        self.session.post(*offer.take(text))  # which are shown with the news after every key
        self.stack.latched = self.stack.latched or offer.deals

    def _types_answer(self, key: str) -> bool:
        """Whether the key goes to a question that waits for a number."""
        if not (question := named(self.offers, ANSWER)):
            self._answer = ""
            return False
        if is_digit(key) or key in ("+", "-", ".", ","):
            self._answer = (self._answer + key)[:_LONGEST_ANSWER]
        elif key == "Backspace":
            self._answer = self._answer[:-1]
        elif key == "Enter":
            typed, self._answer = self._answer, ""
            self.take(question, typed)
        else:
            return False
        return True

    def _question(self) -> Note | None:
        question = named(self.offers, ANSWER)
        return question and Note(f"{question.label} {self._answer:_<3}", "marked")

    def type(self, char: str) -> bool:
        """Whether a character, in the case that it was typed in, is taken as text."""
        return False

    def only_skips(self, key: str) -> bool:
        """Whether this key must do no more than end the animation."""
        return False

    def tick(self) -> None:
        """The deadline has come. The news follows."""
        self._news_due = None

    def skip(self) -> None:
        """End any animation."""
        return None
