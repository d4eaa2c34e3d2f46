"""The rankings as tables: the daily, the twist, net winnings, the tour and friends' matches."""

from collections.abc import Sequence
from functools import cached_property

from termjack.modes.daily.boards import daily_boards, entrant
from termjack.modes.records.reports import FIGURES
from termjack.modes.shift.boards import Standing, board_lines, tonights_board
from termjack.profile import dates
from termjack.profile.daily_boards import Boards, boards
from termjack.profile.friends import FriendsScore, friends_scores
from termjack.profile.scores import Score, TourScore, scores, tour_scores
from termjack.profile.tour import STOPS
from termjack.store.history import Progress
from termjack.store.paths import shown_name
from termjack.text.layout import fold, grid


class Rankings:
    """Each is read when it is first wanted. A practice game reads no profile, and so has none."""

    def __init__(self, practice: bool = False, progress: Progress | None = None) -> None:
        self._practice, self._progress = practice, progress

    @cached_property
    def daily(self) -> Boards:
        return Boards([], []) if self._practice else boards(dates.today())

    @cached_property
    def twist(self) -> Boards:
        return Boards([], []) if self._practice else boards(dates.today(), twist=True)

    @cached_property
    def winnings(self) -> list[Score]:
        return [] if self._practice else scores(self._progress)

    @cached_property
    def tour(self) -> list[TourScore]:
        return tour_scores(self.winnings)

    @cached_property
    def shift(self) -> list[Standing]:
        return tonights_board(self.winnings, dates.today().isoformat())

    @cached_property
    def friends(self) -> list[FriendsScore]:
        return [] if self._practice else friends_scores()


def all_boards(rankings: Rankings, width: int, you: str) -> list[str]:
    """After the first two, only those that have anyone on them."""
    lines = [*daily_boards(rankings.daily, width, you), ""]
    lines += scoreboard(rankings.winnings, width, you)
    if rankings.shift:
        lines += ["", *board_lines(rankings.shift, width, you)]
    if rankings.twist.month:
        lines += ["", *daily_boards(rankings.twist, width, you, "twist")]
    if rankings.tour:
        lines += ["", *tour_board(rankings.tour, width, you)]
    if rankings.friends:
        lines += ["", *friends_board(rankings.friends, width, you)]
    return lines


def scoreboard(scores: Sequence[Score], width: int, you: str) -> list[str]:
    if not scores:
        return ["There are no scores to show."]
    rows, notes = [["Player", "Net", "Peak", "Rounds", "Rebuys"]], []
    for name, tally, adjusted, *_, place in scores:
        if tally:
            figures = [FIGURES[key](tally) for key in ("Net", "Peak bankroll", "Rounds", "Rebuys")]
            rows.append([entrant(place, name, you, "*" if adjusted else ""), *figures])
        else:
            notes += fold(f"{shown_name(name)}: the save cannot be read.", width)
    if any(score.adjusted for score in scores):
        notes += fold("* Money was added by hand.", width)
    return grid(rows, width) + notes


def tour_board(scores: Sequence[TourScore], width: int, you: str) -> list[str]:
    if not scores:
        return fold("Nobody has played on the tour yet.", width)
    rows = [
        [
            entrant(place, name, you),
            f"{tour.trophies} of {STOPS}",
            str(tour.unaided_trophies),
            str(tour.best_streak),
            f"{tour.played:,}",
        ]
        for name, tour, place in scores
    ]
    lines = grid([["The tour", "Stops", "No hints", "Streak", "Matches"], *rows], width)
    return [*lines, *fold(f"A streak is wins in a row at stop {STOPS}.", width)]


def friends_board(scores: Sequence[FriendsScore], width: int, you: str) -> list[str]:
    """The wins, and how each of the others has done against the player."""
    if not scores:
        return fold("Nobody has played a match at the shared table yet.", width)
    rows = []
    for name, record, place in scores:
        rivalry = next((r for who, r in record.against.items() if who.lower() == you.lower()), None)
        between = f"{rivalry.behind}-{rivalry.ahead}" if rivalry else ""
        rows.append([entrant(place, name, you), f"{record.won:,}", f"{record.played:,}", between])
    lines = grid([["With friends", "Won", "Played", "You-them"], *rows], width)
    return [*lines, *fold("You-them counts who finished ahead.", width)]
