"""A date's ranking, as a table."""

from collections.abc import Sequence

from termjack.profile.boards import Row
from termjack.profile.shifts import Ending, clock
from termjack.profile.tries import ShiftTry
from termjack.text.layout import fold, grid
from termjack.text.names import Names


def board_lines(board: Sequence[Row[ShiftTry]], names: Names, width: int) -> list[str]:
    if not board:
        return fold("Nobody has finished tonight's shift yet.", width)
    rows = [[names.entrant(place, name), *_figures(each.ending)] for name, place, each in board]
    return grid([["Tonight", "In bed", "Quotas", "Fell to"], *rows], width)


def _figures(ending: Ending) -> list[str]:
    if not ending.ended_by:
        return [clock(ending.minute), str(ending.hours), ""]
    return ["", f"{ending.hours + min(ending.reached, 0.99):.2f}", ending.ended_by]
