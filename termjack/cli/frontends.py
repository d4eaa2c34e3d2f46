"""Choosing a front end, and loading only that one: blessed alone takes most of the start-up."""

import os
from argparse import Namespace
from datetime import date
from typing import Protocol

from termjack.cli.charset import locale_is_utf8
from termjack.game.drills.exercises import Exercise
from termjack.game.sitting import Sitting
from termjack.game.solo.session import Solo
from termjack.game.updates import Update

_NO_SCREEN = "There is no terminal here, so this is line mode. For the full table, use ssh -t."
_DUMB = "TERM names no screen, so this is line mode. For the full table, set TERM or use ssh -t."


class FrontEnd(Protocol):
    """Each method runs until the player leaves, and raises Hangup if the link drops."""

    def play(self, solo: Solo, opening: list[Update]) -> None: ...

    def drill(self, exercise: Exercise) -> None: ...

    def daily(self, day: date | None) -> None: ...


def _why_no_screen() -> str:
    if not (os.isatty(0) and os.isatty(1)):
        return _NO_SCREEN
    return _DUMB if os.environ.get("TERM", "") in ("", "dumb", "unknown") else ""


def open_front_end(options: Namespace, sitting: Sitting) -> FrontEnd:
    unicode = False if options.ascii else locale_is_utf8()
    reason = _why_no_screen()
    if not options.plain and not reason:
        from termjack.tui.app import FullScreen

        return FullScreen(sitting, unicode, options.idle_timeout)
    from termjack.line.app import LineMode

    if not options.plain:
        print(reason)
    return LineMode(
        sitting, bool(unicode) and sitting.settings.deck != "ascii", options.idle_timeout
    )
