"""The ranking of the profiles in one home by their winnings."""

from collections.abc import Iterable
from typing import NamedTuple

from termjack.errors import Refusal
from termjack.profile import ledger
from termjack.profile.career import Tally
from termjack.profile.ranking import entrants, ranked
from termjack.profile.recovery import read
from termjack.profile.tour import Tour
from termjack.store import history
from termjack.store.history import Progress
from termjack.store.paths import Profile


class Score(NamedTuple):
    name: str
    tally: Tally | None  # None where the profile cannot be read
    adjusted: bool = False  # money was added by hand
    tour: Tour | None = None
    place: int = 0


def scores(progress: Progress | None = None) -> list[Score]:
    """Best first, by net winnings at the built-in tables. Then the adjusted, then the unplayed."""

    def rank(score: Score) -> tuple[bool, bool, bool, int]:
        tally = score.tally or Tally()
        return not score.tally, not tally.rounds, score.adjusted, -tally.net_cents

    found = (_score(profile, progress) for profile in entrants())
    return [score._replace(place=place) for place, score in ranked(filter(None, found), rank)]


def _score(profile: Profile, progress: Progress | None) -> Score | None:
    """None for a profile that was never used."""
    try:
        found = read(profile, progress)
        player = found.save.player
        if not found.restored and not player.career.entries:
            return Score(profile.name, None) if found.damaged else None
        career, adjusted = player.career, player.feat_record.added_by_hand
        if player.feat_record.entries != career.entries:  # it is yet to catch up with the history
            lines = history.oldest_first(profile.history, skip=b'"type": "round"')
            adjusted = career.net_by_hand > 0 or any(
                isinstance(entry, ledger.Adjustment) and entry.is_windfall
                for entry in (*ledger.entries_of(lines), *player.recent)
            )
    except (OSError, Refusal):
        return Score(profile.name, None)
    return Score(profile.name, career.ranked, adjusted, player.tour)


class TourScore(NamedTuple):
    name: str
    tour: Tour
    place: int = 0


def tour_scores(scores: Iterable[Score]) -> list[TourScore]:
    """Of those who have played: by stops won, those won without hints, and the best streak."""
    found = sorted(
        (TourScore(score.name, score.tour) for score in scores if score.tour and score.tour.played),
        key=lambda score: score.name,
    )

    def rank(score: TourScore) -> tuple[int, int, int]:
        return -score.tour.trophies, -score.tour.unaided_trophies, -score.tour.best_streak

    return [score._replace(place=place) for place, score in ranked(found, rank)]
