"""What every way to play has in common. The session decides, and a front end only shows."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.commands import Command
from termjack.game.old_updates import Update
from termjack.game.table import Ask


class Offer(NamedTuple):
    refusal: str | None  # why it cannot be done now
    cents: int = 0  # that it would stake


Offers = dict[Move | Ask, Offer]


def allowed(offers: Offers) -> list[Move | Ask]:
    return [action for action, offer in offers.items() if not offer.refusal]


class Session(Protocol):
    asks: Sequence[Ask]  # those that it ever offers

    def view(self) -> View: ...

    def why_not(self, command: Command) -> str | None:
        """The reason that a command would be refused now, if it would."""

    def _obey(self, command: Command) -> list[Update]: ...

    def _stake_of(self, ask: Ask) -> int:
        return 0

    def offers(self) -> Offers:
        offers: Offers = {move: Offer(self.why_not(move)) for move in Move}
        return offers | {ask: Offer(self.why_not(ask), self._stake_of(ask)) for ask in self.asks}

    def check(self, command: Command) -> None:
        if reason := self.why_not(command):
            raise Refusal(reason)

    def do(self, command: Command) -> list[Update]:
        """Raises Refusal, and changes nothing, where the command cannot be obeyed."""
        self.check(command)
        return self._obey(command)

    def news(self) -> list[Update]:
        """What has come about with no command, starting with what there is to show on arrival."""
        return []

    def timeout(self) -> float | None:
        """The seconds until there may be news that will not wake the game by itself."""
        return None

    def await_coach(self, seconds: float) -> None:
        """Give a hint or a remark time to become news."""
        return None

    def touch(self) -> list[Update]:
        """The player has pressed a key, and so is still there."""
        return []

    def leave(self, for_good: bool) -> None:
        """The session is over, by the player's choice or not."""
        return None
