"""The rankings as tables: those of a date, net winnings, the tour and friends' matches."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

from termjack.modes.daily.boards import DailyBoards
from termjack.modes.records.reports import FIGURES
from termjack.modes.shift.boards import NightBoard, WeekBoard
from termjack.profile import dates
from termjack.profile.friends import FriendsScore, friends_scores
from termjack.profile.scores import Score, TourScore, scores, tour_scores
from termjack.profile.tour import STOPS
from termjack.profile.tries import DAILY, TWIST
from termjack.profile.week import last_weeks_winners
from termjack.store.history import Progress
from termjack.store.paths import shown_name
from termjack.text.layout import fold, grid
from termjack.text.names import Names


class Rankings:
    """Each is read when it is first wanted. A practice game reads no profile, and so has none."""

    def __init__(self, practice: bool = False, progress: Progress | None = None) -> None:
        self._practice, self._progress, self._today = practice, progress, dates.today()

    @cached_property
    def daily(self) -> DailyBoards:
        return DailyBoards("daily") if self._practice else DailyBoards.of(DAILY, self._today)

    @cached_property
    def twist(self) -> DailyBoards:
        return DailyBoards("twist") if self._practice else DailyBoards.of(TWIST, self._today)

    @cached_property
    def winnings(self) -> list[Score]:
        return [] if self._practice else scores(self._progress)

    @cached_property
    def tour(self) -> list[TourScore]:
        return tour_scores(self.winnings)

    def shift(self, day: date) -> NightBoard:
        return NightBoard(day) if self._practice else NightBoard.of(day)

    def week(self, day: date) -> WeekBoard:
        return WeekBoard(day) if self._practice else WeekBoard.of(day)

    @cached_property
    def friends(self) -> list[FriendsScore]:
        return [] if self._practice else friends_scores()

    @cached_property
    def winners(self) -> list[str]:
        """Of last week."""
        return [] if self._practice else [row.profile for row in last_weeks_winners(self._today)]


def all_boards(rankings: Rankings, names: Names, width: int) -> list[str]:
    """After the first two, only those that have anyone on them."""
    lines = [*rankings.daily.lines(names, width), ""]
    lines += scoreboard(rankings.winnings, names, width)
    for board in (rankings.shift(dates.today()), rankings.week(dates.today())):
        lines += ["", *board.lines(names, width)] if board.rows else []
    if rankings.twist.month:
        lines += ["", *rankings.twist.lines(names, width)]
    if rankings.tour:
        lines += ["", *tour_board(rankings.tour, names, width)]
    if rankings.friends:
        lines += ["", *friends_board(rankings.friends, names, width)]
    return lines + names.legend(lines)


def scoreboard(scores: Sequence[Score], names: Names, width: int) -> list[str]:
    if not scores:
        return ["There are no scores to show."]
    rows, notes = [["Player", "Net", "Peak", "Rounds", "Rebuys"]], []
    for name, tally, adjusted, *_, place in scores:
        if tally:
            figures = [FIGURES[key](tally) for key in ("Net", "Peak bankroll", "Rounds", "Rebuys")]
            rows.append([names.entrant(place, name, "*" if adjusted else ""), *figures])
        else:
            notes += fold(f"{shown_name(name)}: the save cannot be read.", width)
    if any(score.adjusted for score in scores):
        notes += fold("* Money was added by hand.", width)
    return grid(rows, width) + notes


def tour_board(scores: Sequence[TourScore], names: Names, width: int) -> list[str]:
    if not scores:
        return fold("Nobody has played on the tour yet.", width)
    rows = [
        [
            names.entrant(place, name),
            f"{tour.trophies} of {STOPS}",
            str(tour.unaided_trophies),
            str(tour.best_streak),
            f"{tour.played:,}",
        ]
        for name, tour, place in scores
    ]
    lines = grid([["The tour", "Stops", "No hints", "Streak", "Matches"], *rows], width)
    return [*lines, *fold(f"A streak is wins in a row at stop {STOPS}.", width)]


def friends_board(scores: Sequence[FriendsScore], names: Names, width: int) -> list[str]:
    """The wins, and how each of the others has done against the player."""
    if not scores:
        return fold("Nobody has played a match at the shared table yet.", width)
    rows = []
    for name, record, place in scores:
        rivalry = next(
            (r for who, r in record.against.items() if who.lower() == names.you.lower()), None
        )
        between = f"{rivalry.behind}-{rivalry.ahead}" if rivalry else ""
        rows.append([names.entrant(place, name), f"{record.won:,}", f"{record.played:,}", between])
    lines = grid([["With friends", "Won", "Played", "You-them"], *rows], width)
    return [*lines, *fold("You-them counts who finished ahead.", width)]
