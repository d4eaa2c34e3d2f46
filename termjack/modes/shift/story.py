"""A night to look back on, whether it is kept or still being played."""

from datetime import date
from typing import NamedTuple

from termjack.modes.shift import dated, log
from termjack.modes.shift.content import Content, content
from termjack.modes.shift.snapshots import Snapshot, snapshots
from termjack.profile.nights import KeptNight, Nights, damaged
from termjack.profile.shifts import Ending
from termjack.store.codec import build


class Story(NamedTuple):
    owner: str
    day: date | None
    seed: str
    level: int
    deck_name: str
    log: list[log.Entry]
    snapshots: list[Snapshot]
    ending: Ending | None  # none while it is being played
    overtime: int = 0

    @property
    def content(self) -> Content:
        """For the coach, who needs the rules. All else needs only the log."""
        return dated.night_on(self.day).content if self.day else content()


def story_of(owner: str, nights: Nights, night: KeptNight) -> Story:
    """Raises Refusal where it is damaged."""
    try:
        entries = build(list[log.Entry], nights.log(night.n))
        terms = (night.seed, night.ending.level, night.deck)
        return Story(
            owner, night.day, *terms, entries, snapshots(entries), night.ending, night.overtime
        )
    except ValueError:
        raise damaged(night.n) from None
