"""Where a player's files live."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from termjack.errors import Failure, Refusal, quote

DEFAULT = "default"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,23}")


class Profile(NamedTuple):
    name: str
    folder: Path

    @property
    def save(self) -> Path:
        return self.folder / "save.json"

    @property
    def backup(self) -> Path:
        return self.folder / "backup.json"

    @property
    def dailies(self) -> Path:
        return self.folder / "daily"

    @property
    def friends(self) -> Path:
        return self.folder / "friends.json"

    @property
    def history(self) -> Path:
        return self.folder / "history.jsonl"


def home() -> Path:
    if chosen := os.environ.get("TERMJACK_HOME"):
        return Path(os.path.expanduser(chosen))
    if os.path.isabs(data := os.environ.get("XDG_DATA_HOME", "")):
        return Path(data, "termjack")
    try:
        return Path.home() / ".local/share/termjack"
    except RuntimeError:
        raise Failure("you have no home folder; set TERMJACK_HOME to one for the save") from None


def called_match() -> tuple[Path, Path]:
    """The shared table's match. The copy is written first, so that it is never behind."""
    return home() / "shared/match/copy.json", home() / "shared/match/match.json"


def profiles() -> list[Profile]:
    """The default profile, and every other in this home."""
    try:
        names = sorted(filter(_NAME.fullmatch, os.listdir(home() / "profiles")))
    except OSError:
        names = []
    return [Profile(DEFAULT, home()), *(Profile(n, home() / "profiles" / n) for n in names)]


def profile(name: str = DEFAULT) -> Profile:
    """The profile of that name. Letter case is ignored, as some file systems ignore it."""
    if not _NAME.fullmatch(name):
        raise Refusal(
            f"{quote(name)} cannot name a profile; use up to 24 of A-Z, a-z, 0-9, - and _, "
            "starting with a letter or digit"
        )
    known = (found for found in profiles() if found.name.lower() == name.lower())
    return next(known, Profile(name, home() / "profiles" / name))
