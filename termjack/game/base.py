"""What the game and its front ends ask of a session. Nothing here knows of the game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.offers import Offer
from termjack.game.scene import Scene
from termjack.game.updates import Update


class Guide(NamedTuple):
    """What the help says first."""

    heading: str = ""
    text: str = ""
    shoe: str = ""  # where the cards do not come from the table's own
    rules: Sequence[tuple[str, str]] = ()  # with their labels, in place of the table's
    moves: Mapping[Move, str] = {}  # those that are explained otherwise than at a table


class BaseSession(ABC):
    is_away = False  # a key here should not keep the player's seat at the shared table
    is_home = False  # it stays open under whatever a menu letter opens
    is_ranked = False  # so it must never go on unsaved
    guide = Guide()
    comes_back_by = ""  # for a game in play: the line-mode words that open it again

    def __init__(self) -> None:
        self._waiting_news: list[Update] = []

    @property
    @abstractmethod
    def rules(self) -> Rules:
        """Those that give the screen its look, and that the help explains."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def offers(self) -> list[Offer]: ...

    @property
    def is_in_play(self) -> bool:
        """If so, the menu's letters do nothing here, in case a finger slips."""
        return bool(self.comes_back_by)

    def post(self, *updates: Update) -> None:
        """They come with the next news."""
        self._waiting_news += updates

    def news(self) -> list[Update]:
        """What has come about with no key, starting with what there is to tell on arrival."""
        waiting, self._waiting_news = self._waiting_news, []
        return waiting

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


class HomeTable(BaseSession):
    """The table that has the bankroll: the player's own, or the shared one."""

    @abstractmethod
    def view(self) -> View: ...

    def why_busy(self) -> str | None:
        """Why the player cannot go and play something else now."""
        return None

    def step_away(self) -> None:
        """Keep any seat, and sit out. Raises Refusal while the player is busy."""
        return None

    @abstractmethod
    def get_up(self) -> None:
        """For another table. Raises Refusal in the middle of a round."""
