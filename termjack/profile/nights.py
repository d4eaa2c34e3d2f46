"""A profile's finished nights. Each has a small file for lists, and its log in another."""

import datetime
import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from termjack.errors import Refusal, explain
from termjack.profile import dates
from termjack.profile.migrations import FORMAT, is_newer
from termjack.profile.shifts import Ending
from termjack.profile.tries import DAYS_TO_FINISH
from termjack.store import saves
from termjack.store.codec import build, encode

_FILE = re.compile(r"([1-9][0-9]{0,8})\.(?:json|log\.gz)")


@dataclass
class KeptNight:
    n: int
    ending: Ending
    deck: str
    seed: str
    date: str = ""  # of a date's night
    ranked: bool = False
    is_house: bool = False
    overtime: int = 0  # the quotas that were met in it
    format: int = FORMAT

    def __post_init__(self) -> None:
        dates.stored_date(self.date)

    @property
    def day(self) -> datetime.date | None:
        return dates.stored_date(self.date)

    def public_seed(self, in_play: Callable[[], Collection[str]]) -> int | None:
        """None while it would let a ranked try be rehearsed, and for a night of format 4.

        `in_play` gives the dates on which someone's try is still open.
        """
        if self.day:
            age = (dates.today() - self.day).days
            if age <= 0 or (self.is_house and age <= DAYS_TO_FINISH and self.date in in_play()):
                return None
        return int(self.seed) if re.fullmatch("[0-9]{1,15}", self.seed) else None


class Nights:
    def __init__(self, profile_folder: Path | str) -> None:
        self._folder = f"{profile_folder}/nights"

    def numbers(self) -> list[int]:
        """From the oldest."""
        with suppress(OSError):
            found = map(_FILE.fullmatch, os.listdir(self._folder))
            return sorted({int(name[1]) for name in found if name})
        return []

    def night(self, n: int) -> KeptNight:
        """Raises Refusal, to say why it cannot be read."""
        try:
            if is_newer(data := saves.read(f"{self._folder}/{n}.json")):
                raise Refusal(f"Night {n} is from a newer termjack; upgrade to open it")
            if (night := build(KeptNight, data)).n != n:
                raise ValueError("n is wrong")
            return night
        except (OSError, ValueError) as error:
            raise self._unreadable(n, error) from None

    def log(self, n: int) -> object:
        """As parsed JSON. Raises Refusal too."""
        try:
            return saves.read_packed(Path(self._folder, f"{n}.log.gz"))
        except (OSError, ValueError) as error:
            raise self._unreadable(n, error) from None

    def _unreadable(self, n: int, error: Exception) -> Refusal:
        if isinstance(error, FileNotFoundError) and n not in (kept := self.numbers()):
            cure = f"the latest is {kept[-1]}" if kept else "a night is kept once it is finished"
            return Refusal(f"There is no night {n}; {cure}")
        if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
            return Refusal(f"Night {n} cannot be read: {explain(error)}")
        return damaged(n)

    def files(self, night: KeptNight, log: object) -> dict[Path, bytes]:
        """To write, in this order."""
        return {
            Path(self._folder, f"{night.n}.log.gz"): saves.packed(encode(log)),
            Path(self._folder, f"{night.n}.json"): encode(night).encode() + b"\n",
        }


def damaged(n: int) -> Refusal:
    return Refusal(f"Night {n} is damaged, and cannot be shown; no other night is affected")
