"""Bytes to keys, with one table for every TERM.

Escape sequences are consumed whole and dropped if unknown, so that none leaks as typed keys.
"""

import re
from math import inf

ESCAPE_WAIT = 0.6  # seconds of silence that make a lone ESC the Esc key
_STALE = 1.0  # after this, an unfinished sequence yields to new keys
_STALE_PASTE = 3.0

SEQUENCES = {
    **{f"\x1bO{letter}": f"F{n}" for n, letter in enumerate("PQRSTUVWXY", 1)},  # xterm, VT100+
    **{f"\x1b[[{letter}": f"F{n}" for n, letter in enumerate("ABCDE", 1)},  # Linux console
    **{
        f"\x1b[{code}~": f"F{n}"
        for n, code in enumerate([11, 12, 13, 14, 15, 17, 18, 19, 20, 21], 1)
    },
    **{"\x1b[P": "F1", "\x1b[Q": "F2", "\x1b[S": "F4"},  # ESC[R would be a cursor report
    **{
        f"\x1b{lead}{letter}": name
        for lead in "[O"
        for letter, name in zip("ABCD", ["Up", "Down", "Right", "Left"], strict=True)
    },
    **{"\x1b[5~": "PageUp", "\x1b[6~": "PageDown", "\x1bOM": "Enter"},
}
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
_WHOLE = re.compile(
    r"""\x1b+(?: \[200~ .*? \x1b\[201~           # a paste
               | \[M...                          # a mouse report
               | \[\[[ -~] | \[[0-9]+\$          # the Linux console; rxvt with Shift
               | \[(?!200~|M|\[) [ -?]* [@-~]    # a control sequence
               | [NO] [0-9;]* [@-~]
               | [\]P_^X] [^\a\x1b]* (?:\a|\x1b\\)  # a terminal's reply
               | [()*+] [0-~]                    # a character set
               | [^\x1b\x03\[\]NOP_^X()*+]       # Alt with a key
             )""",
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(
    r"\x1b+(?:\[200~.*|\[M.{0,2}|\[\[|\[[ -?]*|[NO][0-9;]*|[\]P_^X][^\a\x1b]*\x1b?|[()*+])?",
    re.DOTALL,
)


class Decoder:
    def __init__(self) -> None:
        self._pending, self._heard, self._after_return = "", 0.0, False
        self.deadline: float | None = None  # when a lone ESC becomes Esc, even with no bytes

    def feed(self, data: bytes, now: float) -> list[str]:
        """The keys that these bytes complete. Letters come in lower case."""
        fresh, keys = data.decode("latin-1"), []
        if self.deadline is not None and (now >= self.deadline or fresh[:1] not in "[]OP_^X"):
            keys.append("Esc")  # a key typed after it comes in a read of its own, unlike Alt
            self.deadline, self._heard = None, -inf
        if not fresh:
            return keys
        text, at = self._pending + fresh, 0
        patience = _STALE_PASTE if text.startswith(_PASTE) else _STALE
        if (now - self._heard > patience or fresh == "\x03") and not text.startswith(
            tuple(SEQUENCES)
        ):
            text = fresh  # but half of a known key is never too late
        self._pending, self._heard = "", now
        while at < len(text):
            char, at = text[at], at + 1
            if char != "\x1b":
                if not (char == "\n" and self._after_return):
                    keys.append(_CONTROLS.get(char) or (char.lower() if "!" <= char <= "~" else ""))
            elif whole := _WHOLE.match(text, at - 1):
                keys.append(SEQUENCES.get(whole[0], ""))
                at = whole.end()
            elif begun := _BEGUN.match(text, at - 1):
                at = begun.end()
                self._pending = _shortened(begun[0]) if at == len(text) else ""
            self._after_return = char == "\r"
        self.deadline = now + ESCAPE_WAIT if set(self._pending) == {"\x1b"} else None
        return [key for key in keys if key]


def _shortened(begun: str) -> str:
    """An unfinished sequence without its middle, which cannot matter."""
    return begun if len(begun) < 64 else begun[:32] + begun[-len(_PASTE_END) :]
