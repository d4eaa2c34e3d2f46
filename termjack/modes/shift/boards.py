"""A date's ranking and a week's, as tables, and the keys that replay a night on one."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from termjack.game.browsing import list_key, step_offer
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.profile import dates
from termjack.profile.boards import Standing, board_on
from termjack.profile.shifts import HOUR, HOURS, Ending, clock
from termjack.profile.tries import SHIFT, ShiftTry
from termjack.profile.week import (
    A_QUOTA,
    BEST_NIGHTS,
    MINUTES_A_POINT,
    WeekRow,
    monday_of,
    week_board,
)
from termjack.text.layout import fold, grid
from termjack.text.names import TOP, Names


class NightBoard(NamedTuple):
    day: date
    rows: Sequence[Standing[ShiftTry]] = ()
    has_keys: bool = False  # and so shows the pipelines too: the reader may see these nights

    @classmethod
    def of(cls, day: date) -> "NightBoard":
        return cls(day, board_on(SHIFT, day))

    def lines(self, names: Names, width: int) -> list[str]:
        is_tonight = self.day == dates.today()
        if not self.rows:
            tonight = "Nobody has finished tonight's shift yet."
            return fold(
                tonight if is_tonight else f"Nobody has finished the shift of {self.day}.", width
            )
        rows = names.leading(self.rows)
        endings = [row.played.ending for row in rows]
        heading = "Tonight" if is_tonight else str(self.day)
        columns = [
            [heading, *(names.entrant(row.place, row.profile) for row in rows)],
            ["In bed", *("" if each.ended_by else clock(each.minute) for each in endings)],
            ["Quotas", *map(_quotas, endings)],
        ]
        keys = [["Key", *(list_key(at) for at in range(len(rows)))]] if self.has_keys else []
        daemons = ["Fell to", *(each.ended_by or "" for each in endings)]
        filters = ["Pipeline", *(" ".join(each.filters) for each in endings)]
        for more in [daemons, filters] if self.has_keys else [daemons]:
            if sum(max(map(len, column)) + 1 for column in (*columns, more, *keys)) <= width:
                columns.append(more)
        return grid(list(zip(*columns, *keys, strict=True)), width)

    def offers(self, game: Game) -> list[Offer]:
        """A digit for each row. One who may not see them is told why."""

        def replay(name: str, _: str) -> None:
            game.go("replay", f"{name} {self.day}")

        keys = [
            Offer("", list_key(at), "", partial(replay, row.profile), rank=Rank.HIDDEN)
            for at, row in enumerate(self.rows[:TOP])
        ]
        span = f"1-{min(len(keys), 9)}" if keys[1:] else "1"
        label = step_offer([], lambda: None)._replace(key=span, label="Replay", rank=Rank.MINOR)
        return [*keys, label] if keys and self.has_keys else keys


def _quotas(ending: Ending) -> str:
    return (
        f"{ending.hours + min(ending.reached, 0.99):.2f}" if ending.ended_by else str(ending.hours)
    )


class WeekBoard(NamedTuple):
    day: date
    rows: Sequence[WeekRow] = ()

    @classmethod
    def of(cls, day: date) -> "WeekBoard":
        return cls(day, week_board(day))

    def lines(self, names: Names, width: int) -> list[str]:
        monday = monday_of(self.day)
        week = "This week" if monday == monday_of(dates.today()) else f"Week of {monday}"
        rows = [
            [names.entrant(row.place, row.profile), str(row.points), str(row.nights)]
            for row in names.leading(self.rows)
        ]
        nobody = fold(f"{week}: nobody has finished a ranked shift.", width)
        how = (
            f"Your best {BEST_NIGHTS} nights from Monday count: {A_QUOTA} points a quota, "
            f"and 1 for each {MINUTES_A_POINT} minutes in bed before {clock(HOURS * HOUR)}."
        )
        table = grid([[week, "Points", "Nights"], *rows], width) if rows else nobody
        return [*table, *fold(how, width)]
