"""The commands that deal cards: play, drill and bot."""

import os
from argparse import Namespace

from termjack.cli.output import warn
from termjack.engine.money import BUY_IN
from termjack.engine.rules import Rules
from termjack.engine.table import Table
from termjack.game.choices import DRILLS, PACE, PACES, Lesson
from termjack.game.game import Game
from termjack.profile.keeper import fresh_seed
from termjack.store.paths import profile
from termjack.store.tables import load_table
from termjack.words.narration import farewell
from termjack.words.text import has_unicode
from termjack.words.typed import Idle

_NO_SCREEN = "There is no terminal here, so this is line mode. For the full table, use ssh -t."
_DUMB = "TERM names no screen, so this is line mode. For the full table, set TERM or use ssh -t."


def _practice_table(options: Namespace) -> Table:
    seed = fresh_seed() if options.seed is None else str(options.seed)
    money = getattr(options, "money", None)
    deal = getattr(options, "deal", None) or ()
    return Table.fresh(load_table(options.table), BUY_IN if money is None else money, seed, deal)


def bot(options: Namespace) -> None:
    from termjack.bot import run

    run(_practice_table(options))


def _open(options: Namespace) -> Game:
    chosen = profile(options.profile)
    practice = any(getattr(options, name, None) is not None for name in ("seed", "deal", "money"))
    game = Game.for_practice(_practice_table(options)) if practice else Game.open(chosen)
    game.settings.display = options.display or game.settings.display
    return game


def play(options: Namespace) -> None:
    rules = None if options.table is None else load_table(options.table)
    game = _open(options)
    game.start(rules)
    game.speed = options.speed or game.speed
    if _attend(game, options, None):
        print(farewell(game))


def drill(options: Namespace) -> None:
    rules = load_table(options.table)
    game = _open(options)
    _attend(game, options, rules)
    warn(" ".join(game.notices))


def _attend(game: Game, options: Namespace, drilled: Rules | None) -> bool:
    """Run a front end, on the table or a drill. Returns whether anyone is still there."""
    unicode, idle = has_unicode() and not options.ascii, options.idle_timeout
    hint = "" if os.isatty(0) and os.isatty(1) else _NO_SCREEN
    hint = hint or (_DUMB if os.environ.get("TERM", "") in ("", "dumb", "unknown") else "")
    lesson = None
    if drilled:
        lesson = Lesson(
            drilled, options.KIND or DRILLS[0], options.pace or PACES[PACE], options.seed
        )
    got_up = False
    try:
        if options.plain or hint:
            from termjack.line.table import run as run_lines

            if not options.plain:
                print(hint)
            run_lines(game, lesson, unicode, idle)
            got_up = True
        else:
            from termjack.tui.app import run

            got_up = run(game, lesson, unicode, idle)
    except Idle:
        print("You were idle, so the game has ended. Your hand and bankroll are kept.")
        return True
    finally:
        game.leave(get_up=got_up and not drilled)
    return got_up
