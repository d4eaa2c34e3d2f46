"""The commands that deal cards: play, drill and bot."""

import os
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext

from termjack.cli.attend import attend, practice_table, seed_of
from termjack.cli.output import last_words
from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.hosting import pairing
from termjack.modes.drills.exercises import KINDS, PACES, USUAL_PACE, Exercise
from termjack.modes.start import sit_down
from termjack.store.tables.loading import load_table
from termjack.text.narration import farewell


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
        run(practice_table(options))
        return
    from termjack.modes.match.bot import MatchBot

    if any(getattr(options, name) is not None for name in ("table", "deal", "money")):
        raise Refusal("a match has its own table, cards and chips; choose one with --stop")
    MatchBot(options.stop or 1, seed_of(options)).run()


def _shift_bot(options: Namespace) -> None:
    from termjack.modes.shift.bot import ShiftBot
    from termjack.modes.shift.unlocks import deck_named

    given = [getattr(options, name) is not None for name in ("table", "deal", "money", "stop")]
    if options.match or any(given):
        raise Refusal("a shift has its own table, cards and money; choose with --level and --deck")
    ShiftBot(
        seed_of(options), options.level or 1, deck_named((options.deck or "").lower()).name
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
