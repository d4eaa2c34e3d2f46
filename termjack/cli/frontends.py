"""Choosing a front end, and loading only that one: blessed alone takes most of the start-up."""

import os
from argparse import Namespace

from termjack.cli.output import locale_is_utf8
from termjack.game.game import Game

_NO_SCREEN = "There is no terminal here, so this is line mode. For the full table, use ssh -t."
_DUMB = "TERM names no screen, so this is line mode. For the full table, set TERM or use ssh -t."


def _why_no_screen() -> str:
    if not (os.isatty(0) and os.isatty(1)):
        return _NO_SCREEN
    return _DUMB if os.environ.get("TERM", "") in ("", "dumb", "unknown") else ""


def is_full_screen(options: Namespace) -> bool:
    return not (options.plain or _why_no_screen())


def run_front_end(options: Namespace, game: Game) -> None:
    """Until the player leaves. Raises Hangup if the link drops."""
    unicode = False if options.ascii else locale_is_utf8()
    if is_full_screen(options):
        from termjack.tui import app

        app.run(game, unicode, options.idle_timeout)
        return
    from termjack.line import loop

    if not options.plain:
        print(_why_no_screen())
    loop.run(game, bool(unicode) and game.profile.settings.deck != "ascii", options.idle_timeout)
