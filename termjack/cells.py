"""Text as a terminal measures it: in cells, of which a character may take two, or none.

wcwidth is imported only for text that needs it, since its tables would double a short command.
"""

import re
import textwrap
from collections.abc import Callable
from functools import lru_cache

# Latin letters, and the game's own signs. Each takes one cell.
_NARROW = re.compile("[\x20-\x7e\xa0-\xac\xae-\u02ff─-◄♠♣♥♦]*")


def is_narrow(text: str) -> bool:
    return bool(_NARROW.fullmatch(text))


@lru_cache(maxsize=256)  # every frame measures the same few labels
def width(text: str) -> int:
    if is_narrow(text):
        return len(text)
    import wcwidth

    return wcwidth.width(text)


def clusters(text: str) -> list[tuple[str, int]]:
    """What a reader takes for characters, marks and joiners included, each with its cells."""
    import wcwidth

    measured = ((cluster, wcwidth.wcswidth(cluster)) for cluster in wcwidth.iter_graphemes(text))
    return [(cluster, min(cells, 2)) for cluster, cells in measured if cells > 0]


def clip(text: str, most: int) -> str:
    if is_narrow(text):
        return text[: max(most, 0)]
    import wcwidth

    return wcwidth.clip(text, 0, max(most, 0), fillchar="")


def ljust(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def rjust(text: str, cells: int) -> str:
    return " " * (cells - width(text)) + text


def wrap(text: str, most: int, first_indent: str = "", indent: str = "") -> list[str]:
    if not text:  # as most of a table's notes are
        return []
    line = first_indent + text
    if len(line) <= most and is_narrow(line) and text == text.strip():
        return [line]  # as most lines of a long history are, and far quicker
    wrapper: Callable[..., list[str]] = textwrap.wrap
    if not is_narrow(line):
        import wcwidth

        wrapper = wcwidth.wrap
    return wrapper(
        text, most, initial_indent=first_indent, subsequent_indent=indent, break_on_hyphens=False
    )


def centre(text: str, cells: int) -> str:
    return ljust(" " * ((cells - width(text)) // 2) + text, cells)
