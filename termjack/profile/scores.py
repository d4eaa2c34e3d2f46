"""The ranking of the profiles in one home."""

from typing import NamedTuple

from termjack.errors import Refusal
from termjack.profile.career import Tally
from termjack.profile.recovery import read
from termjack.store.history import Progress
from termjack.store.paths import profiles


class Score(NamedTuple):
    name: str
    tally: Tally | None  # None where the profile cannot be read


def scores(progress: Progress | None = None) -> list[Score]:
    """Best first, by net winnings at the built-in tables."""
    ranked, unreadable = [], []
    for profile in profiles():
        try:
            found = read(profile, progress)
        except (OSError, Refusal):
            unreadable.append(Score(profile.name, None))
            continue
        if found.restored or found.save.player.career.entries:
            ranked.append((profile.name, found.save.player.career.ranked))
        elif found.damaged:
            unreadable.append(Score(profile.name, None))
    ranked.sort(key=lambda score: -score[1].net_cents)
    return [Score(*score) for score in ranked] + unreadable
