"""A match: equal stacks, bets and moves in turn, knock-outs, and the largest stack wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.events import Event
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.seat import DECIDING, Hand, Seat
from termjack.engine.shoe import Shoe
from termjack.engine.table import MOST_SEATS, Table
from termjack.engine.view import Neighbour, View
from termjack.errors import Refusal

Length = Literal[6, 12]  # in hands
HANDS: Length = 6
OLD_HANDS: Length = 12  # for a match that was stored without its length
ONLOOKER = MOST_SEATS
KNOCKOUTS = {HANDS: (2, 4), OLD_HANDS: (6, 9)}  # the hands after which the smallest stack leaves
STACK, LEAST_BET, MOST_BET = 1000 * DOLLAR, 10 * DOLLAR, 500 * DOLLAR


def match_rules(rules: Rules) -> Rules:
    limits = {"min_bet": LEAST_BET // DOLLAR, "max_bet": MOST_BET // DOLLAR}
    return replace(rules, shuffle_on_request=False, zero_bet_leaves=False, **limits)  # type: ignore[arg-type]


def is_knockout(hand: int, hands: Length, players: int) -> bool:
    return hand in KNOCKOUTS[hands] and players > 2


def leaders(stacks: Mapping[int, int]) -> list[int]:
    return [seat for seat, chips in stacks.items() if chips == max(stacks.values())]


def smallest(stacks: Mapping[int, int]) -> int | None:
    """A tie for smallest spares all."""
    lowest = [seat for seat, chips in stacks.items() if chips == min(stacks.values())]
    return lowest[0] if len(lowest) == 1 else None


def leaving(hand: int, hands: Length, stacks: Mapping[int, int]) -> list[int]:
    """The seats that are out after this hand. One who is broke counts as its smallest stack."""
    broke = [seat for seat, chips in stacks.items() if chips < LEAST_BET]
    if hand >= hands and len(tied := leaders(stacks)) > 1:
        return [seat for seat in stacks if seat in broke or seat not in tied]
    last = smallest(stacks)
    if not broke and is_knockout(hand, hands, len(stacks)) and last is not None:
        return [last]
    return broke


@dataclass
class SeatResult:
    """One player's part in a finished hand."""

    seat: int
    stake_cents: int  # the opening bet
    hands: list[Hand]
    net_cents: int  # with any insurance


@dataclass
class HandResult:
    """A finished hand, as the log keeps it."""

    dealer: list[Card]
    seats: list[SeatResult]  # in the order of play
    out: list[int]


class MatchView(NamedTuple):
    """All that the player at one seat may know. Whatever is listed is by seat."""

    view: View
    hand: int
    order: tuple[int, ...]  # of betting and play, among those who are in this hand
    turn: int | None  # None once the hand is over
    chips: tuple[int, ...]  # before this hand's bets
    bets: tuple[int, ...]  # 0 until it is made
    log: tuple[HandResult, ...]
    you: int = 0  # the viewer's seat, in or out; ONLOOKER for one who never had one
    hands: Length = HANDS

    def at(self, seat: int) -> Neighbour:
        view = self.view
        if seat == view.seat:
            return view.own
        found = (other for other in view.neighbours if other.seat == seat)
        return next(found, Neighbour(seat, "bet", [], 0, 0))

    def net_so_far(self, seat: int) -> int:
        """Once the hole card is turned: what a seat would win if the dealer drew no more."""
        view, at = self.view, self.at(seat)
        if at.net is not None or len(view.dealer) < 2 or HIDDEN in view.dealer:
            return at.net or 0
        rules, net = view.rules, at.insurance_net
        target = rules.score(view.dealer, dealer=True)[0]
        blackjack = len(view.dealer) == 2 and rules.is_dealer_blackjack(*view.dealer)
        for hand in at.hands:
            total, fate = Table(rules, Shoe("")).standing(hand)
            outcome = rules.outcome(fate, total, target, blackjack)
            net += hand.stake_cents // DOLLAR * rules.profit[outcome]
        return net

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in self.order if seat != self.view.seat]

    @property
    def is_last(self) -> bool:
        return self.hand >= self.hands

    @property
    def last_stake(self) -> int:
        """The viewer's, in the last hand that they finished. 0 before the first."""
        results = (result for hand in reversed(self.log) for result in hand.seats)
        return next((result.stake_cents for result in results if result.seat == self.you), 0)

    @property
    def is_knockout(self) -> bool:
        return is_knockout(self.hand, self.hands, len(self.order))


@dataclass
class Match:
    """The stacks, who is out and the places all follow from the log."""

    table: Table  # its seats are those in this hand, from the button round
    players: int
    hand: int = 1  # that is being played, or whose result is still on the table
    log: list[HandResult] = field(default_factory=list)
    hands: Length = HANDS

    @classmethod
    def begin(cls, rules: Rules, players: int, seed: str, hands: Length = HANDS) -> "Match":
        shoe = Shoe(seed)
        shoe.shuffle(rules)
        match = cls(Table(match_rules(rules), shoe), players, hands=hands)
        match._seat(button=int(Random(f"{seed}/button").random() * players))
        return match

    def stacks(self, hands: int | None = None) -> list[int]:
        """By seat, after so many hands or after all that are finished."""
        chips = [STACK] * self.players
        for played in self.log[:hands]:
            for result in played.seats:
                chips[result.seat] += result.net_cents
        return chips

    @property
    def remaining(self) -> list[int]:
        out = {seat for played in self.log for seat in played.out}
        return [seat for seat in range(self.players) if seat not in out]

    @property
    def hand_is_over(self) -> bool:
        return len(self.log) == self.hand

    @property
    def is_over(self) -> bool:
        if not self.hand_is_over:
            return False
        chips, remaining = self.stacks(), self.remaining
        top = leaders({seat: chips[seat] for seat in remaining})
        return len(remaining) <= 1 or (self.hand >= self.hands and len(top) == 1)

    def places(self) -> dict[int, int]:
        """Those that are settled. Of two who leave together the larger stack is ahead."""
        lasted = {seat: hand for hand, played in enumerate(self.log) for seat in played.out}
        ranks = [(lasted.get(seat, self.hand), chips) for seat, chips in enumerate(self.stacks())]
        settled = range(self.players) if self.is_over else lasted
        return {seat: 1 + sum(other > ranks[seat] for other in ranks) for seat in settled}

    @property
    def turn(self) -> int | None:
        seats = self.table.seats.values()
        if self.table.is_open:
            return next(seat.number for seat in seats if seat.round.phase in DECIDING)
        return None if self.hand_is_over else next(s.number for s in seats if not s.next_stake)

    def view(self, seat: int) -> MatchView:
        seats, chips = self.table.seats, self.stacks(self.hand - 1)
        left = 0 if seat == ONLOOKER else chips[seat]
        view = self.table.view(seat) if seat in seats else self.table.onlooker_view(left)
        turn = self.turn
        return MatchView(
            view=view._replace(
                legal=[move for move in view.legal if turn == seat],
                may_bet=view.may_bet and turn == seat,
            ),
            hand=self.hand,
            order=tuple(seats),
            turn=turn,
            chips=tuple(chips),
            bets=tuple(_bet(seats.get(number)) for number in range(self.players)),
            log=tuple(self.log),
            you=seat,
            hands=self.hands,
        )

    def why_not(self, move: Move | Bet, seat: int) -> str | None:
        if self.turn != seat:
            return "This hand is over" if self.hand_is_over else "It is not your turn"
        at_table = self.table.seats[seat]
        if move is Move.REBUY:
            return "A match has no rebuys"
        affordable = not isinstance(move, Bet) or move.cents <= at_table.bankroll
        if not affordable and not self.table.is_open and at_table.bankroll < MOST_BET:
            return f"You have only {dollars(at_table.bankroll)} in chips"
        if not affordable and not self.table.is_open:
            return f"The most you can stake is {dollars(MOST_BET)}"
        return self.table.why_not(move, seat)

    def play(self, move: Move | Bet, seat: int) -> list[Event]:
        """Make a move, or raise Refusal and change nothing."""
        if reason := self.why_not(move, seat):
            raise Refusal(reason)
        happened, table = self.table.play(move, seat), self.table
        if happened and not table.is_open:
            results = [
                SeatResult(number, each.round.stake_cents, each.round.hands, each.round.net)
                for number, each in table.seats.items()
            ]
            stacks = {number: each.bankroll for number, each in table.seats.items()}
            out = leaving(self.hand, self.hands, stacks)
            self.log.append(HandResult(table.dealer, results, out))
        return happened

    def next_hand(self) -> None:
        """Clear the table, and move the button to the next player who is still in."""
        if not self.hand_is_over or self.is_over:
            raise Refusal("The match is over" if self.is_over else "Finish this hand first")
        self.hand += 1
        self._seat(button=next(iter(self.table.seats)) + 1)

    def copy_between_hands(self) -> "Match":
        """One that can go on from `next_hand`, and leave this one as it is."""
        shoe = replace(self.table.shoe, cards=list(self.table.shoe.cards))
        return replace(self, table=replace(self.table, shoe=shoe), log=list(self.log))

    def _seat(self, button: int) -> None:
        chips = self.stacks()
        order: Sequence[int] = sorted(self.remaining, key=lambda n: (n - button) % self.players)
        seats = {number: Seat(number, chips[number]) for number in order}
        self.table = Table(self.table.rules, self.table.shoe, seats)


def _bet(seat: Seat | None) -> int:
    return seat.next_stake or seat.round.stake_cents if seat else 0
