"""Choosing a remark to make, at the shared table or in a match there."""

from collections.abc import Callable

from termjack.game.company import REMARKS
from termjack.keys import SAY_KEY
from termjack.tui.draw.widgets.keys import Key

COUNTDOWN = 10  # the last seconds of a clock, which are shown
SAY = Key(SAY_KEY, "Say", optional=True)
_REMARKS = {str(number): remark for number, remark in enumerate(REMARKS, 1)}


class RemarkPicker:
    """Open from its key until the next."""

    is_open = False

    @property
    def keys(self) -> list[Key]:
        return [Key(*item) for item in _REMARKS.items()] if self.is_open else []

    def takes(self, key: str, say: Callable[[str], None]) -> bool:
        """A key that it has no use for closes it, and goes on to the table."""
        was_open, self.is_open = self.is_open, key == SAY_KEY and not self.is_open
        if was_open and key in _REMARKS:
            say(_REMARKS[key])
        return key == SAY_KEY or (was_open and key in (*_REMARKS, "Esc", "Backspace"))
