"""The scores command."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from termjack.cli.output import rebuilding, report, warn, width
from termjack.cli.rows import daily_row, shift_row
from termjack.errors import Refusal
from termjack.modes.daily.boards import day_lines
from termjack.modes.records.boards import Rankings, all_boards, friends_board
from termjack.modes.shift.boards import WeekBoard
from termjack.profile import dates
from termjack.profile.boards import board_on
from termjack.profile.tries import DAILY, TWIST
from termjack.profile.week import A_WEEK, week_boards, winners_of
from termjack.store.paths import profile
from termjack.text.names import Names


def scores(options: Namespace) -> None:
    if options.date and options.board in (None, "friends"):
        raise Refusal(
            "--date needs a board that has dates; add --board shift, daily, twist or week"
        )
    (_one_board if options.board else _every_board)(options)


def _one_board(options: Namespace) -> None:
    """Its text marks nobody as the reader, so that it can be posted for all."""
    rankings, day = Rankings(), options.date or dates.today()
    lines: Callable[[Names, int], list[str]]
    if options.board == "shift":
        night = rankings.shift(day)
        data, lines = list(map(shift_row, night.rows)), night.lines
    elif options.board == "week":
        week, last_week = week_boards(day, dates.today() - A_WEEK)
        rankings.winners = [row.profile for row in winners_of(last_week)]
        data, lines = [dict(row._asdict()) for row in week], WeekBoard(day, week).lines
    elif options.board == "friends":
        lines = partial(friends_board, rankings.friends)
        data = [
            {"profile": name, "place": place, "won": record.won, "played": record.played}
            for name, record, place in rankings.friends
        ]
    else:
        rows = board_on(TWIST if options.board == "twist" else DAILY, day)
        data, lines = list(map(daily_row, rows)), partial(day_lines, f"{options.board} {day}", rows)
    if options.json:
        report(options, data, [])
        return
    names = Names(
        profile(options.profile).name * (options.board == "friends"), rankings.winners, None
    )
    told = lines(names, width()) or [f"Nobody has finished the {options.board} of {day}."]
    report(options, data, told + names.legend(told))


def _every_board(options: Namespace) -> None:
    with rebuilding() as progress:
        rankings = Rankings(progress=progress)
        board = rankings.winnings
    data = []
    for name, tally, adjusted, *_, place in board:
        wanted = ("net_cents", "peak_bankroll_cents", "rounds", "rebuys")
        if tally:
            figures = {key: getattr(tally, key) for key in wanted}
            data.append({"profile": name, **figures, "adjusted": adjusted, "place": place})
        elif options.json:
            warn(f"the save of {name} cannot be read, and is left out")
    you = profile(options.profile).name if len(board) > 1 else ""
    report(
        options,
        data,
        [] if options.json else all_boards(rankings, Names(you, rankings.winners), width()),
    )
