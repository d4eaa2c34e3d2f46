"""Opening a profile, and running a front end on it until the player leaves."""

from argparse import Namespace
from collections.abc import Callable

from termjack import signals
from termjack.cli.frontends import is_full_screen, run_front_end
from termjack.cli.output import last_words, locale_is_utf8, rebuilding, warn
from termjack.engine.money import BUY_IN
from termjack.engine.rules import SHARED
from termjack.engine.table import Table
from termjack.errors import Displaced, Hangup, Idle, Refusal
from termjack.game.game import Game
from termjack.modes.new_game import new_game
from termjack.profile import guest_list
from termjack.profile.open_profile import OpenProfile
from termjack.profile.recovery import fresh_seed
from termjack.store.paths import AS_TWO, DEFAULT, profile
from termjack.store.tables.loading import load_table
from termjack.store.write_guard import Taker
from termjack.text.layout import ASCII

_IDLE = "You were idle, so the game has ended. Your hand and bankroll are kept."


def seed_of(options: Namespace) -> str:
    return fresh_seed() if options.seed is None else str(options.seed)


def practice_table(options: Namespace) -> Table:
    rules, seed = load_table(getattr(options, "table", None)), seed_of(options)
    money = getattr(options, "money", None)
    deal = getattr(options, "deal", None) or ()
    return Table.fresh(rules, BUY_IN if money is None else money, seed, deal)


def _refuse_a_guests(name: str) -> None:
    if guest := guest_list.look().named(name):
        raise Refusal(
            f"the profile {guest.profile} belongs to a guest's key; use another --profile, or "
            f"have the host free the name with termjack guests --remove {guest.profile}"
        )


def _open_profile(options: Namespace, taker: Taker) -> OpenProfile:
    files = profile(options.profile)
    if any(getattr(options, name, None) is not None for name in ("seed", "deal", "money")):
        opened = OpenProfile.for_practice(practice_table(options))
    else:
        if files.name != DEFAULT and not getattr(options, "key", None):
            _refuse_a_guests(files.name)
        with rebuilding() as progress:
            opened = OpenProfile.open(files, taker, progress)
    if options.display:
        opened.change(display=options.display)
    if speed := getattr(options, "speed", None):
        opened.use_speed(speed)
    return opened


@signals.held()
def attend(
    options: Namespace, taker: Taker, begin: Callable[[Game], None], gets_up: bool = False
) -> Game | None:
    """Open a game, `begin` a session in it, and run a front end. Returns None after a hang-up.

    Without `gets_up`, the player's own table stays as it was left.
    """
    game, finished = new_game(_open_profile(options, taker)), False
    if is_full_screen(options):
        game.worker.hold_pages()
    try:
        begin(game)
        run_front_end(options, game)
        finished = True
    except Idle:
        last_words(_IDLE)
    except Hangup:
        return None
    except Displaced as displaced:
        if game.table.rules.name == SHARED and game.profile.name == DEFAULT:
            displaced.args = (f"{displaced}. {AS_TWO}",)
        raise
    finally:
        game.end(got_up=gets_up and finished, has_quit=finished)
    if not gets_up:  # a table would have shown it
        warn(game.profile.notice)
        if not (game.profile.saving or game.profile.practice):
            warn("The game could not save, so what was played after that is not kept.")
    for line in game.last_words.values():
        unicode = locale_is_utf8() and not options.ascii and game.profile.settings.deck != "ascii"
        last_words(line if unicode else line.translate(ASCII))
    return game
