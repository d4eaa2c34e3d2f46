"""What a terminal can do, going by TERM alone. No query is ever sent."""

import os
from collections.abc import Callable
from typing import NamedTuple


class Capabilities(NamedTuple):
    """The defaults are those of xterm, which every terminal with 256 colours follows."""

    colours: int = 256  # or 8, or 0; they are always set with the standard codes
    unicode: bool = True  # whether it can be more than ASCII
    enter: str = "\x1b[?1049h\x1b[?25l"  # the second screen, and no cursor
    leave: str = "\x1b[?25h\x1b[?1049l"
    marks_pastes: bool = True
    fills_corner: bool = True  # whether the last cell can be written without scrolling
    clear: str = "\x1b[H\x1b[2J"
    normal: str = "\x1b[m"
    bold: str = "\x1b[1m"
    reverse: str = "\x1b[7m"
    jump: Callable[[int, int], str] = lambda y, x: f"\x1b[{y + 1};{x + 1}H"
    left: Callable[[int], str] = "\x1b[{}D".format  # these two give "" where there is no such move
    right: Callable[[int], str] = lambda cells: f"\x1b[{cells}C" if cells > 1 else "\x1b[C"
    standard: bool = True  # whether it speaks ECMA-48


def capabilities(term: str) -> Capabilities:
    """PuTTY says xterm, whose entry has 8 colours, but it and xterm both draw 256."""
    if term == "xterm" or "256color" in term or "direct" in term:
        return Capabilities()
    return looked_up(term)


def looked_up(term: str) -> Capabilities:
    """From blessed's database, where an unknown name is tried as its family, then as a vt100."""
    import blessed  # over a third of the start-up, so it waits until it is needed

    # NO_COLOR would switch off cursor movement too, and COLORTERM would overrule TERM.
    kept = {name: os.environ.pop(name, None) for name in ("TERM", "NO_COLOR", "COLORTERM")}
    os.environ["TERM"] = term.replace(".", "-").split("-")[0]
    try:
        # blessed queries only when it has a keyboard, and a stream of our own gives it none.
        stream = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        entry = blessed.Terminal(term, stream, force_styling=True, kind_fallback="vt100")
    finally:
        del os.environ["TERM"]
        os.environ.update({name: value for name, value in kept.items() if value is not None})

    usual = Capabilities()
    found = Capabilities(
        colours=max(depth for depth in (0, 8, 256) if depth <= entry.number_of_colors),
        unicode=not str(entry.kind).startswith(("vt", "wy")),
        enter=entry.enter_fullscreen + entry.hide_cursor,
        leave=entry.normal_cursor + entry.exit_fullscreen,
        marks_pastes=bool(entry.enter_fullscreen),  # one with a second screen knows how
        fills_corner=False,
        clear=str(entry.clear),
        normal=str(entry.normal),
        bold=str(entry.bold),
        reverse=str(entry.reverse),
        standard=entry.move_yx(1, 2) == usual.jump(1, 2),
    )
    if found.standard and entry.move_left(3) == usual.left(3):
        return found  # blessed takes a while over each move
    return found._replace(jump=entry.move_yx, left=entry.move_left, right=entry.move_right)
