"""A dealer, a shoe and the seats: ask what is legal, play a move, and be told what happens.

Seats act in any order. The dealer waits for every answer on insurance and early surrender before he
peeks, and for every hand before he plays.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from termjack.engine import events, legality
from termjack.engine.cards import HIDDEN, Card
from termjack.engine.events import Event
from termjack.engine.money import BUY_IN, DOLLAR
from termjack.engine.moves import AT_A_TABLE, Bet, Move
from termjack.engine.rules import INSURANCE_PAYS, Outcome, Rules
from termjack.engine.seat import DECIDING, QUESTIONS, Hand, Phase, Round, Seat
from termjack.engine.shoe import Shoe
from termjack.engine.view import Neighbour, View
from termjack.errors import Refusal

MOST_SEATS = 5
FIRST_SEAT = 0  # where a player alone sits
_DEALER = None  # in place of a seat


@dataclass(slots=True)
class Table:
    """Only its methods change it."""

    rules: Rules
    shoe: Shoe
    seats: dict[int, Seat] = field(default_factory=dict)  # by number, in dealing order
    dealer: list[Card] = field(default_factory=list)
    dealt: list[Card] = field(default_factory=list)  # this round's cards, in order
    is_open: bool = False  # from the deal until the hole card is turned
    events: list[Event] = field(default_factory=list)  # of the open round, or the last
    _log: list[Event] | None = field(default=None, init=False, compare=False, repr=False)

    moves: ClassVar[Sequence[Move]] = AT_A_TABLE

    @classmethod
    def for_one(cls, rules: Rules, bankroll: int, shoe: Shoe) -> "Table":
        table = cls(rules, shoe)
        table.sit(bankroll)
        return table

    @classmethod
    def fresh(cls, rules: Rules, bankroll: int, seed: str, deal: Sequence[Card] = ()) -> "Table":
        """A table for one, with a newly shuffled shoe and `deal` on top of it."""
        shoe = Shoe(seed)
        shoe.shuffle(rules)
        shoe.stack(deal)
        return cls.for_one(rules, bankroll, shoe)

    def sit(self, bankroll: int) -> int:
        """Take the first free seat, to play from the next deal. Returns its number."""
        free = [number for number in range(MOST_SEATS) if number not in self.seats]
        if not free:
            raise Refusal("Every seat is taken")
        self.seats[free[0]] = Seat(free[0], bankroll)
        self.seats = dict(sorted(self.seats.items()))
        return free[0]

    def get_up(self, number: int) -> int:
        """Free a seat, and return its bankroll."""
        if self.seats[number].round.phase != "bet":
            raise Refusal("Finish this round first")
        return self.seats.pop(number).bankroll

    def view(self, number: int = FIRST_SEAT) -> View:
        seat = self.seats[number]
        return self._view(seat)._replace(
            may_bet=not self.why_not(Bet(self.rules.least_stake), number),
            legal=[move for move in self.moves if not self.why_not(move, number)],
        )

    def onlooker_view(self, bankroll: int) -> View:
        return self._view(Seat(MOST_SEATS, bankroll))

    def _view(self, seat: Seat) -> View:
        now = seat.round
        hole = self.dealer[1:] if self.is_open else []
        return View(
            rules=self.rules,
            seat=seat.number,
            phase=now.phase,
            bankroll=seat.bankroll,
            stake=now.stake_cents,
            dealer=[self.dealer[0], HIDDEN] if hole else list(self.dealer),
            hands=[hand.copy() for hand in now.hands],
            active=0 if now.phase == "wait" else now.active,
            insurance=now.insurance_cents,
            insurance_net=now.insurance_net_cents,
            may_bet=False,
            legal=[],
            unseen=sorted(self.shoe.cards + hole),
            neighbours=[_neighbour(other) for other in self.seats.values() if other is not seat],
        )

    def why_not(self, move: Move | Bet, number: int = FIRST_SEAT) -> str | None:
        """The reason that this seat may not make a move now, or None where it may."""
        reason = legality.why_not(self.rules, self.seats[number], move, self.dealer)
        if reason or len(self.seats) == 1:
            return reason
        if move is Move.SHUFFLE and self.is_open:
            return "The others are still playing"
        hands = sum(len(seat.round.hands) for seat in self.seats.values())
        if move is Move.SPLIT and hands >= self.rules.most_hands:
            return "The shoe is too small for another hand"
        return None

    def play(self, move: Move | Bet, number: int = FIRST_SEAT) -> list[Event]:
        """Make a move, or raise Refusal and change nothing. The last seat to bet gets the deal."""
        if reason := self.why_not(move, number):
            raise Refusal(reason)
        return self._logged(lambda: self.carry_out(move, number))

    def deal(self) -> list[Event]:
        """Deal to those who have bet, without waiting for the rest."""
        if self.is_open or not any(seat.next_stake for seat in self.seats.values()):
            raise Refusal("No bet is waiting for a deal")
        return self._logged(self._deal)

    def _logged(self, act: Callable[[], None]) -> list[Event]:
        """All that an act brought about. What is part of a round is kept with it."""
        was_open, happened = self.is_open, list[Event]()
        self._log = happened
        act()
        self._log = None
        if was_open:
            self.events = self.events + happened
        elif happened and isinstance(happened[0], events.Staked):
            self.events = happened
        return happened

    def carry_out(self, move: Move | Bet, number: int = FIRST_SEAT) -> None:
        """Make a move that is known to be legal, as a simulation's are, and log nothing."""
        seat = self.seats[number]
        if isinstance(move, Bet):
            self._bet(seat, move.cents)
        elif seat.round.phase == "play":
            self._act(seat, move)
        elif seat.round.phase in QUESTIONS:
            self._answer(seat, move)
        elif move is Move.SHUFFLE:
            self._shuffle()
        else:
            seat.bankroll += BUY_IN
            self._tell(events.Rebought(number, BUY_IN))

    def _bet(self, seat: Seat, stake: int) -> None:
        seat.next_stake = stake
        if len(self.seats) == 1 or all(other.next_stake for other in self.seats.values()):
            self._deal()

    def _deal(self) -> None:
        self.dealer, self.dealt, self.is_open = [], [], True
        playing = []
        for seat in self.seats.values():
            if stake := seat.next_stake:
                seat.bankroll -= stake
                seat.next_stake = 0
                seat.round = Round(phase="wait", stake_cents=stake, hands=[Hand([], stake)])
                playing.append(seat)
                if self._log is not None:
                    self._log.append(events.Staked(seat.number, stake, seat.bankroll))
            else:
                seat.round = Round()
        for receiver in (*playing, _DEALER, *playing, _DEALER):
            self._deal_to(receiver)
        up = self.dealer[0]
        if up[0] == "A" or up in self.rules.surrender_is_asked:
            for seat in playing:
                insurable = self._offers_insurance(seat)
                seat.round.phase = "insurance" if insurable else self._after_insurance(seat)
            self._peek_if_ready()
        else:
            self._peek()

    def _after_insurance(self, seat: Seat) -> Phase:
        total, fate = self.standing(seat.round.hands[0])
        has_choice = not fate and not self.rules.stands_by_itself(total)
        asked = self.dealer[0] in self.rules.surrender_is_asked
        return "surrender" if asked and has_choice else "wait"

    def _offers_insurance(self, seat: Seat) -> bool:
        hand = seat.round.hands[seat.round.active]
        natural = self.rules.natural(hand.cards, hand.from_split)
        affordable = hand.insurance_cost <= seat.bankroll
        return affordable and self.rules.offers_insurance(self.dealer[0], natural)

    def _insures_split_hand(self, seat: Seat) -> bool:
        """Insurance that is only for blackjacks comes up again with each split one."""
        unknown = not self.rules.peeks(self.dealer[0])
        return self.rules.insurance == "blackjack" and unknown and self._offers_insurance(seat)

    def _answer(self, seat: Seat, move: Move) -> None:
        now = seat.round
        hand = now.hands[now.active]
        now.moves.append(move)
        asked, now.phase = now.phase, "wait"
        if move is Move.SURRENDER:
            self._surrender(seat)
        if move is Move.INSURE:
            now.insurance_cents += hand.insurance_cost
            self._raise(seat, move, hand.insurance_cost)
        if hand.from_split:  # it was asked only as a blackjack, which has no more to do
            now.active += 1
            self._advance(seat)
            self._finish_if_ready()
            return
        if asked == "insurance":
            now.phase = self._after_insurance(seat)
        self._peek_if_ready()

    def _peek_if_ready(self) -> None:
        if not any(seat.round.phase in QUESTIONS for seat in self.seats.values()):
            self._peek()

    def _peek(self) -> None:
        if self.rules.peeks(self.dealer[0]):
            blackjack = self.rules.is_dealer_blackjack(*self.dealer)
            if self._log is not None:
                self._log.append(events.Peeked(blackjack))
            if blackjack:
                self._finish()
                return
            if self.dealer[0][0] == "A":
                self._settle_insurance(won=False)
        for seat in self.seats.values():
            if seat.round.hands:
                self._advance(seat)
        self._finish_if_ready()

    def _act(self, seat: Seat, move: Move) -> None:
        now = seat.round
        index = now.active
        hand = now.hands[index]
        now.moves.append(move)
        now.phase = "wait"
        match move:
            case Move.STAND:
                now.active += 1
            case Move.HIT:
                self._deal_to(seat, index)
            case Move.DOUBLE:
                added = hand.stake_cents
                hand.stake_cents += added
                self._raise(seat, move, added)
                self._deal_to(seat, index)
                now.active += 1
            case Move.SPLIT:
                hand.from_split = True
                second = Hand([hand.cards.pop()], hand.stake_cents, from_split=True)
                now.hands.insert(index + 1, second)
                self._raise(seat, move, hand.stake_cents)
                self._deal_to(seat, index)
                self._deal_to(seat, index + 1)
            case Move.SURRENDER:
                self._surrender(seat)
                now.active += 1
        self._advance(seat)
        if now.phase == "wait":
            self._finish_if_ready()

    def _surrender(self, seat: Seat) -> None:
        seat.round.hands[0].surrendered = True
        self._tell(events.Surrendered(seat.number))

    def _raise(self, seat: Seat, move: Move, cents: int) -> None:
        seat.bankroll -= cents
        self._tell(events.Raised(seat.number, seat.round.active, move, cents))

    def _advance(self, seat: Seat) -> None:
        """Move on to the seat's next hand that has a choice, if there is one."""
        now = seat.round
        while now.active < len(now.hands):
            hand = now.hands[now.active]
            total, fate = self.standing(hand)
            if not fate and not self.rules.stands_by_itself(total):
                now.phase = "play"
                if not hand.from_split or self._may_draw_or_split(seat):
                    return
            elif hand.from_split and self._insures_split_hand(seat):
                now.phase = "insurance"
                return
            now.active += 1
        now.phase = "wait"

    def _may_draw_or_split(self, seat: Seat) -> bool:
        return not self.why_not(Move.HIT, seat.number) or not self.why_not(Move.SPLIT, seat.number)

    def standing(self, hand: Hand) -> tuple[int, Outcome | None]:
        """A hand's total, and its fate where it does not wait on the dealer's total."""
        cards = hand.cards
        total = self.rules.score(cards)[0]
        if hand.surrendered:
            return total, "surrender"
        if total == 21 and len(cards) == 2:
            return total, self.rules.natural(cards, hand.from_split)
        return total, self.rules.fate(total, len(cards))

    def _finish_if_ready(self) -> None:
        for seat in self.seats.values():
            if seat.round.phase in DECIDING:
                return
        self._finish()

    def _finish(self) -> None:
        """The dealer's turn."""
        rules, dealer = self.rules, self.dealer
        self.is_open = False
        if self._log is not None:
            self._log.append(events.Revealed(dealer[1]))
        target, soft = rules.score(dealer, True)
        blackjack = target == 21 and rules.is_dealer_blackjack(*dealer)
        if dealer[0][0] == "A":
            self._settle_insurance(won=blackjack)

        standings = []
        for seat in self.seats.values():
            for index, hand in enumerate(seat.round.hands):
                total, fate = self.standing(hand)
                standings.append((seat, index, total, fate))
                while not fate and rules.dealer_draws(target, soft):
                    self._deal_to(_DEALER)
                    target, soft = rules.score(dealer, True)
        while standings:  # last to first
            seat, index, total, fate = standings.pop()
            self._settle(seat, index, rules.outcome(fate, total, target, blackjack), blackjack)
        if self.shoe.is_spent(rules):
            self._shuffle()

    def _settle(self, seat: Seat, index: int, outcome: Outcome, blackjack: bool) -> None:
        hand = seat.round.hands[index]
        hand.outcome = outcome
        hand.net_cents = self._net(hand, outcome)
        if blackjack and self.rules.original_bets_only:  # the opening stake is on the first hand
            hand.net_cents = max(hand.net_cents, 0 if index else -seat.round.stake_cents)
        seat.bankroll += hand.stake_cents + hand.net_cents
        if index == 0:  # the seat's last to be settled
            seat.round.phase, seat.round.active = "bet", 0
        if self._log is not None:
            self._log.append(events.Settled(seat.number, index, outcome, hand.net_cents))

    def _net(self, hand: Hand, outcome: Outcome) -> int:
        return hand.stake_cents // DOLLAR * self.rules.profit[outcome]

    def _settle_insurance(self, won: bool) -> None:
        for seat in self.seats.values():
            now = seat.round
            if now.insurance_cents and not now.insurance_net_cents:
                now.insurance_net_cents = now.insurance_cents * (INSURANCE_PAYS if won else -1)
                seat.bankroll += now.insurance_cents + now.insurance_net_cents
                self._tell(events.InsuranceSettled(seat.number, now.insurance_net_cents))

    def _deal_to(self, seat: Seat | None, index: int = 0) -> None:
        """The next card, to one of a seat's hands or to the dealer."""
        shoe = self.shoe
        if len(shoe.cards) <= shoe.reserve:
            self._shuffle(keep_out=self.dealt)
        card = shoe.cards.pop()
        self.dealt.append(card)
        pile = seat.round.hands[index].cards if seat else self.dealer
        pile.append(card)
        if self._log is not None and seat:
            self._log.append(events.Dealt(seat.number, index, card))
        elif self._log is not None:
            self._log.append(events.DealerDealt(HIDDEN if len(pile) == 2 else card))

    def _shuffle(self, keep_out: Sequence[Card] = ()) -> None:
        self.shoe.shuffle(self.rules, keep_out)
        self._tell(events.Shuffled())

    def _tell(self, event: Event) -> None:
        """Events of every round skip this and test the log first, which speeds simulation."""
        if self._log is not None:
            self._log.append(event)


def _neighbour(seat: Seat) -> Neighbour:
    return Neighbour(
        seat=seat.number,
        phase=seat.round.phase,
        hands=[hand.copy() for hand in seat.round.hands],
        insurance=seat.round.insurance_cents,
        insurance_net=seat.round.insurance_net_cents,
        stake=seat.round.stake_cents,
    )
