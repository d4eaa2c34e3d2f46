"""What a terminal can do, and its sequences, from blessed. It goes by TERM and sends no query."""

import curses
import io
import os
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import blessed

from termjack.tui.term.decoder import has_sco_keys

_XTERM = "xterm-256color"
_COMMON = "screen"  # whose sequences nearly every terminal with colour follows
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]*")  # blessed imports a module by this name
_ASCII_ONLY = re.compile(r"vt\d|wy")
# Written out, because blessed switches these modes only after a query.
_MARK_PASTES, _UNMARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
_REPORT_FOCUS, _UNREPORT_FOCUS = "\x1b[?1004h", "\x1b[?1004l"


class Capabilities(NamedTuple):
    """One terminal's abilities and sequences."""

    colours: int  # 256, 8 or 0
    unicode: bool  # whether it can show more than ASCII
    standard: bool  # whether it speaks ECMA-48
    fills_corner: bool  # whether the last cell can be written without scrolling
    enter: str  # takes over the screen
    leave: str  # gives it back
    mouse_on: str
    mouse_off: str
    clear: str
    normal: str
    bold: str
    reverse: str
    ink: Callable[[int], str]
    paper: Callable[[int], str]
    jump: Callable[[int, int], str]  # to a row and a column
    across: Callable[[int], str]  # so many cells to the right, or to the left if negative
    down: str
    row_start: str


def capabilities(term: str) -> Capabilities:
    # PuTTY says xterm, whose entry has 8 colours, but it and xterm both draw 256.
    like_xterm = term == "xterm" or "256color" in term or "direct" in term
    name = _XTERM if like_xterm else term if _NAME.fullmatch(term) else _COMMON
    (entry, colours), xterm = _look_up(name), _entry(_XTERM)
    standard = entry.move_yx(1, 2) == xterm.move_yx(1, 2)
    enter = entry.enter_fullscreen + entry.hide_cursor
    leave = entry.normal + entry.clear + entry.normal_cursor + entry.exit_fullscreen
    if entry.enter_fullscreen:  # one with a second screen can mark pastes, which are then ignored
        enter, leave = enter + _MARK_PASTES, _UNMARK_PASTES + leave
    if standard:  # a keypad left in application mode may send function keys
        enter += xterm.rmkx
    mouse_on, mouse_off = (_MOUSE_ON, _MOUSE_OFF) if standard else ("", "")
    if standard and not has_sco_keys(term):  # to tell the click that only focuses the window
        mouse_on, mouse_off = mouse_on + _REPORT_FOCUS, _UNREPORT_FOCUS + mouse_off

    def across(cells: int) -> str:
        move = entry.move_right if cells > 0 else entry.move_left
        ways = (move * abs(cells), move(abs(cells)))  # in single steps, or all at once
        return min(filter(None, ways), key=len) if cells else ""

    return Capabilities(
        colours=max(depth for depth in (0, 8, 256) if depth <= colours),
        unicode=not (_ASCII_ONLY.match(name) or _ASCII_ONLY.match(str(entry.kind))),
        standard=standard,
        fills_corner=like_xterm,
        enter=enter,
        leave=leave,
        mouse_on=mouse_on,
        mouse_off=mouse_off,
        clear=entry.clear,
        normal=entry.normal,
        bold=entry.bold,
        reverse=entry.reverse,
        # Always xterm's, since a player may ask for more colours than TERM's own entry has.
        ink=_colours(xterm.color),
        paper=_colours(xterm.on_color),
        jump=_standard_jump if standard else cache(entry.move_yx),
        across=cache(across),
        down=entry.move_down,
        row_start=entry.cr,
    )


def _standard_jump(row: int, column: int) -> str:
    """The same as blessed's, which is slow to work out, and a frame can need a hundred."""
    return f"\x1b[{row + 1};{column + 1}H"


def _colours(sequence_for: Callable[..., str]) -> Callable[[int], str]:
    """From 16 up they differ only in their number, and blessed is slow to work out each."""
    pattern = sequence_for(255).replace("255", "{}")
    return cache(lambda colour: pattern.format(colour) if colour >= 16 else sequence_for(colour))


def _look_up(name: str) -> tuple[blessed.Terminal, int]:
    """The nearest of the few entries that come with blessed, and the number of colours."""
    entry = _entry(name)
    if entry.kind == name:
        return entry, entry.number_of_colors
    colours = _colours_in_terminfo(name)
    family = re.split("[.-]", name)[0]
    entry = _entry(family, "vt100" if colours == 0 else _COMMON)
    return entry, entry.number_of_colors if colours is None else colours


def _colours_in_terminfo(name: str) -> int | None:
    """None if the system has no such entry. Python loads only one entry in a process."""
    try:
        curses.setupterm(name, 1)
    except curses.error:
        return None
    return max(curses.tigetnum("colors"), 0)


@cache
def _entry(name: str, fallback: str = _COMMON) -> blessed.Terminal:
    # NO_COLOR would switch off cursor movement too, and the others would overrule our choice.
    kept = {
        key: os.environ.pop(key) for key in ("TERM", "NO_COLOR", "COLORTERM") if key in os.environ
    }
    try:
        # blessed queries only when it has a keyboard, and a stream of our own gives it none.
        return blessed.Terminal(name, io.StringIO(), force_styling=True, kind_fallback=fallback)
    finally:
        os.environ.update(kept)
