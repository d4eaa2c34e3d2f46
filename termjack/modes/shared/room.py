"""The shared table and those at it: seats, bets and clocks. It has no files or clock of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from termjack.engine import events
from termjack.engine.cards import Card
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.seat import DECIDING, QUESTIONS, Round
from termjack.engine.shoe import Shoe
from termjack.engine.steps import steps
from termjack.engine.table import MOST_SEATS, Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.company import REMARK_SECONDS
from termjack.modes.shared.presence import Presence
from termjack.profile.ledger import Played, played

BET_SECONDS, MOVE_SECONDS = 15, 20
READ_SECONDS = 3  # that a result stays up for anyone who has not bet again
IDLE_SECONDS = 300
_FEED_LENGTH, _BIG_WIN = 6, 100_00
NO_SEAT = "Every seat is taken; the next free one is yours"


@dataclass(frozen=True)
class Happening:
    """An entry in the feed."""

    number: int
    name: str
    kind: Literal["arrived", "left", "won", "said"]
    remark: str = ""
    cents: int = 0


@dataclass
class SeatedPlayer(Presence):
    """A profile that is at the table, or is still owed a result by it."""

    seat: int | None = None
    bankroll: int = 0  # while there is no seat to hold it
    bet: int = 0  # for the next deal
    turn: int = 0  # counts the decisions, so that a move meant for one cannot land on the next
    decide_by: float | None = None
    timed_out: bool = False  # in this round, so that the rest of it is not waited for
    lapsed: bool = False  # timed out in this round, even if a key has been pressed since
    cards: list[Card] = field(default_factory=list)  # of this round, in dealing order
    remarked_at: float = 0.0
    net_cents: int = 0  # since they came, through any dropped connection
    paid_round: int = 0  # the last that the profile's save has from this table
    results: list[Played] = field(default_factory=list)  # until the profile's save has them


@dataclass
class Room:
    """The table, its guests, and the time of the next deal."""

    table: Table
    name: str = ""  # tells its rounds from those of another home's table
    guests: list[SeatedPlayer] = field(default_factory=list)  # in order of arrival
    round: int = 0  # the number of the open or last round
    deal_at: float | None = None
    ended_at: float = 0.0
    notice: str = ""  # for everyone, until the next deal
    feed: list[Happening] = field(default_factory=list)

    @property
    def live(self) -> list[SeatedPlayer]:
        return [player for player in self.guests if player.is_live]

    def find(self, profile: str) -> SeatedPlayer | None:
        return next((player for player in self.guests if player.profile == profile), None)

    def round_of(self, player: SeatedPlayer) -> Round:
        return Round() if player.seat is None else self.table.seats[player.seat].round

    def in_round(self, player: SeatedPlayer) -> bool:
        return self.round_of(player).phase != "bet"

    def is_deciding(self, player: SeatedPlayer) -> bool:
        return self.round_of(player).phase in DECIDING

    def view(self, player: SeatedPlayer) -> View:
        if player.seat is None:
            return self.table.onlooker_view(player.bankroll)
        return self.table.view(player.seat)

    # What a player can do. `run_clocks` must follow each of these.

    def arrive(self, profile: str, pipe: str, now: float) -> SeatedPlayer:
        """A new login takes over the profile's seat and hand."""
        player = self.find(profile)
        was_there = player and player.is_live
        if not player:
            self.guests.append(player := SeatedPlayer(profile, pipe, active_at=now))
        if player.presence == "gone":
            player.net_cents = 0
        if not was_there:
            self._tell(profile, "arrived")
        player.bell = pipe
        if player.decide_by is not None and player.decide_by <= now:  # and nobody enforced it
            player.decide_by = None
        self.touch(player, now)
        return player

    def touch(self, player: SeatedPlayer, now: float) -> None:
        if player.seat is None and player.presence != "here":  # back to the end of the queue
            self.guests.remove(player)
            self.guests.append(player)
        player.presence, player.active_at, player.timed_out = "here", now, False

    def reconcile(self, player: SeatedPlayer, bankroll: int, paid_round: int) -> None:
        """Drop the results that the save has recorded, and then take the save's bankroll."""
        player.paid_round = paid_round
        player.results = [r for r in player.results if (r.shared_round or 0) > paid_round]
        if player.results or self.in_round(player):
            return
        player.bankroll = bankroll
        if player.seat is not None:
            self.table.seats[player.seat].bankroll = bankroll

    def depart(self, player: SeatedPlayer, for_good: bool) -> None:
        """A hand stays where it is, and its clock runs on."""
        if player.is_live:
            self._tell(player.profile, "left")
        player.bet = 0
        player.presence = "gone" if for_good else "dropped"

    def why_not(self, player: SeatedPlayer, move: Move | Bet) -> str | None:
        if player.seat is None:
            return NO_SEAT
        if isinstance(move, Bet) or self.in_round(player):
            return self.table.why_not(move, player.seat)
        return "Your bet is in; wait for the deal" if player.bet else "Place a bet first"

    def bet(self, player: SeatedPlayer, cents: int) -> None:
        if reason := self.why_not(player, Bet(cents)):
            raise Refusal(reason)
        player.bet = cents

    def move(self, player: SeatedPlayer, move: Move, now: float) -> None:
        if reason := self.why_not(player, move):
            raise Refusal(reason)
        assert player.seat is not None
        self._run(partial(self.table.play, move, player.seat), now)
        player.turn, player.decide_by = player.turn + 1, None

    def say(self, player: SeatedPlayer, remark: str, now: float) -> None:
        if 0 <= now - player.remarked_at < REMARK_SECONDS:
            raise Refusal("Give the others a moment before you say more")
        player.remarked_at = now
        self._tell(player.profile, "said", remark=remark)

    def _tell(self, name: str, kind: Any, **details: Any) -> None:
        number = self.feed[-1].number + 1 if self.feed else 1
        self.feed = [*self.feed[1 - _FEED_LENGTH :], Happening(number, name, kind, **details)]

    def adopt(self, rules: Rules, shoe: Shoe) -> None:
        """New rules, if nothing is at stake under the old."""
        if rules == self.table.rules or self.table.is_open or any(g.bet for g in self.guests):
            return
        shoe.shuffle(rules)
        for seat in self.table.seats.values():
            seat.round = Round()
        self.table = Table(rules, shoe, self.table.seats)

    def restart_clocks(self, now: float) -> None:
        self.deal_at = None
        for player in self.guests:
            player.decide_by = None

    # What happens by itself. Any player's game may find that it is due, and do it for all.

    def run_clocks(self, now: float, is_listening: Callable[[str], bool]) -> None:
        for player in self.guests:
            if player.is_live and not is_listening(player.bell):
                self.depart(player, for_good=False)
        self._mind_decisions(now)
        self.mind_seats(now)
        if self._is_time_to_deal(now):
            self._deal(now)
            self._mind_decisions(now)

    def next_due(self) -> float | None:
        """When a clock runs out, if any runs."""
        clocks = [self.deal_at, *(player.decide_by for player in self.guests)]
        return min((due for due in clocks if due is not None), default=None)

    def is_overdue(self, now: float) -> bool:
        return any(
            due is not None and due <= now for due in (self.next_due(), self.next_free_seat())
        )

    def pipes(self) -> list[str]:
        return [player.bell for player in self.live]

    def outline(self) -> list[str]:
        return [player.profile for player in self.live]

    def waits_for(self) -> list[SeatedPlayer]:
        if self.table.is_open:
            return [player for player in self.guests if self.is_deciding(player)]
        seated = [g for g in self.guests if g.seat is not None and g.presence == "here"]
        return [player for player in seated if not player.bet] if self.deal_at else []

    def next_free_seat(self) -> float | None:
        """When an idle player must make way, if anyone is waiting."""
        if not any(player.seat is None and player.presence == "here" for player in self.guests):
            return None
        idle = [g for g in self.guests if g.seat is not None and not (g.bet or self.in_round(g))]
        return min((player.active_at + IDLE_SECONDS for player in idle), default=None)

    def _mind_decisions(self, now: float) -> None:
        for player in self.guests:
            others_wait = any(g.presence == "here" for g in self.guests if g is not player)
            if not (others_wait and self.is_deciding(player)):
                player.decide_by = None
            elif player.decide_by is None or player.decide_by > now + MOVE_SECONDS:
                player.decide_by = now + MOVE_SECONDS
            elif player.decide_by <= now:
                player.timed_out = player.lapsed = True
                player.presence = "out" if player.is_live else player.presence
        # One such move can bring the peek, and with it another player's next decision.
        while late := [g for g in self.guests if g.timed_out and self.is_deciding(g)]:
            asked = self.round_of(late[0]).phase in QUESTIONS
            self.move(late[0], Move.DECLINE if asked else Move.STAND, now)
            if not [g for g in self.guests if g.timed_out and self.is_deciding(g)]:
                self._mind_decisions(now)

    def mind_seats(self, now: float) -> None:
        for player in self.guests:
            idle = now - player.active_at >= IDLE_SECONDS and not player.bet
            if player.seat is not None and not self.in_round(player):
                if idle or player.presence == "gone":
                    player.bankroll, player.seat = self.table.get_up(player.seat), None
                    player.presence = "out" if player.is_live else "gone"
            elif player.seat is None and player.presence == "dropped":
                player.presence = "gone"
        self.guests = [g for g in self.guests if g.is_live or g.seat is not None or g.results]
        for player in self.guests:
            has_room = len(self.table.seats) < MOST_SEATS
            if has_room and player.seat is None and player.presence == "here":
                player.seat, player.active_at = self.table.sit(player.bankroll), now

    def _is_time_to_deal(self, now: float) -> bool:
        if self.table.is_open or not any(player.bet for player in self.guests):
            self.deal_at = None
            return False
        if self.deal_at is None or self.deal_at > now + BET_SECONDS:
            self.deal_at = now + BET_SECONDS
        without_bets = [g for g in self.live if g.seat is not None and not g.bet]
        if not any(player.presence == "here" for player in without_bets):
            reading = any(self.round_of(player).hands for player in without_bets)
            self.deal_at = min(self.deal_at, self.ended_at + READ_SECONDS if reading else now)
        return self.deal_at <= now

    def _deal(self, now: float) -> None:
        self.deal_at, self.notice = None, ""
        for player in self.guests:
            if player.seat is None:
                continue
            if player.bet and not self.table.why_not(Bet(player.bet), player.seat):
                self.table.seats[player.seat].next_stake = player.bet
            elif player.presence == "here":
                player.presence = "out"  # or every deal would wait for them
            player.bet, player.cards = 0, []
            player.timed_out = player.lapsed = False
            player.turn += 1
        if any(seat.next_stake for seat in self.table.seats.values()):
            # A save may be ahead of a table that was restored from an old copy.
            self.round = max(self.round, *(player.paid_round for player in self.guests)) + 1
            self._run(self.table.deal, now)

    def _run(self, play: Callable[[], list[events.Event]], now: float) -> None:
        """Have the engine do something, and queue the results if that ends the round."""
        before, by_seat = (
            self.table.onlooker_view(0),
            {player.seat: player for player in self.guests},
        )
        happened = play()
        for event in happened:
            if isinstance(event, events.Dealt):
                by_seat[event.seat].cards.append(event.card)
        if self.table.is_open:
            return
        ending = steps(before, happened)
        self.ended_at = now
        for player in self.guests:
            if player.seat is not None and self.round_of(player).hands:
                entry = played(0, self.table, ending, player.seat)
                entry.shared_round, entry.dealt = self.round, _as_if_alone(player, self.table)
                entry.shared_table, entry.timed_out = self.name, player.lapsed
                player.results.append(entry)
                player.net_cents += entry.net_cents
                if entry.net_cents >= _BIG_WIN:
                    self._tell(player.profile, "won", cents=entry.net_cents)


def _as_if_alone(player: SeatedPlayer, table: Table) -> list[Card]:
    """The order that would deal this player the same round at a table for one."""
    first, second, *draws = player.cards
    up, hole, *dealers_draws = table.dealer
    return [first, up, second, hole, *draws, *dealers_draws]
