"""What every way to play, and every page, has in common. It decides, and a front end only shows."""

from collections.abc import Sequence

from termjack.engine.rules import Rules
from termjack.game.base import BaseSession
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer, Rank


class Session(BaseSession):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.profile = game, game.profile

    @property
    def rules(self) -> Rules:
        return self.game.table.rules

    def offers(self) -> list[Offer]:
        return [self.way_back(other_keys=["Esc", "Backspace", "Enter"])]

    def way_back(
        self, label: str = "Back", other_keys: Sequence[str] = ("Esc", "Backspace")
    ) -> Offer:
        offer = Offer(BACK, "Tab", label, lambda _: self.game.close(self), rank=Rank.WAY_OUT)
        return offer._replace(other_keys=other_keys, other_words=["leave"])


def soonest(*timeouts: float | None) -> float | None:
    return min((seconds for seconds in timeouts if seconds is not None), default=None)
