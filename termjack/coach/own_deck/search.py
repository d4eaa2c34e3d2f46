"""The best play of one hand, by trying every way that it can go."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from termjack.coach.own_deck.dealer import Endings
from termjack.coach.own_deck.hands import VALUES, Held
from termjack.coach.own_deck.payouts import Payouts, Stashed, State, Step
from termjack.coach.own_deck.valued import check_valued
from termjack.engine.deck_rules import DeckRules
from termjack.engine.moves import Move
from termjack.engine.pipeline import Paid

Branch = tuple[float, State]  # with its chance
_Draw = tuple[int, int, Held | None]  # a value, how many are left, and what it makes of the hand
_OPEN, _STOOD, _BUST, _DOUBLED, _DOUBLED_BUST = Step
# An enum's members are slow to look up, and these are wanted for every state.
_STAND, _HIT, _DOUBLE, _POP = Move.STAND, Move.HIT, Move.DOUBLE, Move.POP


class Cards(NamedTuple):
    """What a hand may draw on. Each is by value, so its first place is unused."""

    pool: tuple[int, ...]  # the undrawn cards, with those of the hand and the stash
    discards: tuple[int, ...] = (0,) * 11  # which follow, if the undrawn run out


class Goal(NamedTuple):
    """What the play is for."""

    worth: Callable[[int, Paid], float]  # from the place of the dealer's total in TOTALS
    need: int = 0  # the cents after which the stash is of no more use
    kept: Sequence[float] = (0.0,) * 11  # what a stashed value is worth until then


class Search(dict[State, float]):
    """What each state is worth with best play, worked out when it is first looked up."""

    def __init__(
        self,
        rules: DeckRules,
        cards: Cards,
        dealer: Endings,
        goal: Goal,
        split: bool = False,
        has_stash: bool = True,
    ) -> None:
        check_valued(rules)
        self.payouts = Payouts(rules, dealer, goal.worth, goal.need, split)
        self._cards, self._kept, self._pool_size = cards, goal.kept, sum(cards.pool)
        self._has_stash = has_stash and not rules.changes.no_stash
        self._catches_doubles = self._has_stash and rules.catches(_DOUBLE)
        # Unless a filter asks, cards of any age are one state.
        self._age_matters = not rules.pipeline.measures.isdisjoint(("stashed", "popped"))
        self._just_stashed = [  # by whether the hand has popped, and then by value
            [Stashed(v, self._age_matters, popped) for v in range(11)] for popped in (False, True)
        ]
        self._best: dict[State, Move] = {}
        self._draws_by_hand: dict[Held, list[_Draw]] = {}

    def state(self, held: Held, stash: Stashed) -> State:
        """Of a hand that no move has ended."""
        stash = stash if self._age_matters else Stashed(stash.value)
        return held, stash, _OPEN if held.plays_on else _STOOD

    def after_stashing(self, held: Held, stash: Stashed, value: int) -> State:
        return held, self._just_stashed[stash.popped and self._age_matters][value], _OPEN

    def __missing__(self, state: State) -> float:
        held, stash, step = state
        if step is not _OPEN:
            _, worth, goes_on = self.payouts.of(state)
            self[state] = worth = worth + goes_on * self._kept[stash.value]
            return worth
        best = -float("inf")
        for move in self._moves(held, stash):
            if move is _STAND:
                worth = self[held, stash, _STOOD]
            else:
                worth = self.worth_of(self.branches(state, move))
            if worth > best:
                best, self._best[state] = worth, move
        self[state] = best
        return best

    def worth_of(self, branches: list[Branch]) -> float:
        total = 0.0
        for chance, state in branches:
            total += chance * self[state]
        return total

    def endings(self, branches: list[Branch]) -> dict[State, float]:
        """Where they lead with best play, and the chance of each."""
        self.worth_of(branches)
        ended: dict[State, float] = defaultdict(float)
        waiting: dict[int, dict[State, float]] = defaultdict(lambda: defaultdict(float))

        def reach(chance: float, after: list[Branch]) -> None:
            for share, state in after:
                held, stash, step = state
                depth = 2 * len(held.values) + bool(stash.value)  # every move raises this
                (waiting[depth] if step is _OPEN else ended)[state] += chance * share

        reach(1.0, branches)
        while waiting:
            for state, chance in waiting.pop(min(waiting)).items():
                reach(chance, self.branches(state, self._best[state]))
        return ended

    def _moves(self, held: Held, stash: Stashed) -> list[Move]:
        if len(held.values) < 2:
            return [_HIT]
        moves = [_STAND, _HIT] if held.may_stand else [_HIT]
        if held.may_double:
            moves.append(_DOUBLE)
        if self._has_stash and held.after[stash.value]:
            moves.append(_POP)
        return moves

    def branches(self, state: State, move: Move) -> list[Branch]:
        held, stash, _ = state
        if move is _STAND:
            return [(1.0, (held, stash, _STOOD))]
        if move is _POP:
            after, is_old = held.after[stash.value], not stash.is_new
            assert after
            return [(1.0, self.state(after, Stashed(popped=stash.popped or is_old)))]
        size, draws = self._draws(held, stash.value)
        if move is _DOUBLE:
            return [
                (left / size, self._doubled(held, stash, value, after))
                for value, left, after in draws
            ]
        if stash.value or not self._has_stash or len(held.values) < 2:
            bust = (held, stash, _BUST)
            return [
                (
                    left / size,
                    (after, stash, _OPEN if after.plays_on else _STOOD) if after else bust,
                )
                for _, left, after in draws
            ]
        return [
            (left / size, self._safe_hit(held, stash, value, after)) for value, left, after in draws
        ]

    def _safe_hit(self, held: Held, stash: Stashed, value: int, after: Held | None) -> State:
        """The stash catches the card if it would bust, and takes it wherever that is better."""
        if after and not after.plays_on:
            return after, stash, _STOOD
        stashed = self.after_stashing(held, stash, value)
        if after and self[kept := (after, stash, _OPEN)] >= self[stashed]:
            return kept
        return stashed

    def _doubled(self, held: Held, stash: Stashed, value: int, after: Held | None) -> State:
        if after:
            return after, stash, _DOUBLED
        if self._catches_doubles and not stash.value:
            return held, self.after_stashing(held, stash, value)[1], _DOUBLED
        return held, stash, _DOUBLED_BUST

    def _draws(self, held: Held, stashed: int) -> tuple[int, list[_Draw]]:
        """How many cards may come next, and which."""
        size = self._pool_size - len(held.values) - bool(stashed)
        if size <= 0:
            pool = tuple(map(sum, zip(*self._cards, strict=True)))
            size, draws = size + sum(self._cards.discards), _not_held(pool, held)
        elif (draws := self._draws_by_hand.get(held, [])) == []:
            draws = self._draws_by_hand[held] = _not_held(self._cards.pool, held)
        if stashed:
            draws = [
                (v, left - (v == stashed), after)
                for v, left, after in draws
                if left > (v == stashed)
            ]
        return size, draws


def _not_held(pool: Sequence[int], held: Held) -> list[_Draw]:
    return [(v, left, held.after[v]) for v in VALUES if (left := pool[v] - held.counts[v]) > 0]
