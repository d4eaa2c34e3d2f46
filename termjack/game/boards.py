"""The rankings, as a game shows them. A practice game reads no profile."""

from termjack.game.daily import dates
from termjack.profile.daily_scores import Boards, boards
from termjack.profile.friends import FriendsScore, friends_scores
from termjack.profile.open_profile import OpenProfile
from termjack.profile.scores import Score, TourScore, scores, tour_scores


def scores_for(profile: OpenProfile) -> list[Score]:
    return [] if profile.practice else scores()


def boards_for(profile: OpenProfile, twist: bool = False) -> Boards:
    return Boards([], []) if profile.practice else boards(dates.today(), twist=twist)


def tour_scores_for(profile: OpenProfile) -> list[TourScore]:
    return [] if profile.practice else tour_scores()


def friends_scores_for(profile: OpenProfile) -> list[FriendsScore]:
    return [] if profile.practice else friends_scores()
