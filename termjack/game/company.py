"""Play in company, with no server: the players' own games take turns to change one file.

Any of them may find that a clock has run out, or that another game has died, and acts for all.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from termjack.errors import Refusal, explain
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Clock
from termjack.game.updates import Update, spoken
from termjack.profile.open_profile import OpenProfile
from termjack.store import saves, wakeup
from termjack.store.paths import shown_name
from termjack.store.shared_file import Overtaken, SharedFile, Write
from termjack.text.layout import listed

REMARKS = ("Hello", "Good luck", "Nice one", "Ouch", "Thanks", "Bye")
REMARK_SECONDS = 5  # between one player's
SAY_KEY, MATCH_KEY, PASS_KEY = "e", "w", "x"
RETRY_SECONDS = 1.0  # while the file cannot be written
_SHOWN_SECONDS, _WARNING_SECONDS = 10, 5  # the last of a clock: on the screen, and in line mode
_MOST_NAMES = 3


def now() -> float:
    """One clock for every process."""
    return time.time()


class Gathering(Protocol):
    """What is in the file. It has no files or clock of its own."""

    def pipes(self) -> list[str]:
        """Those that wake the games which are at it."""

    def outline(self) -> object:
        """As much as those who are not at it are told."""

    def next_due(self) -> float | None:
        """When a clock runs out, if any runs."""

    def is_overdue(self, now: float) -> bool:
        """Whether `run_clocks` has something to do."""

    def run_clocks(self, now: float, is_listening: Callable[[str], bool]) -> None: ...

    def restart_clocks(self, now: float) -> None: ...


G = TypeVar("G", bound=Gathering)
Change = Callable[[G | None, float], G | None]  # it may be called again, on a fresh reading


@dataclass(frozen=True)
class Venue(Generic[G]):
    """One kind of gathering, and its file."""

    file: SharedFile
    from_json: Callable[[object], G]  # raises ValueError where it is damaged
    to_json: Callable[[G], bytes]
    repair: Callable[[G | None, bool], G | None]  # what was found, and whether there was damage
    record: Callable[[G, Write], bool]  # any result, in other files; returns whether there was one

    def find(self) -> tuple[G | None, list[Path]]:
        """As it was last written, and any files that are damaged. Nothing changes."""
        return self.file.find(lambda path: self.from_json(saves.read(path)))

    def transact(self, change: Change[G], check: Callable[[], None], pipe: str = "") -> G | None:
        """Change it, whole or not at all, and wake the others.

        `check` raises if this login may no longer act. Raises OSError where nothing can be written.
        """

        def work(write: Write) -> tuple[G | None, object]:
            check()
            found, damaged = self.find()
            if found := self.repair(found, bool(damaged)):
                self.record(found, write)
            outline = found and found.outline()
            if changed := change(found, moment := now()):
                changed.run_clocks(moment, lambda each: each == pipe or wakeup.is_listening(each))
                for path in damaged:
                    saves.set_aside(path)
                write(self.to_json(changed))  # a result stands from here, so it comes first
                with suppress(Overtaken, OSError):  # the next change records it
                    if self.record(changed, write):
                        write(self.to_json(changed))
            return changed, outline

        changed, outline = self.file.transact(work)
        if changed and changed.outline() != outline:
            wakeup.wake_all()
        elif changed:
            for each in changed.pipes():
                wakeup.wake(each)
        return changed


class Attendance(Generic[G]):
    """One game's part in a gathering: noticing changes, making its own, and keeping time."""

    def __init__(self, venue: Venue[G], profile: OpenProfile, meanwhile: str) -> None:
        """`meanwhile` is said while the file cannot be written."""
        self._venue, self._profile, self._meanwhile = venue, profile, meanwhile
        self._seen = b""
        self.trouble = ""  # why nothing can be written

    def has_changed(self) -> bool:
        """Since this was last asked."""
        seen, self._seen = self._seen, self._venue.file.fingerprint()
        return seen != self._seen

    def commit(self, change: Change[G]) -> G | None:
        """Raises Refusal where the file cannot be written."""

        def apply(found: G | None, now: float) -> G | None:
            if found and self.trouble:  # nobody could move meanwhile, so nobody's time was running
                found.restart_clocks(now)
            return change(found, now)

        try:
            pipe = self._profile.pipe_name()
            changed = self._venue.transact(apply, self._profile.check_not_displaced, pipe)
        except OSError as error:
            cause = f"{self._venue.file.title} cannot be written: {explain(error)}"
            self.trouble = f"{cause}. {self._meanwhile}"
            raise Refusal(self.trouble) from None
        self.trouble = ""
        return changed

    def must_act(self, gathering: G) -> bool:
        """For everyone: a clock has run out, or it runs for a game that has died."""
        if self.trouble or gathering.is_overdue(now()):
            return True
        return gathering.next_due() is not None and not all(
            map(wakeup.is_listening, gathering.pipes())
        )

    def timeout(self, gathering: G) -> float | None:
        """Each second while a clock runs, to count down and to find dead games."""
        if self.trouble:
            return RETRY_SECONDS
        if (due := gathering.next_due()) is None:
            return None
        return (left % 1 or 1) if (left := due - now()) > 0 else 0


def seconds_until(due: float | None) -> int | None:
    return None if due is None else max(0, ceil(due - now()))


def countdown(text: str, seconds: int | None) -> Clock:
    return Clock() if seconds is None else Clock(text, is_low=seconds <= _SHOWN_SECONDS)


def runs_low(before: int | None, after: int | None) -> bool:
    """Whether a clock has just come down to its last seconds."""
    was_low = before is not None and before <= _WARNING_SECONDS
    return after is not None and 0 < after <= _WARNING_SECONDS and not was_low


def names(players: Sequence[str]) -> str:
    if len(players) > _MOST_NAMES:
        return f"{shown_name(players[0])} and {len(players) - 1} others"
    return listed([shown_name(name) for name in players])


def say_offer(say: Callable[[str], list[Update]]) -> Offer:
    """A remark is chosen by its number or its words."""
    numbered = {str(number): remark for number, remark in enumerate(REMARKS, 1)}
    remarks = numbered | {remark.lower(): remark for remark in REMARKS}

    def choose(choice: str) -> list[Update]:
        if not (remark := remarks.get(choice.lower())):
            listing = ", ".join(f"{number} {remark}" for number, remark in numbered.items())
            raise Refusal(f"Type say and one of these: {listing}")
        return [*say(remark), spoken(f'You say "{remark}".')]

    return Offer("say", SAY_KEY, "Say", choose, rank=Rank.MINOR, options=REMARKS)
