"""Text as a terminal measures it: in cells, of which a character may take two, or none."""

import re
import textwrap
from types import ModuleType

# Latin letters, and the game's own signs. Each takes one cell.
_NARROW = re.compile("[\x20-\x7e\xa0-\xac\xae-\u02ff─-◄♠♣♥♦]*")


def is_narrow(text: str) -> bool:
    return bool(_NARROW.fullmatch(text))


def _wcwidth() -> ModuleType:
    import wcwidth  # its tables are slow to load, and the game's own text never needs them

    return wcwidth


def width(text: str) -> int:
    return len(text) if is_narrow(text) else sum(cells for _, cells in clusters(text))


def clusters(text: str) -> list[tuple[str, int]]:
    """What a reader takes for characters, marks and joiners included, each with its cells."""
    library = _wcwidth()
    measured = ((cluster, library.wcswidth(cluster)) for cluster in library.iter_graphemes(text))
    return [(cluster, min(cells, 2)) for cluster, cells in measured if cells > 0]


def clip(text: str, most: int) -> str:
    if is_narrow(text):
        return text[: max(most, 0)]
    kept = ""
    for cluster, cells in clusters(text):
        most -= cells
        if most < 0:
            break
        kept += cluster
    return kept


def ljust(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def rjust(text: str, cells: int) -> str:
    return " " * (cells - width(text)) + text


def wrap(text: str, most: int, first_indent: str = "", indent: str = "") -> list[str]:
    line = first_indent + text
    if text and len(line) <= most and is_narrow(line) and text == text.strip():
        return [line]  # as most lines of a long history are, and far quicker
    wrapper = textwrap.wrap if is_narrow(line) else _wcwidth().wrap
    lines: list[str] = wrapper(
        text, most, initial_indent=first_indent, subsequent_indent=indent, break_on_hyphens=False
    )
    return lines


def centre(text: str, cells: int) -> str:
    return ljust(" " * ((cells - width(text)) // 2) + text, cells)
