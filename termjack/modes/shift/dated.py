"""A date's night. Its first try fixes it for the home, content and all, against any upgrade."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from termjack.modes.shift.content import Content, Tables, content, tables
from termjack.modes.shift.seeds import numbered
from termjack.profile import guest_list
from termjack.profile.boards import all_tries
from termjack.profile.migrations import FORMAT
from termjack.profile.recovery import fresh_seed
from termjack.profile.tries import SHIFT
from termjack.store import saves
from termjack.store.codec import build, encode
from termjack.store.paths import DEFAULT, home
from termjack.store.shared_file import SharedFile, Write


class DatedNight(NamedTuple):
    seed: str
    content: Content
    is_house: bool = False  # its seed is the home's secret


@dataclass
class _Fixed:
    format: int
    seed: str
    is_house: bool
    tables: Tables


def _file(day: date) -> SharedFile:
    return SharedFile(f"dates/{day}/night.json", "Tonight's shift")


def _read(path: Path) -> DatedNight:
    fixed = build(_Fixed, saves.read(path))
    is_todays = encode(fixed.tables) == encode(tables())  # in order too, as that decides the draws
    known = content() if is_todays else fixed.tables.read()
    return DatedNight(fixed.seed, known, fixed.is_house)


def _worlds(day: date) -> DatedNight:
    return DatedNight(numbered(f"tonight/{day}"), content())


def night_on(day: date) -> DatedNight:
    """As it was fixed, or else the world's. Nothing is written."""
    with suppress(OSError):
        return _file(day).find(_read)[0] or _worlds(day)
    return _worlds(day)


def fix(day: date, player: str) -> DatedNight | None:
    """For a ranked try. None where others have tried a night that cannot be dealt again."""

    def work(write: Write) -> DatedNight | None:
        if (found := _file(day).find(_read)[0]) or any(all_tries(SHIFT, [day])):
            return found
        night = _worlds(day)
        if _has_guests(player):
            night = DatedNight(numbered(fresh_seed()), night.content, is_house=True)
        write(encode(_Fixed(FORMAT, night.seed, night.is_house, tables())).encode() + b"\n")
        return night

    return _file(day).find(_read)[0] or _file(day).transact(work)


def _has_guests(player: str) -> bool:
    """A key that sshd lists is on no guest list, but plays a named profile over SSH."""
    is_listed = player != DEFAULT and "SSH_CONNECTION" in os.environ
    return is_listed or (home() / "host").exists() or bool(guest_list.look().members)
