"""The ranking of the profiles in one home by their winnings."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from termjack.errors import Refusal
from termjack.profile import ledger
from termjack.profile.career import Career, Tally
from termjack.profile.feats import FeatRecord
from termjack.profile.migrations import upgraded
from termjack.profile.ranking import entrants, ranked
from termjack.profile.recovery import read
from termjack.profile.tour import Tour
from termjack.store import history, saves
from termjack.store.codec import build
from termjack.store.history import Progress
from termjack.store.paths import Profile


class Score(NamedTuple):
    name: str
    tally: Tally | None  # None where the profile cannot be read
    adjusted: bool = False  # money was added by hand
    place: int = 0


def scores(progress: Progress | None = None) -> list[Score]:
    """Best first, by net winnings at the built-in tables. Then the adjusted, then the unplayed."""

    def rank(score: Score) -> tuple[bool, bool, bool, int]:
        tally = score.tally or Tally()
        return not score.tally, not tally.rounds, score.adjusted, -tally.net_cents

    found = (_quick_score(profile) or _score(profile, progress) for profile in entrants())
    return [score._replace(place=place) for place, score in ranked(filter(None, found), rank)]


@dataclass
class _Totals:
    """The little of a save that a score needs."""

    bankroll_cents: int
    career: Career
    story: FeatRecord


def _quick_score(profile: Profile) -> Score | None:
    """For the usual profile, which is between rounds and agrees with its history."""
    with suppress(OSError, ValueError, Refusal):
        totals = build(_Totals, upgraded(saves.read(profile.save)))
        career, last = totals.career, next(ledger.newest_entries(profile), None)
        caught_up = totals.story.entries == career.entries
        agrees = not last or (last.n, last.bankroll_cents) == (career.entries, career.balance)
        if agrees and totals.bankroll_cents == career.balance and caught_up:
            return Score(profile.name, career.ranked, totals.story.added_by_hand)
    return None


def _score(profile: Profile, progress: Progress | None) -> Score | None:
    """None for a profile that was never used."""
    try:
        found = read(profile, progress)
        player = found.save.player
        if not found.restored and not player.career.entries:
            return Score(profile.name, None) if found.damaged else None
        career, adjusted = player.career, player.story.added_by_hand
        if player.story.entries != career.entries:  # it is yet to catch up with the history
            lines = history.oldest_first(profile.history, skip=b'"type": "round"')
            adjusted = career.net_by_hand > 0 or any(
                isinstance(entry, ledger.Adjustment) and entry.is_windfall
                for entry in (*ledger.entries_of(lines), *player.recent)
            )
    except (OSError, Refusal):
        return Score(profile.name, None)
    return Score(profile.name, career.ranked, adjusted)


class TourScore(NamedTuple):
    name: str
    tour: Tour
    place: int = 0


def tour_scores() -> list[TourScore]:
    """Of those who have played: by stops won, those won without hints, and the best streak."""
    found = []
    for profile in entrants():
        with suppress(OSError, ValueError, Refusal):
            tour = build(Tour, upgraded(saves.read(profile.save)).get("tour", {}))
            found += [TourScore(profile.name, tour)] if tour.played else []

    def rank(score: TourScore) -> tuple[int, int, int]:
        return -score.tour.trophies, -score.tour.unaided_trophies, -score.tour.best_streak

    return [score._replace(place=place) for place, score in ranked(found, rank)]
