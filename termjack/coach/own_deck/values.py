"""What moves and whole hands are worth, in cents, with best play."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from termjack.coach.own_deck.hands import BUST, Hands, hands_from
from termjack.coach.solver import CannotValue
from termjack.engine.cards import DECK, HIDDEN, PIPS, Card, counts_by_value
from termjack.engine.moves import Move
from termjack.engine.own_deck import WINS, DeckRules
from termjack.engine.pipeline import OF_THE_DEALER, Changes, Win
from termjack.engine.rules import Outcome
from termjack.engine.seat import Hand
from termjack.engine.view import View

Endings = tuple[float, ...]  # the chance of each of the dealer's TOTALS
Utility = Callable[[int], float]  # of a hand's net

TOTALS = range(12, 32)
_DRAWS = [count / len(DECK) for count in counts_by_value(DECK)]
_ROUGHLY_LONGEST = 5  # cards; longer hands are rare, but are most of the list
_WEAK = 0.3  # a dealer's chance of a bust
_VALUED = """ties shows_hole spare must_hit_under most_cards five_cards_win late_doubles no_doubles
    no_splits dealer_stands_on dealer_pushes_on bust_costs most_times most_added mutes turns"""
_ASSUMED = {
    "dealer_blackjack": False,
    "surrender": False,
    "split_hands": 2,
    "split_on": "value",
    "double_on": None,
    "double_after_split": True,
    "hit_split_aces": True,
    "blackjack_with": "any-ten",
    "true_blackjack_pays": None,
}


def _check_valued(rules: DeckRules) -> None:
    unknown = [field.name for field in fields(rules.changes) if field.name not in _VALUED.split()]
    unknown += [name for name, value in _ASSUMED.items() if getattr(rules, name) != value]
    if unknown:
        raise CannotValue(", ".join(unknown))


@lru_cache(maxsize=512)
def _endings(rules: DeckRules, pips: int, has_ace: bool) -> Endings:
    total, soft = rules.total(pips, has_ace, dealer=True)
    if not rules.dealer_draws(total, soft):
        if total not in TOTALS:
            raise CannotValue(f"a dealer who ends on {total}")
        return tuple(float(total == each) for each in TOTALS)
    after = [_endings(rules, pips + value, has_ace or value == 1) for value in range(1, 11)]
    return tuple(sum(map(mul, _DRAWS, chances)) for chances in zip(*after, strict=True))


def _dealers_part(rules: DeckRules) -> DeckRules:
    """All that bears on his play, so that the rest does not fill the caches."""
    changes = Changes(dealer_stands_on=rules.changes.dealer_stands_on)
    return replace(rules, deck=(), pipeline=(), changes=changes)


def endings(rules: DeckRules, dealer: Sequence[Card]) -> Endings:
    pips = [PIPS[card] for card in dealer if card != HIDDEN]
    return _endings(_dealers_part(rules), sum(pips), 1 in pips)


@lru_cache(maxsize=8)
def _starts(rules: DeckRules, shows_hole: bool, rough: bool) -> list[tuple[float, Endings]]:
    """What the dealer may show, with its chance. When `rough`, like starts are taken as one."""
    groups: dict[object, list[tuple[float, Endings]]] = defaultdict(list)
    for up, chance in enumerate(_DRAWS, 1):
        for hole, share in enumerate(_DRAWS, 1) if shows_hole else [(0, 1.0)]:
            ends = _endings(rules, up + hole, 1 in (up, hole))
            is_weak = sum(ends[TOTALS.index(22) :]) > _WEAK
            groups[is_weak if rough and max(ends) < 1 else ends].append((chance * share, ends))
    starts = []
    for group in groups.values():
        chances, each = zip(*group, strict=True)
        merged = (sum(map(mul, chances, end)) / sum(chances) for end in zip(*each, strict=True))
        starts.append((sum(chances), tuple(merged)))
    return starts


class _Solver:
    """Values every hand of a list. Those that are paid alike are priced once, as one kind."""

    def __init__(self, rules: DeckRules, hands: Hands, split: bool, utility: Utility) -> None:
        _check_valued(rules)
        self._rules, self._hands, self._split, self._utility = rules, hands, split, utility
        self._filters = [stage.filter for stage in rules.pipeline if not stage.is_muted]
        self._minds_dealer = any(m in OF_THE_DEALER for f in self._filters for m in f.measures)
        self._outcomes: dict[tuple[Outcome | None, int], list[Outcome]] = {}
        self._stood, self._doubled = self._kinds(doubled=False), self._kinds(doubled=True)

    def _kinds(self, doubled: bool) -> tuple[list[int], list[list[float]]]:
        """Each hand's kind, and what each kind nets against each of TOTALS."""
        hands, count = self._hands, len(self._hands.wins)
        if doubled:  # only the hands that a double can end on, which are the first
            ends = [max(c.after(range(count))) for c in hands.choices if c.may_double]
            count = max(ends, default=BUST) + 1
        columns = [hands.firings(own, doubled, self._split) for own in self._filters]
        shapes = [(win.total, min(len(win.values), 3)) for win in hands.wins[:count]]
        keys = list(zip(shapes, hands.fates, *columns, strict=False))
        one_of_each = {key: at for at, key in enumerate(keys)}
        numbers = {key: number for number, key in enumerate(one_of_each)}
        played = (hands.as_played(at, doubled, self._split) for at in one_of_each.values())
        return [numbers[key] for key in keys], [self.nets(*each) for each in played]

    def nets(self, win: Win, fate: Outcome | None) -> list[float]:
        rules, key = self._rules, (fate, win.total)
        if len(win.values) < 2:  # it never stands
            return [0.0] * len(TOTALS)
        if key not in self._outcomes:
            self._outcomes[key] = [rules.outcome(fate, win.total, his, False) for his in TOTALS]
        outcomes = self._outcomes[key]
        usual = {outcome: self._utility(rules.net(outcome, win)) for outcome in set(outcomes)}
        if fate or not self._minds_dealer:
            return [usual[outcome] for outcome in outcomes]
        paid = {
            his: self._utility(rules.net(outcome, win._replace(dealer=his)))
            for his, outcome in zip(TOTALS, outcomes, strict=True)
            if outcome in WINS and his in self._possible
        }
        return [paid.get(his, usual[end]) for his, end in zip(TOTALS, outcomes, strict=True)]

    @property
    def _possible(self) -> range:
        stands_on = self._rules.changes.dealer_stands_on or 17
        return range(stands_on, stands_on + 10)

    def worths(self, ends: Endings) -> tuple[list[float], dict[Move, float]]:
        """By hand, with best play; and each move of the first hand, if it has a choice."""
        best, doubled = (
            list(map([sum(map(mul, each, ends)) for each in nets].__getitem__, kinds))
            for kinds, nets in (self._stood, self._doubled)
        )
        stand = hit = double = 0.0
        for at, chances, after, may_stand, may_double in self._hands.choices:
            stand, hit = best[at], sum(map(mul, chances, after(best)))
            if hit > stand or not may_stand:
                best[at] = hit
            if may_double and (double := sum(map(mul, chances, after(doubled)))) > best[at]:
                best[at] = double
        return best, {Move.STAND: stand, Move.HIT: hit, Move.DOUBLE: double}


def move_values(view: View) -> dict[Move, float]:
    """The round's average profit after each legal move.

    A split hand is played on its own cards, as if the other one drew nothing more.
    """
    rules, ends = _rules_of(view), endings(_rules_of(view), view.dealer)
    on_the_table = Counter(card for hand in view.hands for card in hand.cards)
    left = counts_by_value(view.unseen)
    shuffled = counts_by_value(
        (Counter(rules.deck) - on_the_table - Counter(view.unseen)).elements()
    )

    def solved(cards: Sequence[Card], split: bool) -> tuple[list[float], dict[Move, float]]:
        hands = hands_from(rules, [PIPS[card] for card in cards], left, shuffled)
        return _Solver(rules, hands, split, float).worths(ends)

    values = solved(view.hand.cards, view.split)[1]
    if Move.SPLIT in view.legal:
        values[Move.SPLIT] = 2 * solved(view.hand.cards[:1], True)[0][1]
    others = sum(standing(view, hand).worth for hand in view.hands[: view.active])
    others += sum(solved(hand.cards, True)[0][1] for hand in view.hands[view.active + 1 :])
    return {move: values[move] + others for move in view.legal}


def _rules_of(view: View) -> DeckRules:
    assert isinstance(view.rules, DeckRules)
    return view.rules


class Standing(NamedTuple):
    """A hand that draws no more."""

    worth: float
    wins: float  # the chance
    pays: int  # on average, if it wins
    varies: bool  # with the dealer's total
    likeliest: Win


def standing(view: View, hand: Hand) -> Standing:
    rules = _rules_of(view)
    win = rules.win_of(hand, [])
    fate = rules.natural(hand.cards, hand.from_split) or rules.fate(win.total, len(hand.cards))
    worth, paid = 0.0, list[tuple[float, int, Win]]()
    for his, chance in zip(TOTALS, endings(rules, view.dealer), strict=True):
        if chance:
            ended = win if fate else win._replace(dealer=his)
            outcome = rules.outcome(fate, win.total, his, False)
            worth += chance * (net := rules.net(outcome, ended))
            paid += [(chance, net, ended)] if outcome in WINS else []
    if not (wins := sum(chance for chance, _, _ in paid)):
        return Standing(worth, 0.0, 0, False, win)
    pays = round(sum(chance * net for chance, net, _ in paid) / wins, -2)
    return Standing(worth, wins, int(pays), len({net for _, net, _ in paid}) > 1, max(paid)[2])


def deal_value(
    rules: DeckRules,
    left: Sequence[Card] | None = None,
    utility: Utility = float,
    rough: bool = False,
) -> float:
    """The average profit of a hand that is still to be dealt, from the full deck or what is left.

    Past its second card, a split hand is valued as if the other of the pair were in the deck.
    """
    counts = counts_by_value(rules.deck if left is None else left)
    shuffled = [full - n for full, n in zip(counts_by_value(rules.deck), counts, strict=True)]
    hands = hands_from(rules, (), counts, shuffled, _ROUGHLY_LONGEST if rough else 99)
    whole = split = _Solver(rules, hands, False, utility)
    if any("split" in stage.filter.measures for stage in rules.pipeline):
        split = _Solver(rules, hands, True, utility)
    pairs = [] if rules.why_not(Move.SPLIT, 0, 2) else _pairs(hands, counts)
    natural = hands.numbers.get((1, 10))
    plain_21 = whole.nets(*hands.as_played(natural, False, True)) if natural else []

    value = 0.0
    for chance, ends in _starts(_dealers_part(rules), rules.changes.shows_hole, rough):
        best = whole.worths(ends)[0]
        apart = list(best) if split is whole else split.worths(ends)[0]
        if natural:
            apart[natural] = sum(map(mul, plain_21, ends))
        gains = (
            pair.chance * max(0, 2 * sum(p * apart[at] for p, at in pair.seconds) - best[pair.at])
            for pair in pairs
        )
        value += chance * (best[1] + sum(gains))
    return value


class _Pair(NamedTuple):
    chance: float
    at: int
    seconds: list[tuple[float, int]]  # what a half of it may become


def _pairs(hands: Hands, counts: Sequence[int]) -> list[_Pair]:
    pairs, size = [], sum(counts)
    for value, count in enumerate(counts, 1):
        if count >= 2 and size > 2:
            rest = [n - 2 * (other == value) for other, n in enumerate(counts, 1)]
            seconds = [
                (n / (size - 2), hands.numbers[min(value, other), max(value, other)])
                for other, n in enumerate(rest, 1)
                if n
            ]
            chance = count * (count - 1) / size / (size - 1)
            pairs.append(_Pair(chance, hands.numbers[value, value], seconds))
    return pairs
