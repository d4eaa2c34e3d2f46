"""Keys that flash to catch the eye, as the buttons of Jacks BlackJack did."""

from termjack.tui.draw.widgets.keys import Controls

DEAL_KEYS = frozenset({"F5", "Enter"})
PAIR_KEYS = frozenset({"F1", "h", "F2", "p", "F5", "s"})
_CHANGES, _SECONDS = 5, 0.22  # three flashes, after which an idle game sends nothing again


class Flash:
    def __init__(self) -> None:
        self._keys = frozenset[str]()
        self._changes_left = 0
        self.deadline: float | None = None

    def watch(self, keys: frozenset[str], now: float) -> None:
        """Start when the keys that call for it change."""
        if keys != self._keys:
            self._keys, self._changes_left = keys, _CHANGES if keys else 0
            self.deadline = now + _SECONDS if keys else None

    def tick(self) -> None:
        assert self.deadline is not None
        self._changes_left -= 1
        self.deadline = self.deadline + _SECONDS if self._changes_left else None

    def shown_on(self, controls: Controls) -> Controls:
        return controls._replace(flashing=self._keys) if self._changes_left % 2 else controls
