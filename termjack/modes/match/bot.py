"""Matches for a program, and a match as JSON."""

from termjack.bot import Json, converse, hand_json, state
from termjack.engine.events import Event
from termjack.engine.match import LEAST_BET, MOST_BET
from termjack.engine.moves import parse_move
from termjack.errors import Refusal
from termjack.modes.match.stored import YOU, TourMatch
from termjack.modes.match.tour import practice_match


def match_json(playing: TourMatch) -> Json:
    match, names = playing.match, playing.names
    seen, rules, place = match.view(YOU), match.table.rules, match.places().get(YOU)
    return {
        "hand": match.hand,
        "hands": match.hands,
        "min_bet_cents": LEAST_BET,
        "max_bet_cents": MOST_BET,
        "place": place,
        "players": [
            {
                "name": names[seat],
                "you": seat == YOU,
                "chips_cents": chips,
                "stake_cents": seen.bets[seat],
                "hands": [hand_json(rules, hand) for hand in seen.at(seat).hands],
                "out": seat not in match.remaining,
            }
            for seat, chips in enumerate(match.stacks())
        ],
        "log": [
            {
                "dealer": played.dealer,
                "out": [names[seat] for seat in played.out],
                "seats": [
                    {
                        "name": names[result.seat],
                        "stake_cents": result.stake_cents,
                        "hands": [hand_json(rules, hand) for hand in result.hands],
                        "net_cents": result.net_cents,
                    }
                    for result in played.seats
                ],
            }
            for played in match.log
        ],
    }


class MatchBot:
    """One match after another. It waits at the program's turn, or once its place is settled."""

    def __init__(self, stop: int, seed: str) -> None:
        self._stop, self._seed, self._played = stop, seed, 0
        self._begin()

    def run(self) -> None:
        converse(self._obey, self._state)

    def _begin(self) -> list[Event]:
        self._playing = practice_match(self._stop, self._seed, self._played)
        self._match, self._played = self._playing.match, self._played + 1
        self._last_round = self._match.view(YOU).view
        return self._play_on()

    def _obey(self, line: str) -> list[Event]:
        if YOU not in self._match.places():
            return self._match.play(parse_move(line), YOU) + self._play_on()
        if line.strip().lower() != "again":
            raise Refusal("The match is over; again starts another")
        return self._begin()

    def _play_on(self) -> list[Event]:
        match, happened = self._match, []
        while match.turn != YOU and YOU not in match.places():
            if turn := self._playing.rivals_move():
                happened += match.play(*turn)
            else:
                self._last_round = match.view(YOU).view
                match.next_hand()
        return happened

    def _state(self, happened: list[Event]) -> Json:
        """As at a table for one, the last round stays until the next deal."""
        view = self._match.view(YOU).view
        if not view.dealer:
            last = self._last_round
            view = view._replace(dealer=last.dealer, hands=last.hands, insurance=last.insurance)
        own = [event for event in happened if getattr(event, "seat", YOU) == YOU]
        over = {"phase": "over", "legal": ["again"]} if YOU in self._match.places() else {}
        return state(view, own) | over | {"match": match_json(self._playing)}
