"""What every way to play, and every page, has in common. It decides, and a front end only shows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer, Rank
from termjack.game.scene import Scene
from termjack.game.updates import Update


class Guide(NamedTuple):
    """What the help says first."""

    heading: str = ""
    text: str = ""
    shoe: str = ""  # where the cards do not come from the table's own
    rules: Sequence[tuple[str, str]] = ()  # with their labels, in place of the table's
    moves: Mapping[Move, str] = {}  # those that are explained otherwise than at a table


class Session(ABC):
    is_away = False  # from the table below it, so that its keys do not count as being there
    is_home = False  # what a menu letter opens lies over it, and not in its place
    is_ranked = False  # so that it never goes on unsaved
    guide = Guide()
    comes_back_by = ""  # for a game in play: the entry's word, and any more, that opens it again

    def __init__(self, game: Game) -> None:
        self.game, self.profile = game, game.profile
        self._waiting_news: list[Update] = []

    @property
    def rules(self) -> Rules:
        """Those that give the screen its look, and that the help explains."""
        return self.game.table.rules

    @abstractmethod
    def scene(self) -> Scene: ...

    def offers(self) -> list[Offer]:
        return [self.way_back(other_keys=["Esc", "Backspace", "Enter"])]

    @property
    def is_in_play(self) -> bool:
        """So that a slip of the finger must not open something else."""
        return bool(self.comes_back_by)

    def way_back(
        self, label: str = "Back", other_keys: Sequence[str] = ("Esc", "Backspace")
    ) -> Offer:
        offer = Offer(BACK, "Tab", label, lambda _: self.game.close(self), rank=Rank.WAY_OUT)
        return offer._replace(other_keys=other_keys, other_words=["leave"])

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


def soonest(*timeouts: float | None) -> float | None:
    return min((seconds for seconds in timeouts if seconds is not None), default=None)
