"""A match on the tour, and its form in the save."""

import json
from dataclasses import dataclass, field
from typing import Any

from termjack.engine.cards import DECK, Card
from termjack.engine.match import OLD_HANDS, HandResult, Length, Match, match_rules
from termjack.engine.moves import Bet, Move
from termjack.modes.match.rivals import Rival, Stop, decide, stops
from termjack.profile.stored_table import StoredTable, restore_table, store_table
from termjack.store.codec import build, encode

YOU = 0  # the player's seat


@dataclass
class Decision:
    """One of the player's, beside the coach's. A bet is its cents."""

    hand: int
    cards: list[Card]  # none for a bet
    upcard: Card
    made: Move | int
    best: Move | int
    chance: float
    best_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


@dataclass
class Chances:
    """The player's, of winning the match."""

    hand: int
    first: float  # before betting
    last: float  # after their last decision


@dataclass
class TourMatch:
    """A match, with its rivals and what the coach has noted of it."""

    stop: Stop
    match: Match
    hinted: bool = False
    costliest: Decision | None = None
    chances: list[Chances] = field(default_factory=list)

    @classmethod
    def begin(cls, number: int, seed: str) -> "TourMatch":
        stop = stops()[number - 1]
        return cls(stop, Match.begin(stop.rules, len(stop.rivals) + 1, seed))

    def rivals_move(self) -> tuple[Move | Bet, int] | None:
        """If it is a rival's turn: its move, and its seat."""
        seat = self.match.turn
        if seat is None or seat == YOU:
            return None
        return decide(self.stop.rivals[seat - 1], self.match.view(seat), self.stop.readings), seat

    @property
    def names(self) -> list[str]:
        return ["You", *(rival.name for rival in self.stop.rivals)]

    @property
    def rivals(self) -> dict[int, Rival]:
        return dict(enumerate(self.stop.rivals, 1))

    @property
    def is_begun(self) -> bool:
        """Whether the player has made a bet."""
        return bool(self.match.log or self.match.view(YOU).bets[YOU])


@dataclass
class _Stored:
    """A TourMatch, as the save has it."""

    stop: int
    table: StoredTable
    hand: int
    log: list[HandResult]
    hinted: bool
    costliest: Decision | None
    chances: list[Chances] = field(default_factory=list)
    hands: Length = OLD_HANDS


def store(playing: TourMatch) -> dict[str, Any]:
    match = playing.match
    stored = _Stored(
        stop=playing.stop.number,
        table=store_table(match.table),
        hand=match.hand,
        log=match.log,
        hinted=playing.hinted,
        costliest=playing.costliest,
        chances=playing.chances,
        hands=match.hands,
    )
    data: dict[str, Any] = json.loads(encode(stored))
    return data


def restore(data: dict[str, Any]) -> TourMatch:
    """Raises ValueError unless play can go on from it."""
    stored = build(_Stored, data)
    if not 1 <= stored.stop <= len(stops()):
        raise ValueError("its stop is unknown")
    stop = stops()[stored.stop - 1]
    players = len(stop.rivals) + 1
    match = Match(restore_table(stored.table), players, stored.hand, stored.log, stored.hands)
    if match.table.rules != match_rules(stop.rules) or not _adds_up(match):
        raise ValueError("the chips do not add up")
    return TourMatch(stop, match, stored.hinted, stored.costliest, stored.chances)


def _adds_up(match: Match) -> bool:
    seats, results = match.table.seats, [r for played in match.log for r in played.seats]
    named = {*seats, *(r.seat for r in results), *(s for played in match.log for s in played.out)}
    cards = {card for result in results for hand in result.hands for card in hand.cards}
    if not (named <= set(range(match.players)) and cards <= set(DECK)):
        return False
    if match.hand - len(match.log) not in (0, 1) or YOU not in seats or YOU in match.places():
        return False
    if match.hand_is_over != (bool(match.table.dealer) and not match.table.is_open):
        return False
    if not match.hand_is_over and all(seat.next_stake for seat in seats.values()):
        return False
    chips = match.stacks()
    return set(match.remaining) <= set(seats) and all(
        chips[number] == seat.bankroll + (seat.round.staked if match.table.is_open else 0)
        for number, seat in seats.items()
    )
