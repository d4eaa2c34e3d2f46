"""The commands that deal cards: play, drill and bot."""

import os
from argparse import Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from termjack import signals
from termjack.cli.frontends import run_front_end
from termjack.cli.output import last_words, locale_is_utf8, rebuilding, warn
from termjack.engine.money import BUY_IN
from termjack.engine.rules import SHARED, Rules
from termjack.engine.table import Table
from termjack.errors import Displaced, Hangup, Idle, Refusal
from termjack.game.game import Game
from termjack.hosting import pairing
from termjack.modes.drills.exercises import KINDS, PACES, USUAL_PACE, Exercise
from termjack.modes.start import new_game, sit_down
from termjack.profile import guest_list
from termjack.profile.open_profile import OpenProfile
from termjack.profile.recovery import fresh_seed
from termjack.store.paths import AS_TWO, DEFAULT, profile
from termjack.store.tables.loading import load_table
from termjack.store.write_guard import Taker
from termjack.text.layout import ASCII
from termjack.text.narration import farewell

_IDLE = "You were idle, so the game has ended. Your hand and bankroll are kept."


def _seed(options: Namespace) -> str:
    return fresh_seed() if options.seed is None else str(options.seed)


def _practice_table(options: Namespace) -> Table:
    rules, seed = load_table(getattr(options, "table", None)), _seed(options)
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
        opened = OpenProfile.for_practice(_practice_table(options))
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


def bot(options: Namespace) -> None:
    if options.shift:
        _shift_bot(options)
        return
    if options.level or options.deck:
        raise Refusal("--level and --deck are for a night shift; add --shift")
    if not options.match:
        from termjack.bot import run

        if options.stop:
            raise Refusal("--stop chooses the rivals for a match; add --match")
        run(_practice_table(options))
        return
    from termjack.modes.match.bot import MatchBot

    if any(getattr(options, name) is not None for name in ("table", "deal", "money")):
        raise Refusal("a match has its own table, cards and chips; choose one with --stop")
    MatchBot(options.stop or 1, _seed(options)).run()


def _shift_bot(options: Namespace) -> None:
    from termjack.modes.shift.bot import ShiftBot
    from termjack.modes.shift.unlocks import deck_named

    given = [getattr(options, name) is not None for name in ("table", "deal", "money", "stop")]
    if options.match or any(given):
        raise Refusal("a shift has its own table, cards and money; choose with --level and --deck")
    ShiftBot(
        _seed(options), options.level or 1, deck_named((options.deck or "").lower()).name
    ).run()


def play(options: Namespace) -> None:
    _play(options, None if options.table is None else load_table(options.table))


def join(options: Namespace) -> None:
    _play(options, rules=None, shared=True)


def _play(options: Namespace, rules: Rules | None, shared: bool = False) -> None:
    def at_the_table(game: Game) -> None:
        if options.key:
            game.profile.hold_by(options.key)
        pairing.offer_in(game)
        line = os.environ.get(pairing.OWN_LINE)
        if options.key and line and os.environ.get(pairing.CAME_AS) != game.profile.name:
            own = f"From now on, connect with: {line.replace('{}', game.profile.name)}"
            game.profile.notice = f"{game.profile.notice} {own}".strip()
            game.last_words["own line"] = own
        sit_down(game, rules, shared, on_a_terminal=os.isatty(0))

    with _profile_name(options) as options.profile:
        game = attend(options, "login", at_the_table, gets_up=True)
    if game:
        last_words(farewell(game.profile, game.table.view().phase != "bet"))


def _profile_name(options: Namespace) -> AbstractContextManager[str]:
    if not options.key:
        return nullcontext(options.profile)
    from termjack.cli.guest_login import admitted

    return admitted(options)


def drill(options: Namespace) -> None:
    from termjack.modes.drills.menu import open_drill

    exercise = Exercise(
        rules=load_table(options.table),
        kind=options.KIND or KINDS[0],
        pace=options.pace or PACES[USUAL_PACE],
        seed=options.seed,
    )
    attend(options, "drill", lambda game: open_drill(game, exercise))


@signals.held()
def attend(
    options: Namespace, taker: Taker, begin: Callable[[Game], None], gets_up: bool = False
) -> Game | None:
    """Open a game, `begin` a session in it, and run a front end. Returns None after a hang-up.

    Without `gets_up`, the player's own table stays as it was left.
    """
    game, finished = new_game(_open_profile(options, taker)), False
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
