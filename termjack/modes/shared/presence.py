"""Who is at the shared table: the part of its file that a prompt needs, without the engine."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from termjack.store import saves, wakeup
from termjack.store.codec import build
from termjack.store.paths import is_name
from termjack.store.shared_file import TABLE


@dataclass
class Presence:
    profile: str
    bell: str  # the wakeup pipe of the one login that may act for it; a stored name
    active_at: float
    # "out" lasts until the next key. "gone" has left, and stays only to be paid.
    presence: Literal["here", "out", "dropped", "gone"] = "here"

    @property
    def is_live(self) -> bool:
        return self.presence in ("here", "out")


@dataclass
class _Present:
    guests: list[Presence]


def at_table() -> list[str]:
    """Those whose games are running, in order of arrival. Nothing is written."""
    with suppress(OSError):
        if found := TABLE.find(lambda path: build(_Present, saves.read(path)))[0]:
            there = [each for each in found.guests if each.is_live and is_name(each.profile)]
            return [each.profile for each in there if wakeup.is_listening(each.bell)]
    return []
