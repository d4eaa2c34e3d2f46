"""Telling a paste from typing ahead, on a terminal that does not bracket its pastes."""

from math import inf

from termjack.tui.term.decoder import PASTE

# Keys that were typed while a link stalled come in a rush too, but have few letters besides these.
_PLAYING = frozenset("hspdryni")
_MOST_LETTERS, _MOST_KEYS = 4, 1000
_RUSH, _REMEMBERED = 0.03, 13  # the most seconds between two reads of one rush, and its keys kept
_PAUSE = 0.25  # seconds, within which the next read is more of the same paste


class PasteFilter:
    def __init__(self) -> None:
        self._rush: list[str] = []
        self._heard = self._goes_on_until = -inf

    def filtered(self, keys: list[str], now: float) -> list[str]:
        """Those of one read, or else PASTE in their place. Ctrl-C always gets through."""
        if not keys:
            return keys
        earlier = self._rush[-_REMEMBERED:] if now - self._heard < _RUSH else []
        self._rush, self._heard = earlier + keys, now
        letters = {key.lower() for key in self._rush if len(key) == 1 and key.isalpha()} - _PLAYING
        if len(letters) <= _MOST_LETTERS and len(keys) <= _MOST_KEYS and now >= self._goes_on_until:
            return keys
        self._goes_on_until = now + _PAUSE
        return ["Ctrl-C"] if keys == ["Ctrl-C"] else [PASTE]
