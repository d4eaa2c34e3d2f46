"""The full screen with no terminal and no real clock, for exact timing and quick tests."""

import re
from collections import Counter

from termjack.engine.cards import parse_cards
from termjack.engine.table import Table
from termjack.hosting import pairing
from termjack.modes.new_game import new_game
from termjack.modes.start import sit_down
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table
from termjack.text.layout import rank
from termjack.tui.screens.screen import TerminalSupport
from termjack.tui.screens.window import Window
from termjack.tui.term.decoder import Decoder
from termjack.tui.term.frame import Frame, Size
from tests.support.drivers import Hands, until

FULL_SUPPORT = TerminalSupport()


def practice(cards="", table="vegas", money=1000, size=(80, 24), support=FULL_SUPPORT, **settings):
    """A player at a practice table, with these cards on top of the shoe."""
    fresh = Table.fresh(load_table(table), round(money * 100), "tests", parse_cards(cards))
    opened = OpenProfile.for_practice(fresh)
    opened.change(**{"speed": "instant"} | settings)
    return Player(opened, size, support)


def ranks_in(view):
    cards = [*view.dealer, *(card for hand in view.hands for card in hand.cards)]
    return Counter(rank(card) for card in cards if card != "?")


def ranks_shown(game):
    """Those written on cards, whether in a corner, above a suit or alone in a line of text."""
    style, rows, found = game.stack.screens[0].style, game.frame().rows, Counter()
    lines = ["".join(char for char, _ in row) for row in rows]
    for y, line in enumerate(lines[:-1]):
        for match in re.finditer(r"(?<![$F])(10|[2-9AJQK])(?![a-z])", line):
            x = match.start()
            in_text = rows[y][x][1] in (style.black_card, style.red_card)
            if in_text or {line[match.end() :][:1], lines[y + 1][x]} & set("♠♥♦♣"):
                found[match[0]] += 1
    return found


class Player(Hands):
    def __init__(self, opened, size=(80, 24), support=FULL_SUPPORT, join=False):
        self.profile, self.game = opened, new_game(opened)
        pairing.offer_in(self.game)
        sit_down(self.game, join=join)
        self.window, self._decoder = Window(self.game, support, Size(*size), 0.0), Decoder("xterm")
        self.stack = self.window.stack

    def frame(self):
        self.window.draw(frame := Frame(*self.stack.size))
        self.window.shown = frame
        return frame

    @property
    def lines(self):
        return ["".join(cell[0] for cell in row) for row in self.frame().rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def wait(self, seconds):
        """Let the game's clock run on."""
        end = self.stack.now + seconds
        while (due := self.window.deadline) is not None and due <= end:
            self.window.advance(due)
        self.window.advance(end)
        return self

    def press(self, keys):
        self._decoder.mouse = self.profile.settings.mouse
        for key in self._decoder.feed(keys.encode(), self.stack.now):
            self.window.press(key)
        return self

    def tap(self, keys, apart):
        """Press each of these keys, this many seconds apart."""
        for key in keys:
            self.press(key).wait(apart)
        return self

    def hold(self, key, seconds, delay=0.66):
        """As a keyboard repeats it."""
        return self.tap([key], delay).tap([key] * round(seconds * 30), 1 / 30)

    @property
    def view(self):
        return self.game.table.view()

    def wait_until(self, condition):
        """For the coach's thread. The game's clock stands still."""
        until(lambda: self.wait(0) and condition(), lambda: self.text)
        return self


def arriving(name="default", size=(80, 24)):
    """One who has been here before, at their table."""
    opened = OpenProfile.open(profile(name))
    opened.player.presence, opened.player.on_screen = "seated", ""
    opened.change(speed="instant")
    return Player(opened, size)


def sit(size=(80, 24)):
    opened = OpenProfile.open(profile())
    opened.change(speed="instant")
    return Player(opened, size)
