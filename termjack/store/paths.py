"""Where a player's files live."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from termjack.errors import Failure, Refusal, quote

DEFAULT = "default"
AS_TWO = "To play as two, start one with --profile NAME"
NAME_RULE = "up to 24 of A-Z, a-z, 0-9, - and _, starting with a letter or digit"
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
    def friends(self) -> Path:
        return self.folder / "friends.json"

    @property
    def history(self) -> Path:
        return self.folder / "history.jsonl"

    @property
    def guest(self) -> Path:
        """A removed guest's entry from the guest list."""
        return self.folder / "guest.json"


@lru_cache(maxsize=16)
def joined(*parts: str | Path) -> Path:
    """Every key looks at a few files, and making their paths took longer than the looking."""
    return Path(*parts)


def home() -> Path:
    if chosen := os.environ.get("TERMJACK_HOME"):
        return joined(os.path.expanduser(chosen))
    if os.path.isabs(data := os.environ.get("XDG_DATA_HOME", "")):
        return joined(data, "termjack")
    try:
        return joined(Path.home(), ".local/share/termjack")
    except RuntimeError:
        raise Failure("you have no home folder; set TERMJACK_HOME to one for the save") from None


def _names() -> list[str]:
    try:
        return sorted(filter(is_name, os.listdir(home() / "profiles")))
    except OSError:
        return []


def profiles() -> list[Profile]:
    """The default profile, and every other in this home."""
    folder = home() / "profiles"
    return [Profile(DEFAULT, home()), *(Profile(name, folder / name) for name in _names())]


def folders() -> list[tuple[str, str]]:
    """The same as names and plain paths, which are ten times as quick to make."""
    root = str(home())
    return [(DEFAULT, root), *((name, f"{root}/profiles/{name}") for name in _names())]


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def shown_name(name: str) -> str:
    """The default profile goes by the login name, unless another profile has that."""
    if name != DEFAULT:
        return name
    import getpass

    with suppress(KeyError, OSError):  # an account with no name
        if is_name(login := getpass.getuser()) and not profile(login).folder.exists():
            return login
    return name


def named_exactly(name: str) -> Profile:
    """Without a search, for a name whose letter case is known."""
    return Profile(name, home() / "profiles" / name)


def profile(name: str = DEFAULT) -> Profile:
    """The profile of that name. Letter case is ignored, as some file systems ignore it."""
    if not is_name(name):
        raise Refusal(f"{quote(name)} cannot name a profile; use {NAME_RULE}")
    if name.lower() == DEFAULT:
        return Profile(DEFAULT, home())
    return named_exactly(next((n for n in _names() if n.lower() == name.lower()), name))
