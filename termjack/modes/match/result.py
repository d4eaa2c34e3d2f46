"""The page after a match on the tour: the place, what it earned, and where it turned."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from termjack.engine.money import dollars
from termjack.engine.rules import Rules
from termjack.game.betting import menu_words
from termjack.game.game import Game
from termjack.game.offers import AGAIN, BACK, NEXT, Offer, Rank
from termjack.game.scene import Graph, Header, Note, Page
from termjack.game.session import Session
from termjack.game.table import Ask, TableSession
from termjack.game.updates import Update
from termjack.modes.match.rivals import stops
from termjack.modes.match.stored import YOU, TourMatch
from termjack.modes.match.table import guide_for, stack_histories
from termjack.modes.match.turning_point import where_it_turned
from termjack.modes.match.words import PLACES
from termjack.profile.feats import announcement
from termjack.profile.tour import STOPS


class MatchOutcome(NamedTuple):
    """The player's place is settled, and is on the record."""

    playing: TourMatch
    place: int
    gave_up: bool
    is_first_win: bool  # at this stop
    crowns: bool  # it finishes the tour
    record_before: int  # the largest winning stack here until now
    feats: Sequence[str]

    @property
    def won(self) -> bool:
        return self.place == 1

    @property
    def opens_a_stop(self) -> bool:
        return self.is_first_win and self.playing.stop.number < STOPS


class ResultPage(Session):
    """`table` is the match's own session, where the rest of it may be watched."""

    is_away, guide = True, guide_for()

    def __init__(self, game: Game, result: MatchOutcome, table: TableSession) -> None:
        super().__init__(game)
        self._result, self._stop, self._table = result, result.playing.stop, table

    @property
    def rules(self) -> Rules:
        return self._stop.rules

    def offers(self) -> list[Offer]:
        here, next_stop = self._stop.number, self._stop.number + self._result.opens_a_stop
        again = Offer(AGAIN, "", "Again", lambda _: self._play(str(here)))
        onward = Offer(NEXT, "", "Next", lambda stop: self._play(stop or str(next_stop)))
        back = self.way_back()
        # After a first win the map, which lies below, shows the new trophy.
        first = back._replace(label="Go on") if self._result.is_first_win else again
        return [
            first._replace(word="", key="Enter", other_keys=["Space"], rank=Rank.MAIN, deals=True),
            again,
            onward._replace(other_words=["match"]),
            Offer("watch", "", "Watch", self._watch, self._table.why_not(Ask.NEXT)),
            back,
            *(offer for offer in menu_words(self) if offer.word != "match"),
        ]

    def _play(self, stop: str) -> None:
        self.game.go("match", stop)
        self.game.close(self)

    def _watch(self, _: str) -> list[Update]:
        updates: list[Update] = []
        while not self._table.why_not(Ask.NEXT):
            updates += self._table.do(Ask.NEXT)
        return updates

    def scene(self) -> Page:
        result, playing = self._result, self._result.playing
        graph = Graph(
            names=playing.names,
            stacks=stack_histories(playing.match),
            you=YOU,
            above=[
                Note(headline(result), "accent"),
                Note(" ".join(self._rewards())),
            ],
            below=[Note(where_it_turned(result.playing, result.won, result.gave_up))],
            banner=("CHAMPION" if result.crowns else "WINNER") if result.won else "",
            is_grand=result.crowns,
        )
        watch = "" if self._table.why_not(Ask.NEXT) else "watch to see the rest, "
        onward = "next for the next stop, " if result.opens_a_stop else ""
        question = f"Type {watch}{onward}again for another match here, or {BACK}."
        header = Header(f"Stop {self._stop.number}", figure=self.rules.title)
        return Page(header, graph, question=question, spoken=partial(self._spoken, graph))

    def _rewards(self) -> list[str]:
        earned = [] if self.profile.practice else rewards(self._result)
        return [*filter(None, [self.profile.why_not_kept]), *earned]

    def _spoken(self, graph: Graph, width: int) -> list[str]:
        lines = [headline(self._result), *self._rewards()]
        stacks = [
            f"{name}: {', '.join(dollars(chips) for _, chips in pairwise(history))}."
            for name, history in zip(graph.names, graph.stacks, strict=True)
            if len(history) > 1
        ]
        if not stacks:
            return lines
        return [*lines, "The stacks, hand by hand:", *stacks, graph.below[0].text]


def rewards(result: MatchOutcome) -> list[str]:
    stop, chips, lines = result.playing.stop.number, result.playing.match.stacks()[YOU], []
    if result.opens_a_stop:
        lines.append(f"Stop {stop + 1}, {stops()[stop].rules.title}, is now open.")
    elif result.won and chips > result.record_before > 0:
        lines.append(f"{dollars(chips)} beats your record here, {dollars(result.record_before)}.")
    return [*lines, *map(announcement, result.feats)]


def headline(result: MatchOutcome) -> str:
    playing = result.playing
    if result.gave_up:
        return "You gave up, which counts as a loss."
    if not result.won:
        return f"You finish {PLACES[result.place]} of {playing.match.players}."
    unaided = "" if playing.hinted else ", without hints"
    if result.crowns:
        return f"You are the champion of the tour{unaided}!"
    return f"You win at {playing.stop.rules.title}{unaided}!"
