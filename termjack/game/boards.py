"""The rankings of a home's profiles."""

from functools import cached_property

from termjack.modes.daily import dates
from termjack.profile.daily_scores import Boards, boards
from termjack.profile.friends import FriendsScore, friends_scores
from termjack.profile.ranking import entrants, ranked
from termjack.profile.scores import Score, TourScore, scores, tour_scores
from termjack.store.history import Progress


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
        return [] if self._practice else tour_scores()

    @cached_property
    def friends(self) -> list[FriendsScore]:
        if self._practice:
            return []
        names = {profile.name for profile in entrants()}
        shown = (score for score in friends_scores() if score.name in names)
        return [score._replace(place=place) for place, score in ranked(shown, lambda s: (s.place,))]
