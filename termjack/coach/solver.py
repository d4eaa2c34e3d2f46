"""What one hand is worth against one upcard, by trying every draw.

A hand is a set of cards, so results are kept by the cards left. The hole card is treated as dealt
last. Where the dealer has peeked, his blackjack counts for nothing, and the caller divides by
`live` once at the end. Inside, a worth is the return on one unit with the stake included, so that
a bust adds nothing and can be skipped.

Where a late blackjack takes only the opening stake, no move changes what it takes. So it is set
aside as a peeked one is, and `profit` adds it back.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from operator import mul

from termjack.coach.dealer import TOTALS, Dealer, ShoeTooShort
from termjack.engine.cards import DECK, PIPS, Card
from termjack.engine.money import DOLLAR
from termjack.engine.moves import Move
from termjack.engine.rules import Outcome, Rules

# A shoe is one integer with a byte for each slot: aces to tens, and then the tens that cannot be
# part of a dealer's blackjack at a table where the faces can.
Pack = int
_SLOTS = 11
_ONE = [1 << 8 * slot for slot in range(_SLOTS)]
_TWENTY_ONE = TOTALS.index(21)
_BUSTS = range(22, 27)


class CannotValue(Exception):
    """The rules have something that the coach does not know of. It is a bug, and never a figure."""


def _check_valued(rules: Rules) -> None:
    """This solver knows one shoe, a dealer who ends on one of TOTALS, and one kind of bust."""
    if rules.dealer_has_own_cards:
        raise CannotValue("the dealer has cards of his own")
    for total in range(2, 27):
        if rules.dealer_draws(total, False) != (total < TOTALS[0]):
            raise CannotValue(f"the dealer's play on {total}")
        if total <= 21 and any(rules.outcome(None, total, his, False) != "win" for his in _BUSTS):
            raise CannotValue("a dealer's bust that does not lose")


def _by_value(shoe: Pack) -> bytes:
    """The counts of aces to ten-values."""
    return (shoe + (shoe >> 80 << 72)).to_bytes(_SLOTS, "little")[:10]


class Holding:
    """A hand as the rules see it, and what each further card makes of it."""

    def __init__(self, rules: Rules, pips: int, aces: int, size: int, natural: Outcome | None):
        self.total, self.soft = total, _ = rules.total(pips, aces)
        self.fate = fate = natural or rules.fate(total, size)
        ends = [*((dealer, False) for dealer in TOTALS), (21, True)]
        self.returns = [1 + rules.profit[rules.outcome(fate, total, *end)] / DOLLAR for end in ends]
        self.against_blackjack = self.returns[-1] - 1  # as a profit
        self.must_stand = bool(fate) or rules.stands_by_itself(total)
        # Under 17 only the dealer's bust wins, and on average a card does not change its chance.
        self.must_draw = pips <= 11 and total < TOTALS[0] and not fate
        self.draws: list[tuple[int, Pack, Holding]] = []  # those that do not bust


class _Holdings(dict[tuple[int, int, int, Outcome | None], Holding]):
    """Every Holding under one set of rules, each made once."""

    def __init__(self, rules: Rules) -> None:
        _check_valued(rules)
        self._rules = rules

    def holding(self, cards: Sequence[Card], split: bool) -> Holding:
        pips = [PIPS[card] for card in cards]
        return self.of(sum(pips), pips.count(1), len(pips), self._rules.natural(cards, split))

    def of(self, pips: int, aces: int, size: int, natural: Outcome | None = None) -> Holding:
        size = min(size, self._rules.charlie_cards) if self._rules.charlie_pays else 0
        aces = min(aces, 2 if self._rules.low_aces else 1) if pips <= 11 else 0  # that matter
        key = (pips, aces, size, natural)
        if key not in self:
            holding = Holding(self._rules, *key)
            for slot in range(0 if holding.must_stand else _SLOTS):
                if pips + (value := min(slot + 1, 10)) <= 21:
                    after = self.of(pips + value, aces + (value == 1), size + 1)
                    holding.draws.append((slot, _ONE[slot], after))
            self[key] = holding
        return self[key]


_holdings = lru_cache(maxsize=4)(_Holdings)


def holding_of(rules: Rules, cards: Sequence[Card], split: bool = False) -> Holding:
    return _holdings(rules).holding(cards, split)


class Solver:
    """Values hands against one upcard, and caches every result by the cards left."""

    def __init__(self, rules: Rules, up: Card, unseen: Mapping[Card, int]) -> None:
        """A solver for these unseen cards, and for any part of them."""
        self.rules = rules
        faces_only = rules.is_dealer_blackjack("AH", "KH") != rules.is_dealer_blackjack("AH", "TH")
        self._slot = {
            card: 10 if faces_only and card[0] == "T" else PIPS[card] - 1 for card in DECK
        }
        holes = (self._slot[hole] for hole in DECK if rules.is_dealer_blackjack(up, hole))
        self._blackjack_slot = next(holes, None)
        self._peeked = rules.peeks(up)
        self._set_aside = self._peeked or rules.original_bets_only
        self._asks_first = up in rules.surrender_is_asked
        self._holdings = _holdings(rules)
        self._dealer = Dealer(rules, PIPS[up], _by_value(self.pack(unseen)))
        self._most = 1 + max(rules.profit["win"], rules.profit["charlie"]) / DOLLAR
        self._ends: dict[Pack, list[float]] = {}
        self._best: dict[tuple[Pack, Holding], tuple[float, bool]] = {}
        self._followed: dict[tuple[Pack, Holding, Pack], float] = {}

    def pack(self, cards: Mapping[Card, int]) -> Pack:
        return sum(_ONE[self._slot[card]] * count for card, count in cards.items())

    def holding(self, cards: Sequence[Card], split: bool = False) -> Holding:
        return self._holdings.holding(cards, split)

    def blackjack(self, shoe: Pack) -> float:
        """The chance that the hole card makes a blackjack."""
        if not shoe:
            raise ShoeTooShort
        if self._blackjack_slot is None:
            return 0.0
        counts = shoe.to_bytes(_SLOTS, "little")
        return counts[self._blackjack_slot] / sum(counts)

    def live(self, shoe: Pack) -> float:
        """The chance that the round gets past the peek."""
        return 1 - self.blackjack(shoe) if self._peeked else 1.0

    def is_before_peek(self, moves: Collection[Move]) -> bool:
        """Whether a choice among these moves is made before the dealer peeks."""
        return self._asks_first and Move.SURRENDER in moves

    def ends(self, shoe: Pack) -> list[float]:
        """The chance of each of the dealer's TOTALS, and then of a blackjack that counts."""
        if (ends := self._ends.get(shoe)) is None:
            ends = self._dealer.chances(_by_value(shoe))
            blackjack = self.blackjack(shoe)
            ends[_TWENTY_ONE] -= blackjack
            ends.append(0.0 if self._set_aside else blackjack)
            self._ends[shoe] = ends
        return ends

    def draws(self, hand: Holding, shoe: Pack) -> list[tuple[float, Holding, Pack]]:
        """Each card that does not bust the hand: its chance, and the hand and shoe after it."""
        counts = shoe.to_bytes(_SLOTS, "little")
        if (size := sum(counts)) < 2:  # one is the hole card
            raise ShoeTooShort
        return [(counts[s] / size, after, shoe - one) for s, one, after in hand.draws if counts[s]]

    def profit(
        self, move: Move, hand: Holding, shoe: Pack, gone: Pack = 0, opening: bool = True
    ) -> float:
        """The profit of a stand, hit or double, weighed by `live`.

        Later choices are made as if the cards `gone` were still in the shoe. The `opening` stake
        is on only the first of split hands.
        """
        blackjack = self.blackjack(shoe) if self._set_aside else 0.0
        profit = self._worth(move, hand, shoe, gone) - (1 - blackjack)
        if move is Move.DOUBLE:
            profit *= 2
        if self._peeked:
            return profit
        against = hand.against_blackjack if opening else max(hand.against_blackjack, 0)
        return profit + blackjack * against

    def _worth(self, move: Move, hand: Holding, shoe: Pack, gone: Pack) -> float:
        if move is Move.STAND:
            return self._stand(hand, shoe)
        draws = self.draws(hand, shoe)
        if move is Move.DOUBLE:
            return sum(chance * self._stand(after, left) for chance, after, left in draws)
        return sum(chance * self._follow(after, left, gone) for chance, after, left in draws)

    def _stand(self, hand: Holding, shoe: Pack) -> float:
        if not hand.fate:
            worth: float = sum(map(mul, hand.returns, self.ends(shoe)))
            return worth
        blackjack = self.blackjack(shoe)
        late = 0.0 if self._set_aside else blackjack * hand.returns[-1]
        return (1 - blackjack) * hand.returns[0] + late

    def _choose(self, hand: Holding, shoe: Pack) -> tuple[float, bool]:
        """The better of standing and hitting: its worth, and whether it is the hit."""
        if (best := self._best.get((shoe, hand))) is None:
            best = (-1.0 if hand.must_draw else self._stand(hand, shoe), False)
            if not hand.must_stand:
                draws = self.draws(hand, shoe)
                # No need to look further where standing beats a sure win with every safe card.
                if best[0] < self._most * sum([draw[0] for draw in draws]):
                    hit = sum([odds * self._choose(after, left)[0] for odds, after, left in draws])
                    best = max(best, (hit, True))
            self._best[shoe, hand] = best
        return best

    def _follow(self, hand: Holding, shoe: Pack, gone: Pack) -> float:
        worth, hits = self._choose(hand, shoe + gone)
        if not gone:
            return worth
        if not hits:
            return self._stand(hand, shoe)
        if (key := (shoe, hand, gone)) not in self._followed:
            draws = self.draws(hand, shoe)
            self._followed[key] = sum(
                [p * self._follow(after, left, gone) for p, after, left in draws]
            )
        return self._followed[key]
