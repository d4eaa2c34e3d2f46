"""The page after a match among friends."""

from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Graph, Header, Note, Page
from termjack.game.session import Session
from termjack.modes.friends.invitations import Invitations
from termjack.modes.match.table import guide_for
from termjack.store.paths import shown_name


class ResultPage(Session):
    is_away, guide = True, guide_for()

    def __init__(self, game: Game, rules: Rules, graph: Graph, lines: list[str]) -> None:
        """`lines` are what line mode has yet to say."""
        super().__init__(game)
        self._graph, self._invitations = graph, Invitations(game.profile)
        self._rules, self._page = rules, Page(Header("The result"), graph, spoken=lambda _: lines)

    @property
    def rules(self) -> Rules:
        return self._rules

    def offers(self) -> list[Offer]:
        back = self.way_back()
        table = back._replace(word="", key="Enter", label="Table", rank=Rank.MAIN, deals=True)
        rematch = Offer("rematch", "w", "Rematch", self._rematch)
        return [table._replace(other_keys=["Space", "F8"]), rematch, back]

    def _rematch(self, _: str) -> None:
        """It calls one, or accepts the one that has been called."""
        self.game.go("join", "match")

    def scene(self) -> Page:
        call = self._invitations.look()
        if not call or call.state not in ("invited", "called"):
            return self._page
        called = Note(f"{shown_name(call.players[0])} calls a rematch: press w to play.", "accent")
        return self._page._replace(body=self._graph._replace(above=[called, *self._graph.above]))
