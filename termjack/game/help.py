"""The help: how to play, the keys and this table's rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from termjack.coach.chart import Chart
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.game.coaching.worker import Job
from termjack.game.game import Game
from termjack.game.offers import Offer
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.game.table import ever_offered
from termjack.text.layout import Heading, fold, labelled, working
from termjack.text.rulebook import about, edge_sentence, rulebook

_MOVES = {
    Move.HIT: "Take another card.",
    Move.STAND: "Keep what you have. The dealer then draws to 17.",
    Move.DOUBLE: "Stake as much again, for just one more card.",
    Move.SPLIT: "Make two hands of a pair, each with its own stake.",
    Move.SURRENDER: "Give up at once, and keep half of your stake.",
    Move.INSURE: "A side bet that the dealer's ace has a ten under it.",
}


def how_to_play(rules: Rules, width: int, reworded: Mapping[Move, str] = {}) -> list[str]:
    aces = " Here two or more aces each count 1." if rules.low_aces else ""
    basics = (
        "Get nearer to 21 than the dealer. Past 21 you bust, and lose. "
        "J, Q and K count 10. An ace counts 11, or 1 if 11 would bust you. "
        f"A hand whose ace still counts 11 is soft: no one card can bust it.{aces}"
    )
    moves = [
        ("Insurance" if move is Move.INSURE else rules.word(move), reworded.get(move, text))
        for move, text in _MOVES.items()
        if ever_offered(rules, move)
    ]
    return [*fold(basics, width), "", *labelled(moves, width)]


class Help(Session):
    """About the session below it. The front end lists that one's offers, as keys or as words."""

    def __init__(self, game: Game, list_offers: Callable[[int], list[str]]) -> None:
        super().__init__(game)
        self._rules, self.guide = game.sessions[-1].rules, game.sessions[-1].guide
        self._list_offers = list_offers
        self._chart: Job[Chart] | None = None  # for the house edge, once that is wanted

    @property
    def rules(self) -> Rules:
        return self._rules

    def offers(self) -> list[Offer]:
        return [self.way_back(other_keys=["Esc", "Backspace", "Enter", "?"])]

    def scene(self) -> Page:
        text = Text(self._lines, self._chart and self._chart.progress)
        return Page(Header("Help", figure=self.rules.title), text, spoken=self._spoken)

    def _edge(self) -> str:
        if self.guide.shoe:
            return ""
        self._chart = self.game.worker.chart(self.rules)
        chart = self._chart.so_far
        return edge_sentence(chart.house_edge) if chart.complete else working(chart.progress)

    def _lines(self, width: int) -> list[str]:
        rules, guide = self.rules, self.guide
        own = [Heading(guide.heading), *fold(guide.text, width), ""] if guide.text else []
        how = how_to_play(rules, width, guide.moves)
        game = [Heading("How to play"), *how, "", *self._list_offers(width)]
        if guide.rules:
            return [*own, *labelled(guide.rules, width), "", *game]
        table = [
            Heading("This table"),
            *fold(about(rules), width),
            *rulebook(rules, width, guide.shoe),
            *fold(self._edge(), width),
        ]
        return [*own, *table, "", *game] if guide.shoe else [*own, *game, "", *table]

    def _spoken(self, width: int) -> Iterable[str]:
        return [
            *fold(self.guide.text, width),
            *(f"{label}: {text}" for label, text in self.guide.rules),
            *how_to_play(self.rules, width, self.guide.moves),
            *self._list_offers(width),
        ]


class RulesPage(Help):
    """The part about the table, which line mode has a word for."""

    def __init__(self, game: Game, _: str) -> None:
        super().__init__(game, lambda width: [])

    def _spoken(self, width: int) -> Iterator[str]:
        yield from fold(about(self.rules), width)
        yield from rulebook(self.rules, width, self.guide.shoe)
        if not self.guide.shoe:
            yield from self.game.worker.chart(self.rules).awaited()
            yield self._edge()
