"""What can go wrong. Each message is one line that gives the cause and the cure."""

from collections.abc import Iterable


class Refusal(Exception):
    """A wrong call, move or file. Nothing has changed. Exit status 2."""


class Failure(Exception):
    """Trouble that is not in the player's input. Exit status 1."""


class Idle(Exception):
    """Nothing was typed for the whole idle timeout."""


class Hangup(BaseException):
    """The link has dropped, or the game was told to end. Safe at any instant, as saves are."""


def printable(text: str) -> str:
    """Outside text, made unable to act on a terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def quote(value: object) -> str:
    """Outside text as a message repeats it."""
    text = str(value)
    return f"'{printable(text if len(text) <= 60 else text[:20] + '...' + text[-37:])}'"


def nearest(word: str, known: Iterable[str], likeness: float = 0.0) -> str | None:
    """The known word that was most likely meant."""
    from difflib import get_close_matches  # only mistakes pay for this import

    return next(iter(get_close_matches(word[:60], list(known), 1, likeness)), None)
