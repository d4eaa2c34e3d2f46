"""What every screen that shows a session has in common."""

from collections.abc import Sequence

from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.commands import Command
from termjack.game.old_session import Offers, Session
from termjack.game.old_updates import Update
from termjack.game.table import Ask
from termjack.keys import Action
from termjack.tui.screens.flash import PAIR_KEYS, Flash
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.screens.places import ToChart
from termjack.tui.screens.round_state import RoundState

DEALING_KEYS = ("Space", "Enter", "F8")


class SessionScreen(Screen):
    """Sends commands, takes in updates, and keeps time for the animation and the session."""

    shows_remark = True

    def __init__(self, stack: Stack, session: Session) -> None:
        super().__init__(stack)
        self._session, self._round = session, RoundState(stack, session.view())
        self._offers = session.offers()
        self._news_due: float | None = None
        self._flash = Flash()

    @property
    def _view(self) -> View:
        return self._round.view

    @property
    def _offers_shown(self) -> Offers:
        """None while cards are still to come."""
        return {} if self.busy else self._offers

    @property
    def rules(self) -> Rules:
        return self._view.rules

    @property
    def busy(self) -> bool:
        return self._round.busy

    @property
    def deadline(self) -> float | None:
        due = (self._round.deadline, self._flash.deadline, self._news_due)
        return min((time for time in due if time is not None), default=None)

    def tick(self) -> None:
        if self._round.deadline is not None and self._round.deadline <= self.stack.now:
            self._round.tick()
        elif self._flash.deadline is not None and self._flash.deadline <= self.stack.now:
            self._flash.tick()
        else:
            self._news_due = None  # the poll that follows has the news

    def skip(self) -> None:
        self._round.skip()

    def only_skips(self, key: str) -> bool:
        """A key to hurry the dealer must not deal over a result that was never seen."""
        return self.busy and self._view.phase == "bet" and key in DEALING_KEYS

    def poll(self) -> None:
        self._show(self._session.news())
        patience = self._session.timeout()
        self._news_due = None if patience is None else self.stack.now + max(patience, 0.001)
        flashes = self.style.theme.flashes and self.profile.settings.speed != "instant"
        self._flash.watch(self._keys_to_flash() if flashes else frozenset(), self.stack.now)

    def _keys_to_flash(self) -> frozenset[str]:
        return PAIR_KEYS if Move.SPLIT in self._view.legal and not self.busy else frozenset()

    def key_seen(self) -> None:
        self._show(self._session.touch())

    def update(self, update: Update) -> None:
        self._round.update(update)

    def _do(self, command: Command) -> None:
        self._show(self._session.do(command))

    def _show(self, updates: Sequence[Update]) -> None:
        """The offers change only with an update, and most looks for news bring none."""
        for update in updates:
            self.update(update)
        if updates:
            self._offers = self._session.offers()

    def _look(self, action: object) -> bool:
        """Obey a key that only changes what is shown, if this is one."""
        if action is Action.VIEW:
            self.profile.change(
                display="text" if self.profile.settings.display == "cards" else "cards"
            )
        elif action is Action.CHART and Ask.CHART in self._offers:
            self._session.check(Ask.CHART)
            self.stack.go(ToChart(self._view))
        elif action is Action.HINT and Ask.HINT in self._offers:
            self._do(Ask.HINT)
        else:
            return False
        return True
