"""Choosing a front end, and loading only that one: blessed alone takes most of the start-up."""

import os
from argparse import Namespace
from datetime import date
from typing import Protocol

from termjack.cli.charset import locale_is_utf8
from termjack.game.old_game import Game
from termjack.modes.drills.exercises import Exercise

_NO_SCREEN = "There is no terminal here, so this is line mode. For the full table, use ssh -t."
_DUMB = "TERM names no screen, so this is line mode. For the full table, set TERM or use ssh -t."


class FrontEnd(Protocol):
    """Each method runs until the player leaves, and raises Hangup if the link drops."""

    def play(self) -> None: ...

    def drill(self, exercise: Exercise) -> None: ...

    def daily(self, day: date | None, twist: bool) -> None: ...

    def match(self, stop: int | None) -> None: ...


def _why_no_screen() -> str:
    if not (os.isatty(0) and os.isatty(1)):
        return _NO_SCREEN
    return _DUMB if os.environ.get("TERM", "") in ("", "dumb", "unknown") else ""


def open_front_end(options: Namespace, game: Game) -> FrontEnd:
    unicode = False if options.ascii else locale_is_utf8()
    reason = _why_no_screen()
    if not options.plain and not reason:
        from termjack.tui.app import FullScreen

        return FullScreen(game, unicode, options.idle_timeout)
    from termjack.line.app import LineMode

    if not options.plain:
        print(reason)
    unicode = bool(unicode) and game.profile.settings.deck != "ascii"
    return LineMode(game, unicode, options.idle_timeout)
