"""The page after a match among friends."""

from termjack.engine.rules import Rules
from termjack.game.company import MATCH_KEY
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Graph, Header, Page
from termjack.game.session import Session
from termjack.modes.match.table import guide_for


class StandingsPage(Session):
    is_away, guide = True, guide_for()  # as a rematch will be

    def __init__(self, game: Game, rules: Rules, graph: Graph, lines: list[str]) -> None:
        """`lines` are what line mode has yet to say."""
        super().__init__(game)
        self._rules, self._page = rules, Page(Header("The result"), graph, spoken=lambda _: lines)

    @property
    def rules(self) -> Rules:
        return self._rules

    def offers(self) -> list[Offer]:
        back = self.way_back()
        go_on = back._replace(word="", key="Enter", label="Go on", rank=Rank.MAIN, deals=True)
        rematch = Offer("rematch", MATCH_KEY, "Rematch", self._rematch)
        return [go_on._replace(other_keys=["Space", "F8"]), rematch, back]

    def _rematch(self, _: str) -> None:
        """It calls one, or accepts the one that has been called."""
        self.game.go("rematch")

    def scene(self) -> Page:
        return self._page
