"""Bytes to keys. A key is its character, or a name such as "F1" or "Enter".

Escape sequences are consumed whole, and unwanted reports are dropped. blessed's `inkey` is
not used: it leaks an unknown or delayed sequence as typed keys, so that F2 could bet $12 or quit.
"""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterable
from math import inf
from string import digits

UNKNOWN = "Unknown"  # a key with no name here
AMBIGUOUS = "Ambiguous"  # one of several keys, and TERM does not say which
PASTE = "Paste"
UNREADABLE = "\ufffd"  # a byte that is not UTF-8

WHEEL_UP, WHEEL_DOWN = "WheelUp", "WheelDown"

ESCAPE_WAIT = 0.6  # seconds of silence that make a lone ESC the Esc key
_STALE = 1.0  # after this, an unfinished sequence yields to new keys
_STALE_PASTE = 3.0
_FOCUS_WAIT = 0.5  # a click this soon after the window gains the focus is what gave it


def _function_keys(form: str, codes: Iterable[object]) -> dict[str, str]:
    return {form.format(code): f"F{number}" for number, code in enumerate(codes, 1)}


_ARROWS = {"A": "Up", "B": "Down", "C": "Right", "D": "Left"}
_KEYPAD = dict(zip("pqrstuvwxyklmn", digits + "+,-.", strict=True)) | {"M": "Enter"}
_EVERYWHERE = {
    **_function_keys("\x1bO{}", "PQRSTUVWXY"),  # xterm, VT100+
    **_function_keys("\x1b[[{}", "ABCDE"),  # the Linux console
    **_function_keys("\x1b[{}~", [11, 12, 13, 14, 15, 17, 18, 19, 20, 21]),
    **{f"\x1b{lead}{letter}": name for lead in "[O" for letter, name in _ARROWS.items()},
    **{f"\x1bO{letter}": key for letter, key in _KEYPAD.items()},  # in application mode
    "\x1b[5~": "PageUp",
    "\x1b[6~": "PageDown",
}
_SCO = _function_keys("\x1b[{}", "MNOPQRSTUV") | {"\x1b[I": "PageUp", "\x1b[G": "PageDown"}
_KITTY = {"\x1b[P": "F1", "\x1b[Q": "F2", "\x1b[S": "F4"}
_UNSETTLED = {f"\x1b[{letter}": AMBIGUOUS for letter in "MNOPQRSTUV"}
_SCO_TERMS = re.compile("sco|cons25")
_KITTY_TERMS = re.compile("kitty|foot|ghostty|wezterm|alacritty|contour|rio|iterm")

_CONTROLS = {
    "\r": "Enter",
    "\n": "Enter",
    " ": "Space",
    "\t": "Tab",
    "\x7f": "Backspace",
    "\b": "Backspace",
    "\x03": "Ctrl-C",
    "\x0c": "Ctrl-L",
    "\x1a": "Ctrl-Z",
    "\x1c": "Ctrl-C",  # Ctrl-\ quits too
}
_PASTE, _PASTE_END = "\x1b[200~", "\x1b[201~"
_FOCUS_IN, _FOCUS_OUT = "\x1b[I", "\x1b[O"
_MOUSE = r"\[M[ -/@-O`a]"  # a report begins with its button, which tells it from SCO's F1
_WHOLE = re.compile(
    rf"""\x1b+(?: \[200~ .*? \x1b\[201~          # a paste
               | {_MOUSE} ..
               | \[M (?=[^ -/@-O`a])
               | \[\[[ -~] | \[[0-9]+\$          # the Linux console; rxvt with Shift
               | \[(?!200~|M|\[) [ -?]* [@-~]    # a control sequence
               | [NO] [0-9;]* [@-~]
               | [\]P_^X] [^\a\x1b]* (?:\a|\x1b\\)  # a terminal's reply
               | [()*+] [0-~]                    # a character set
               | [^\x1b\x03\[\]NOP_^X()*+] [\x80-\xbf]*  # Alt with a key
             )""",
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(
    r"\x1b+(?:\[200~.*|\[M.{0,2}|\[\[|\[[ -?]*|[NO][0-9;]*|[\]P_^X][^\a\x1b]*\x1b?|[()*+])?",
    re.DOTALL,
)
_REPORT = re.compile(r"\x1b+(?:\[(?:M..|[<?>=]|[IO]$|[0-9;]*[Rnt]$)|[\]P_^X()*+].)", re.DOTALL)
_SCO_F1 = "\x1b[M"


def has_sco_keys(term: str) -> bool:
    """Its F3 and PageUp are the same bytes as other terminals' focus reports."""
    return bool(_SCO_TERMS.search(term))


class Click(str):
    """A press of the left button, at a column and a row from 0."""

    cell: tuple[int, int]


def _from_the_mouse(report: str) -> str | None:
    """In either encoding. Releases and the other buttons are dropped."""
    if numbers := re.fullmatch(r"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})M", report, re.ASCII):
        button, x, y = map(int, numbers.groups())
    elif report.startswith(_SCO_F1):
        button, x, y = (ord(char) - 32 for char in report[-3:])
    else:
        return None
    if button:
        return {64: WHEEL_UP, 65: WHEEL_DOWN}.get(button)
    click = Click("Click")
    click.cell = (x - 1, y - 1)
    return click


class Decoder:
    """Turns bytes into keys, and holds an unfinished sequence until the rest arrives."""

    def __init__(self, term: str) -> None:
        self._sco = has_sco_keys(term)
        dialect = _SCO if self._sco else _UNSETTLED
        self._sequences = _EVERYWHERE | dialect | (_KITTY if _KITTY_TERMS.search(term) else {})
        self._utf8 = getincrementaldecoder("utf-8")("replace")
        self._pending, self._heard, self._after_return = "", 0.0, False
        self._focusing_until = -inf  # a click before this only focuses the window
        self.mouse = False  # whether its reports are wanted
        self.deadline: float | None = None  # when a lone ESC, or SCO's F1, counts as a key

    def feed(self, data: bytes, now: float) -> list[str]:
        """The keys that these bytes complete."""
        fresh = data.decode("latin-1")  # byte for byte, since a mouse report is not UTF-8
        keys = self._given_up(fresh, now)
        if not fresh:
            return keys
        text = self._with_pending(fresh, now)
        self._pending, self._heard = "", now
        while text:
            typed, escape, text = text.partition("\x1b")
            keys += self._plain_keys(self._utf8.decode(typed.encode("latin-1"), bool(escape)))
            if escape:
                key, text = self._take_sequence(escape + text)
                keys += [key] if key else []
                self._after_return = False
        undecided = set(self._pending) == {"\x1b"} or self._pending == _SCO_F1
        self.deadline = now + ESCAPE_WAIT if undecided else None
        return keys

    def _given_up(self, fresh: str, now: float) -> list[str]:
        """The key that was pending, once it is clear that no sequence follows it."""
        if self.deadline is None:
            return []
        if self._pending == _SCO_F1:
            if now < self.deadline:
                return []
            self.deadline, self._pending = None, ""
            return [AMBIGUOUS]
        # A key typed after Esc comes in a read of its own, unlike Alt with that key.
        if now >= self.deadline or fresh[:1] not in "[]OP_^X":
            self.deadline, self._heard = None, -inf
            return ["Esc"]
        return []

    def _with_pending(self, fresh: str, now: float) -> str:
        """Put the unfinished sequence first. An old one is dropped, unless it makes a known key."""
        text = self._pending + fresh
        timeout = _STALE_PASTE if text.startswith(_PASTE) else _STALE
        stale = now - self._heard > timeout or fresh == "\x03"
        return fresh if stale and not text.startswith(tuple(self._sequences)) else text

    def _plain_keys(self, typed: str) -> list[str]:
        keys = []
        for char in typed:
            if char != "\0" and not (char == "\n" and self._after_return):
                keys.append(_CONTROLS.get(char, char if char.isprintable() else UNKNOWN))
            self._after_return = char == "\r"
        return keys

    def _take_sequence(self, text: str) -> tuple[str | None, str]:
        """The key, if any, of the sequence that starts this text, and the text after it."""
        if self._sco and text.startswith(_SCO_F1):
            return "F1", text.removeprefix(_SCO_F1)
        if whole := _WHOLE.match(text):
            return self._name(whole[0]), text[whole.end() :]
        begun = _BEGUN.match(text)
        assert begun  # a lone ESC matches
        if begun.end() == len(text):
            self._pending = _shortened(begun[0])
        return None, text[begun.end() :]

    def _name(self, sequence: str) -> str | None:
        if self.mouse and not self._sco and sequence in (_FOCUS_IN, _FOCUS_OUT):
            # The click may also come ahead of the report that the focus is back.
            self._focusing_until = self._heard + _FOCUS_WAIT if sequence == _FOCUS_IN else inf
            return None
        if sequence in self._sequences:
            return self._sequences[sequence]
        if sequence.endswith(_PASTE_END):
            return PASTE
        if not _REPORT.match(sequence):
            return UNKNOWN
        key = _from_the_mouse(sequence) if self.mouse else None
        if isinstance(key, Click) and self._heard < self._focusing_until:
            self._focusing_until = -inf
            return None
        return key


def _shortened(begun: str) -> str:
    """An unfinished sequence without its middle, which cannot matter."""
    return begun if len(begun) < 64 else begun[:32] + begun[-len(_PASTE_END) :]
