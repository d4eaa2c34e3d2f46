"""Play by the chart from an endless shoe: near enough to a real one, and far quicker."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from termjack.coach.dealer import TOTALS
from termjack.coach.match.prospects import Prospect, by_end, certain, mixed, summed
from termjack.coach.match.search import ENDS, Search, dot
from termjack.coach.position import legal_plays
from termjack.coach.solver import Holding, Pack, holding_of
from termjack.engine.cards import DECK, PIPS, Card
from termjack.engine.moves import Move
from termjack.engine.rules import Rules

_BLACKJACK = ENDS - 1
_CHANCES = [1 / 13] * 9 + [4 / 13]  # of an ace to a ten-value


def _kinds(rules: Rules) -> dict[Card, float]:
    """A card of each value, with its chance, and the ten apart where it makes no blackjack."""
    tens = {"TH": 1 / 13, "KH": 3 / 13} if rules.blackjack_with == "face" else {"KH": 4 / 13}
    return dict.fromkeys((rank + "H" for rank in "A23456789"), 1 / 13) | tens


@cache
def _dealer_ends(rules: Rules, pips: int, has_ace: bool) -> tuple[float, ...]:
    total, soft = rules.total(pips, has_ace, dealer=True)
    if not rules.dealer_draws(total, soft):
        return tuple(float(min(total, TOTALS[-1]) == end) for end in TOTALS)
    after = [_dealer_ends(rules, pips + value, has_ace or value == 1) for value in range(1, 11)]
    return tuple(dot(_CHANCES, chances) for chances in zip(*after, strict=True))


class Endless:
    """Against one upcard, once any peek has found nothing."""

    def __init__(self, rules: Rules, up: Card) -> None:
        self._rules, self._up = rules, up
        blackjack = sum(rules.is_dealer_blackjack(up, hole) for hole in DECK) / len(DECK)
        self.before_peek = [*_dealer_ends(rules, PIPS[up], PIPS[up] == 1), blackjack]
        self.before_peek[TOTALS.index(21)] -= blackjack
        self._ends = self.before_peek
        if rules.peeks(up):
            self._ends = [*(end / (1 - blackjack) for end in self.before_peek[:_BLACKJACK]), 0.0]
        self._chart = Search(self, lambda profit: (profit,) * ENDS)
        self._draws: dict[Holding, list[tuple[float, Holding, Pack]]] = {}
        self._prospects: dict[tuple[Holding, Move], Prospect] = {}
        self._splits: dict[Card, Prospect] = {}

    def ends(self, shoe: Pack = 0) -> list[float]:
        return self._ends

    def draws(self, hand: Holding, shoe: Pack = 0) -> list[tuple[float, Holding, Pack]]:
        if hand not in self._draws:
            self._draws[hand] = [(_CHANCES[slot], to, 0) for slot, _, to in hand.draws if slot < 10]
        return self._draws[hand]

    def chart_move(
        self, cards: Sequence[Card], legal: Collection[Move], split: bool = False
    ) -> Move:
        if Move.DECLINE in legal:
            return Move.DECLINE
        values = self._chart.values(holding_of(self._rules, cards, split), 0, legal)
        if Move.SPLIT in legal:
            profits = self.after_split(cards[0]).items()
            values[Move.SPLIT] = sum(
                profit * dot(self._ends, chances) for profit, chances in profits
            )
        return max(values, key=values.__getitem__)

    def prospect(self, cards: Sequence[Card], split: bool = False) -> Prospect:
        """The profit of a hand that is still to be played, and will not be split again."""
        rules, legal = self._rules, set(_legal(self._rules, cards, self._up)) - {Move.SPLIT}
        if split:
            legal -= {Move.SURRENDER} if rules.double_after_split else {Move.SURRENDER, Move.DOUBLE}
            legal = legal if rules.split_plays_on(cards[0]) else {Move.STAND}
        move = self.chart_move(cards, sorted(legal), split)
        return self.after(holding_of(rules, cards, split), move)

    def after_split(self, card: Card) -> Prospect:
        if card not in self._splits:
            seconds = _kinds(self._rules).items()
            one = mixed((chance, self.prospect([card, other], True)) for other, chance in seconds)
            self._splits[card] = summed(one, one)
        return self._splits[card]

    def after(self, hand: Holding, move: Move) -> Prospect:
        """The profit of a move, with the chart's play to follow."""
        if (hand, move) not in self._prospects:
            self._prospects[hand, move] = self._after(hand, move)
        return self._prospects[hand, move]

    def _after(self, hand: Holding, move: Move) -> Prospect:
        if move is Move.STAND:
            return _standing(hand)
        if move is Move.SURRENDER:
            return certain(-0.5)
        parts = [(1 - sum(chance for chance, _, _ in self.draws(hand)), certain(-1))]
        for chance, drawn, _ in self.draws(hand):
            hits = move is Move.HIT and self._chart.hits(drawn, 0)
            parts.append((chance, self.after(drawn, Move.HIT if hits else Move.STAND)))
        stakes = 2 if move is Move.DOUBLE else 1
        return {stakes * profit: chances for profit, chances in mixed(parts).items()}


@lru_cache(maxsize=256)
def _standing(hand: Holding) -> Prospect:
    return by_end(back - 1 for back in hand.returns)


_legal_plays = lru_cache(maxsize=2048)(legal_plays)


def _legal(rules: Rules, cards: Sequence[Card], up: Card) -> list[Move]:
    """The upcard bears only on surrender, so nearly all can share a two's answers."""
    like_a_two = rules.offers_surrender(up) == rules.offers_surrender("2H")
    return _legal_plays(rules, tuple(cards), "2H" if like_a_two else up)


@lru_cache(maxsize=32)
def _endless(rules: Rules, up: Card) -> Endless:
    return Endless(rules, up)


def endless(rules: Rules, up: Card) -> Endless:
    plain_ten = up[0] == "T" and rules.blackjack_with == "face"
    return _endless(rules, ("K" if PIPS[up] == 10 and not plain_ten else up[0]) + "H")


@lru_cache(maxsize=16)
def before_the_deal(rules: Rules, always_doubles: bool = False) -> tuple[list[float], Prospect]:
    """The chance of each of the dealer's ends, and a hand's profit at each."""
    kinds, ends, parts = _kinds(rules), [0.0] * ENDS, []
    openings: dict[Holding, list[Card]] = {}
    chances: dict[Holding, float] = defaultdict(float)
    for first, second in combinations_with_replacement(kinds, 2):
        openings[hand := holding_of(rules, [first, second])] = [first, second]
        chances[hand] += kinds[first] * kinds[second] * (1 if first == second else 2)
    unplayed = mixed((chances[h], _standing(h)) for h in openings)
    for up, up_chance in kinds.items():
        against, played = endless(rules, up), []
        for hand, cards in openings.items():
            doubles = always_doubles and Move.DOUBLE in _legal(rules, cards, up)
            prospect = against.after(hand, Move.DOUBLE) if doubles else against.prospect(cards)
            played.append((chances[hand], prospect))
        shares = [up_chance * chance for chance in against.before_peek]
        ends = [so_far + share for so_far, share in zip(ends, shares, strict=True)]
        if rules.peeks(up):  # then a blackjack of his comes before any play
            parts.append(([0.0] * _BLACKJACK + [shares[_BLACKJACK]], unplayed))
            shares[_BLACKJACK] = 0.0
        parts.append((shares, mixed(played)))
    return ends, mixed([([1 / end if end else 0.0 for end in ends], mixed(parts))])
