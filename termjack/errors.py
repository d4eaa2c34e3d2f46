"""What can go wrong. Each message is one line that gives the cause and the cure."""

import errno
from collections.abc import Iterable

_SPACES = [0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]
_JOINERS = [0x200C, 0x200D, *range(0xE0020, 0xE0080)]  # of letters, emoji and flags
_HARMLESS = dict.fromkeys(_SPACES + _JOINERS)  # but not printable, to Python
_CURES = {
    (errno.ENOSPC, errno.EDQUOT, errno.EFBIG): "free some space",
    (errno.EACCES, errno.EPERM): "check its owner and permissions",
    (errno.EMFILE, errno.ENFILE): "close some programs, or raise ulimit -n",
    (errno.ENOMEM, errno.EAGAIN): "close some programs",
    (errno.EROFS, errno.ENOTDIR, errno.EEXIST): "set TERMJACK_HOME to a folder that you can write",
    (errno.EISDIR, errno.ELOOP): "move that out of the way",
    (errno.ENOENT,): "put it back",
    (errno.EIO,): "check the disk",
}
_TAKEOVERS = {
    "login": "a newer login has taken over this game; carry on there, nothing is lost",
    "drill": "a drill has taken over this profile; start termjack again, nothing is lost",
    "bank": "bank --set has changed this bankroll; start termjack again to play with it",
    "repair": "another command has repaired the save; start termjack again, nothing is lost",
    "ban": "the host has banned this profile; ask them if you think that is a mistake",
    "remove": "the host has removed this profile; connect again to choose a name",
    "rename": "the host has renamed this profile; connect again as before, nothing is lost",
    "revoke": "the host has revoked a key of yours; connect again by any other, or ask for a code",
}


class Refusal(Exception):
    """A wrong call, move or file. Nothing has changed. Exit status 2."""


class Failure(Exception):
    """Trouble that is not in the player's input. Exit status 1."""


class Displaced(Failure):
    """Another game or command has taken the profile over."""

    def __init__(self, taker: str = "login") -> None:
        super().__init__(_TAKEOVERS.get(taker, _TAKEOVERS["login"]))


class Idle(Exception):
    """Nothing was typed for the whole idle timeout."""


class Hangup(BaseException):
    """The link has dropped, or the game was told to end."""


def explain(error: OSError) -> str:
    """A system error's cause, and its cure where there is one."""
    cause = error.strerror or "system error"
    cause = cause[0].lower() + cause[1:]
    for numbers, cure in _CURES.items():
        if error.errno in numbers:
            return f"{cause}; {cure}"
    return cause


def is_plain(text: str) -> bool:
    """Whether text can do nothing to a terminal but show."""
    return text.translate(_HARMLESS).isprintable()


def printable(text: str) -> str:
    """Outside text, made unable to act on a terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def quote(value: object) -> str:
    """Outside text as a message repeats it."""
    text = str(value)
    return f"'{printable(text if len(text) <= 60 else text[:20] + '...' + text[-37:])}'"


def nearest(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """The known word that was most likely meant, if any is close."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:60], list(known), 1, likeness)), None)
