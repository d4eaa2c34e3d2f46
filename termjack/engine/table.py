"""The game itself: ask what is legal and why not, play a move, and get events back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from termjack.engine.cards import DECK, HIDDEN, Card
from termjack.engine.money import BUY_IN, DOLLAR, LIMIT, dollars
from termjack.engine.round import ANSWERS, MOVES, PLAYS, Event, Hand, Round, View
from termjack.engine.rules import INSURANCE_PAYS, Outcome, Rules
from termjack.engine.shoe import Shoe
from termjack.errors import Refusal, quote

# Made once, since simulation spends most of its time dealing.
_DEALS = {hand: {card: Event("deal", hand, card) for card in DECK} for hand in (None, 0, 1, 2, 3)}
_REVEALS = {card: Event("reveal", card=card) for card in DECK}
_HOLE, _PEEK, _SHUFFLE = Event("deal", card=HIDDEN), Event("peek"), Event("shuffle")


@dataclass(slots=True)
class Table:
    """One seat at one table. Only `play` changes it."""

    rules: Rules
    bankroll: int  # leaves out the money on the table
    shoe: Shoe
    round: Round

    @classmethod
    def fresh(cls, rules: Rules, bankroll: int, seed: str, deal: Sequence[Card] = ()) -> "Table":
        """A table with a newly shuffled shoe, and `deal` on top of it."""
        shoe = Shoe(seed)
        shoe.shuffle(rules)
        shoe.stack(deal)
        return cls(rules, bankroll, shoe, Round())

    def view(self) -> View:
        now, is_open = self.round, self.round.phase != "bet"
        return View(
            rules=self.rules,
            phase=now.phase,
            bankroll=self.bankroll,
            stake=now.stake_cents,
            dealer=[now.dealer[0], HIDDEN] if is_open else list(now.dealer),
            hands=[replace(hand, cards=list(hand.cards)) for hand in now.hands],
            active=now.active,
            insurance=now.insurance_cents,
            insurance_net=now.insurance_net_cents,
            legal=[move for move in MOVES if not self.why_not(move)],
            unseen=sorted(self.shoe.cards + (now.dealer[1:] if is_open else [])),
        )

    def why_not(self, move: str, stake: int = DOLLAR) -> str | None:
        """The reason that a move is not legal now, or None where it is."""
        phase = self.round.phase
        if move in PLAYS and phase == "play":
            return None if move == "stand" else self._why_not_play(move)
        if move not in MOVES:
            return f"{quote(move)} is not a move; the moves are {', '.join(MOVES)}"
        if phase == "insurance":
            return None if move in ANSWERS else "Insurance comes first: yes or no?"
        if move in ANSWERS:
            return "Insurance is not on offer now"
        if phase == "play":
            return "Finish this round first"
        if move == "bet":
            if stake < DOLLAR or stake % DOLLAR:
                return "A stake is whole dollars, from $1"
            if stake > self.bankroll:
                return f"The bankroll is too small for a stake of {dollars(stake)}"
            return f"The most you can stake is {dollars(LIMIT)}" if stake > LIMIT else None
        if move == "shuffle":
            return None if self.rules.shuffle_on_request else "This table shuffles by itself"
        if move == "rebuy":
            return None if self.bankroll < DOLLAR else "A rebuy needs a bankroll under $1"
        return "Place a bet first"

    def _why_not_play(self, move: str) -> str | None:
        rules, hands = self.rules, self.round.hands
        hand, split = hands[self.round.active], len(hands) > 1
        cards = hand.cards
        if move == "surrender":
            if not rules.surrender:
                return "This table has no surrender"
            return "Surrender must be your first move" if split or len(cards) > 2 else None
        if move == "split":
            if rules.split_hands == 1:
                return "This table has no splitting"
            if len(cards) > 2 or not rules.is_pair(*cards):
                return f"Splitting needs two cards of the same {rules.split_on}"
            if len(hands) >= rules.split_hands:
                return f"This table splits to {rules.split_hands} hands at most"
            if split and not rules.may_resplit(cards[0]):
                return "Aces split only once"
        elif split and not rules.split_plays_on(cards[0]):
            return "Split aces get one card each"
        elif move == "hit":
            return None
        elif len(cards) > 2:
            return "Doubling needs a hand of two cards"
        elif split and not rules.double_after_split:
            return "This table has no doubling after a split"
        elif not rules.may_double(*rules.score(cards)):
            return f"Doubling needs {'9, ' if rules.double_on == '9-11' else ''}10 or 11"
        if hand.stake_cents > self.bankroll:
            return f"You need another {dollars(hand.stake_cents)} to {move}"
        return None

    def play(self, move: str, stake: int = 0) -> list[Event]:
        """Make a move, or raise Refusal and change nothing. Only "bet" takes a stake."""
        if reason := self.why_not(move, stake):
            raise Refusal(reason)
        events: list[Event] = []
        if move == "bet":
            self._bet(stake, events)
        elif move == "shuffle":
            self._shuffle(events)
        elif move == "rebuy":
            self.bankroll += BUY_IN
            events.append(Event("rebuy", cents=BUY_IN))
        else:
            self.round.moves.append(move)
            if move in ANSWERS:
                self._answer(move == "insure", events)
            else:
                self._act(move, events)
        return events

    def _bet(self, stake: int, events: list[Event]) -> None:
        self.bankroll -= stake
        cards: list[Card] = []
        self.round = now = Round("play", stake, [], [Hand(cards, stake)], 0, 0, 0, [], [])
        for hand, pile in ((0, cards), (None, now.dealer)) * 2:
            self._deal(hand, pile, events)
        events[-1] = _HOLE
        if now.dealer[0][0] == "A" and self._offers_insurance():
            now.phase = "insurance"
        else:
            self._peek(events)

    def _offers_insurance(self) -> bool:
        now = self.round
        hand = now.hands[now.active]
        natural = self.rules.natural(hand.cards, len(now.hands) > 1)
        affordable = hand.insurance_cost <= self.bankroll
        return affordable and self.rules.offers_insurance(now.dealer[0], natural)

    def _insures_split_hand(self) -> bool:
        """Insurance that is only for blackjacks comes up again with each split one."""
        unknown = not self.rules.peeks(self.round.dealer[0])
        return self.rules.insurance == "blackjack" and unknown and self._offers_insurance()

    def _answer(self, insure: bool, events: list[Event]) -> None:
        now = self.round
        if insure:
            cost = now.hands[now.active].insurance_cost
            self.bankroll -= cost
            now.insurance_cents += cost
            events.append(Event("insure", now.active, cents=cost))
        if len(now.hands) == 1:
            self._peek(events)
        else:  # a split hand is asked only with a blackjack, which has no more to do
            now.active += 1
            self._advance(events)

    def _peek(self, events: list[Event]) -> None:
        dealer = self.round.dealer
        if self.rules.peeks(dealer[0]):
            events.append(_PEEK)
            if self.rules.is_dealer_blackjack(*dealer):
                self._finish(events)
                return
            self._settle_insurance(False, events)
        self._advance(events)

    def _act(self, move: str, events: list[Event]) -> None:
        now = self.round
        index = now.active
        hand = now.hands[index]
        if move == "stand":
            now.active += 1
        elif move == "hit":
            self._deal(index, hand.cards, events)
        elif move == "surrender":
            hand.outcome = "surrender"
            now.active += 1
        else:
            self.bankroll -= hand.stake_cents
            events.append(Event(move, index, cents=hand.stake_cents))
            if move == "split":
                now.hands.insert(index + 1, Hand([hand.cards.pop()], hand.stake_cents))
                self._deal(index, hand.cards, events)
                self._deal(index + 1, now.hands[index + 1].cards, events)
            else:
                hand.stake_cents *= 2
                self._deal(index, hand.cards, events)
                now.active += 1
        self._advance(events)

    def _advance(self, events: list[Event]) -> None:
        """Move on to the next hand that has a choice, or else finish the round."""
        rules, now = self.rules, self.round
        split = len(now.hands) > 1
        now.phase = "play"
        while now.active < len(now.hands):
            cards = now.hands[now.active].cards
            total, fate = self._standing(cards)
            if not fate and not rules.stands_by_itself(total):
                if not split or not (self.why_not("hit") and self.why_not("split")):
                    return
            elif split and self._insures_split_hand():
                now.phase = "insurance"
                return
            now.active += 1
        self._finish(events)

    def _standing(self, cards: list[Card]) -> tuple[int, Outcome | None]:
        """A hand's total, and its fate where it does not wait on the dealer's total."""
        total = self.rules.score(cards)[0]
        if total == 21 and len(cards) == 2:
            return total, self.rules.natural(cards, len(self.round.hands) > 1)
        return total, self.rules.fate(total, len(cards))

    def _finish(self, events: list[Event]) -> None:
        rules, now, dealer = self.rules, self.round, self.round.dealer
        now.phase, now.active = "bet", 0
        events.append(_REVEALS[dealer[1]])
        target, soft = rules.score(dealer, True)
        blackjack = target == 21 and rules.is_dealer_blackjack(*dealer)
        self._settle_insurance(blackjack, events)
        standings = []
        for hand in now.hands:
            total, fate = self._standing(hand.cards)
            fate = hand.outcome or fate
            standings.append((hand, total, fate))
            while not fate and rules.dealer_draws(target, soft):
                self._deal(None, dealer, events)
                target, soft = rules.score(dealer, True)
        while standings:  # last to first
            hand, total, fate = standings.pop()
            hand.outcome = outcome = rules.outcome(fate, total, target, blackjack)
            hand.net_cents = net = hand.stake_cents // DOLLAR * rules.profit[outcome]
            self.bankroll += hand.stake_cents + net
            events.append(Event("settle", len(standings), None, net, outcome))
        if self.shoe.is_spent(rules):
            self._shuffle(events)

    def _settle_insurance(self, won: bool, events: list[Event]) -> None:
        now = self.round
        if now.insurance_cents and not now.insurance_net_cents:
            now.insurance_net_cents = now.insurance_cents * (INSURANCE_PAYS if won else -1)
            self.bankroll += now.insurance_cents + now.insurance_net_cents
            events.append(Event("insurance", cents=now.insurance_net_cents))

    def _deal(self, hand: int | None, pile: list[Card], events: list[Event]) -> None:
        shoe, dealt = self.shoe, self.round.dealt
        if len(shoe.cards) <= shoe.reserve:
            self._shuffle(events, keep_out=dealt)
        pile.append(card := shoe.cards.pop())
        dealt.append(card)
        events.append(_DEALS[hand][card])

    def _shuffle(self, events: list[Event], keep_out: Sequence[Card] = ()) -> None:
        self.shoe.shuffle(self.rules, keep_out)
        events.append(_SHUFFLE)

    def check(self) -> None:
        """Raise Refusal unless play can go on from this state, which came from outside."""
        now, shoe, is_open = self.round, self.shoe, self.round.phase != "bet"
        on_table = now.dealer + [card for hand in now.hands for card in hand.cards]
        in_use = Counter(shoe.cards + (on_table if is_open else []))
        stakes = [hand.stake_cents for hand in now.hands]
        if not (
            in_use <= Counter(DECK * self.rules.decks)
            and set(on_table) <= set(DECK)
            and sorted(on_table) == sorted(now.dealt)
            and all(len(hand.cards) >= 2 for hand in now.hands)
            and len(now.hands) <= self.rules.split_hands
            and (len(now.dealer) >= 2) == bool(now.hands)
            and all(stake > 0 and stake % DOLLAR == 0 for stake in stakes)
            and min(self.bankroll, shoe.reserve, now.stake_cents, now.insurance_cents) >= 0
            and set(now.moves) <= {*PLAYS, *ANSWERS}
            and all(
                hand.outcome in ([None] if is_open else self.rules.profit) for hand in now.hands
            )
            and (not is_open or (len(now.dealer) == 2 and 0 <= now.active < len(now.hands)))
            and (now.phase != "play" or not self._standing(now.hands[now.active].cards)[1])
        ):
            raise Refusal("the cards and stakes do not add up")
