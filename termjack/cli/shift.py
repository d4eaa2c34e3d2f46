"""The shift command."""

import json
from argparse import Namespace
from datetime import date

from termjack.cli.attend import attend
from termjack.cli.output import warn
from termjack.cli.rows import shift_row
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.modes.shift.lobby import Lobby
from termjack.modes.shift.opening import open_shift
from termjack.modes.shift.unlocks import check_open, deck_named
from termjack.profile import dates, recovery
from termjack.profile.boards import board_on
from termjack.profile.shifts import ShiftRecord
from termjack.profile.tries import SHIFT
from termjack.store.paths import profile


def shift(options: Namespace) -> None:
    practice, deck = options.seed is not None, (options.deck or "").lower()
    day = options.date or (dates.today() if options.tonight else None)
    if day and (practice or options.level or deck or (options.tonight and options.date)):
        option = "--tonight" if options.tonight else "--date"
        raise Refusal(f"{option} has its own cards, level and deck; leave out the other options")
    if day and day > dates.today():
        raise Refusal(f"the shift of {day} is still to come; today is {dates.today()}")
    deck_named(deck)
    if options.json:
        from termjack.cli.career import read_save

        record = ShiftRecord() if practice else read_save(options).player.shifts
        print(json.dumps(_as_json(record, practice, day or dates.today())))
        return
    if not practice and (options.level or deck):  # refused before any game is displaced
        check_open(recovery.read(profile(options.profile)).save.player.shifts, options.level, deck)

    def begin(game: Game) -> None:
        game.open(Lobby(game))
        game.go("shift", str(day) if day else f"{options.level or ''} {deck}")

    attend(options, "login", begin)


def _as_json(record: ShiftRecord, practice: bool, day: date) -> dict[str, object]:
    from termjack.modes.shift.bot import shift_json

    found = open_shift(record)
    if record.open and not found:
        warn("The shift that was open is damaged, and does not count.")
    board = [] if practice else board_on(SHIFT, day)
    return {
        "shift": shift_json(found[1]) if found and not found[1].has_ended else None,
        "played": record.played,
        "won": record.won,
        "level_open": record.level_open,
        "board": list(map(shift_row, board)),
    }
