"""The code that adds another machine's key."""

from termjack.hosting.pairing import new_code
from termjack.text.guests import how_to_pair
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.pages import TextPage


class PairingPage(TextPage):
    title = "Add a key"

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._code = new_code(self.profile)

    def lines(self, width: int) -> list[str]:
        return how_to_pair(self._code, min(width, 60))
