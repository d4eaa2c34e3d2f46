"""The tour's map: its stops, and the marked one's rivals."""

from functools import partial

from termjack.engine.money import dollars
from termjack.engine.rules import Rules
from termjack.game.browsing import Chooser
from termjack.game.game import Game
from termjack.game.offers import Offer
from termjack.game.scene import TROPHY, Choice, Header, Item, Note, Tile
from termjack.game.updates import Update
from termjack.modes.match.progress import tour_state
from termjack.modes.match.rivals import Rival, Stop, stops
from termjack.modes.match.table import guide_for
from termjack.modes.match.tour import open_match, why_closed
from termjack.profile.tour import STOPS
from termjack.text.differences import what_differs
from termjack.text.layout import listed, plural
from termjack.text.rulebook import main_rules

_GOAL = "Survive two knock-outs, and have the most chips after 6 hands."
_LONGEST_RULES = 136  # characters


class TourMap(Chooser):
    """It has the marked stop's colours, and marks each new stop as it opens."""

    is_away, guide = True, guide_for()

    def __init__(self, game: Game, _: str) -> None:
        super().__init__(game)
        self._tour = self.profile.player.tour
        self._known: object = None
        self._in_play: Stop | None = None

    @property
    def rules(self) -> Rules:
        return stops()[self.at].rules

    def news(self) -> list[Update]:
        now = (self._tour.match, self._tour.next_stop)
        if self.game.sessions[-1] is self and now != self._known:
            self._known, playing = now, open_match(self._tour)
            self._in_play = playing.stop if playing and playing.is_begun else None
            self.at = (playing.stop.number if playing else self._tour.next_stop) - 1
        return super().news()

    def _is_open(self, stop: Stop) -> bool:
        return self.profile.practice or self._tour.is_open(stop.number)

    def items(self) -> list[Item]:
        return list(map(self._item, stops()))

    def _item(self, stop: Stop) -> Item:
        number, record, is_open = str(stop.number), self._tour.at(stop.number), self._is_open(stop)
        refusal = None if is_open else why_closed(self._tour, stop.number)
        if self._in_play and self._in_play != stop:
            refusal = f"Your match at stop {self._in_play.number} must be finished first"
        state = "open" if is_open else "closed"
        if record.won:
            state = "won, no hints" if record.unaided else "won"
        offer = Offer("", number, stop.rules.title, partial(self._play, number), refusal)
        tile = Tile(stop.rules.theme, TROPHY if record.won else number, is_dim=not is_open)
        return Item(offer, "in play" if stop == self._in_play else state, tile=tile, waits=True)

    def _play(self, stop: str, _: str) -> None:
        self.game.go("match", stop)

    def offers(self) -> list[Offer]:
        marked, *others = super().offers()
        label = "Go on" if stops()[self.at] == self._in_play else "Play"
        choose = Offer("", f"1-{STOPS}", "Choose", lambda _: None)
        return [
            marked._replace(label=label, other_keys=["Space", "F5"], deals=True),
            choose,
            *others,
        ]

    def scene(self) -> Choice:
        stop, record = stops()[self.at], Note(self._record_at(stops()[self.at]), "quiet")
        differs = what_differs(stop.rules)
        rules = next((text for text in differs if len(text) <= _LONGEST_RULES), differs[-1])
        scouted = [f"{who.face} {who.name:8}{what}" for who, what in self._scouting(stop)]
        empty_seats = max(len(each.rivals) for each in stops()) - len(scouted)
        notes = [
            Note(rules or f"{main_rules(stop.rules)[0]}.", "quiet"),
            *(Note(line.ljust(max(map(len, scouted)))) for line in scouted),
            *[Note("")] * empty_seats,
            record,
            Note(self._to_beat() or _GOAL, "accent"),
        ]
        brief = [Note(f"Against {_rivals_at(stop)}."), record, Note(self._to_beat())]
        header = Header("The tour", figure=tour_state(self._tour))
        return Choice(header, self.items(), self.at, notes, brief, spoken=self._spoken)

    def _record_at(self, stop: Stop) -> str:
        record = self._tour.at(stop.number)
        if not record.won:
            return (
                f"No win in {plural(record.played, 'match', 'matches')}." if record.played else ""
            )
        unaided = f", {record.unaided} without hints" if record.unaided else ""
        best = dollars(record.best_cents)
        return f"Won {record.won} of {record.played}{unaided}. Best stack {best}."

    def _to_beat(self) -> str:
        """For a champion."""
        tour = self._tour
        if tour.trophies < STOPS:
            return ""
        best = plural(tour.best_streak, "win")
        return f"Champion! To beat: {best} in a row at stop {STOPS}. You are on {tour.streak}."

    def _scouting(self, stop: Stop) -> list[tuple[Rival, str]]:
        """A rival's habit is written down once it has been met."""
        seen = [at for at in stops() if self._tour.at(at.number).played or at == self._in_play]
        met = {rival for at in seen for rival in at.rivals}
        return [(rival, rival.tell if rival in met else "not met yet") for rival in stop.rivals]

    def _spoken(self, width: int) -> list[str]:
        lines = []
        for stop in stops():
            state = (self._record_at(stop) or "Open.") if self._is_open(stop) else "Closed."
            lines.append(
                f"Stop {stop.number}: {stop.rules.title}, against {_rivals_at(stop)}. {state}"
            )
        return [
            *lines,
            *filter(None, [self._to_beat()]),
            *(f"{who.name}: {what}." for who, what in self._scouting(stops()[self.at])),
            "Type match to play the next stop, or match and a stop's number.",
        ]


def _rivals_at(stop: Stop) -> str:
    return listed([rival.name for rival in stop.rivals])
