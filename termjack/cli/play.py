"""The commands that deal cards: play, drill and bot."""

from argparse import Namespace
from collections.abc import Callable

from termjack import signals
from termjack.bot import run as run_bot
from termjack.cli.charset import locale_is_utf8
from termjack.cli.frontends import FrontEnd, open_front_end
from termjack.cli.output import last_words, rebuilding, warn
from termjack.engine.money import BUY_IN
from termjack.engine.rules import Rules
from termjack.engine.table import Table
from termjack.errors import Hangup, Idle
from termjack.game.drills.exercises import KINDS, PACES, USUAL_PACE, Exercise
from termjack.game.shared.session import AS_TWO
from termjack.game.sitting import Sitting
from termjack.game.solo.session import Solo
from termjack.profile.recovery import fresh_seed
from termjack.store.paths import DEFAULT, profile
from termjack.store.tables.loading import load_table
from termjack.store.write_guard import Displaced, Taker
from termjack.text.layout import ASCII
from termjack.text.narration import farewell

_IDLE = "You were idle, so the game has ended. Your hand and bankroll are kept."


def _practice_table(options: Namespace) -> Table:
    seed = fresh_seed() if options.seed is None else str(options.seed)
    money = getattr(options, "money", None)
    deal = getattr(options, "deal", None) or ()
    return Table.fresh(load_table(options.table), BUY_IN if money is None else money, seed, deal)


def open_sitting(options: Namespace, taker: Taker) -> Sitting:
    chosen = profile(options.profile)
    practice = any(getattr(options, name, None) is not None for name in ("seed", "deal", "money"))
    if practice:
        sitting = Sitting.for_practice(_practice_table(options))
    else:
        with rebuilding() as progress:
            sitting = Sitting.open(chosen, taker, progress)
    if options.display:
        sitting.change(display=options.display)
    if speed := getattr(options, "speed", None):
        sitting.use_speed(speed)
    return sitting


def bot(options: Namespace) -> None:
    run_bot(_practice_table(options))


def play(options: Namespace) -> None:
    _play(options, None if options.table is None else load_table(options.table))


def join(options: Namespace) -> None:
    _play(options, rules=None, shared=True)


@signals.held()
def _play(options: Namespace, rules: Rules | None, shared: bool = False) -> None:
    solo = Solo(open_sitting(options, "login"))
    got_up = False
    try:
        open_front_end(options, solo.sitting).play(solo, solo.start(rules, shared))
        got_up = True
    except Idle:
        last_words(_IDLE)
    except Hangup:
        return
    except Displaced as displaced:
        if solo.is_at_shared and solo.sitting.profile_name == DEFAULT:
            displaced.args = (f"{displaced}. {AS_TWO}",)
        raise
    finally:
        solo.leave(get_up=got_up)
    _part(options, solo.sitting)
    last_words(farewell(solo.sitting, solo.left_a_shared_hand))


def drill(options: Namespace) -> None:
    exercise = Exercise(
        rules=load_table(options.table),
        kind=options.KIND or KINDS[0],
        pace=options.pace or PACES[USUAL_PACE],
        seed=options.seed,
    )
    attend(options, "drill", lambda front: front.drill(exercise))


@signals.held()
def attend(options: Namespace, taker: Taker, session: Callable[[FrontEnd], None]) -> None:
    """Run a session away from the player's own table, which stays as it was left."""
    sitting = open_sitting(options, taker)
    try:
        session(open_front_end(options, sitting))
    except Idle:
        last_words(_IDLE)
    except Hangup:
        return
    finally:
        sitting.leave(get_up=False)
    warn(sitting.notice)
    _part(options, sitting)


def _part(options: Namespace, sitting: Sitting) -> None:
    if line := sitting.parting_line:
        unicode = locale_is_utf8() and not options.ascii and sitting.settings.deck != "ascii"
        last_words(line if unicode else line.translate(ASCII))
