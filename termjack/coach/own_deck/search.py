"""The best play of one hand, by trying every way that it can go."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import add
from typing import NamedTuple

from termjack.coach.own_deck.dealer import Endings
from termjack.coach.own_deck.hands import VALUES, Held
from termjack.coach.own_deck.payouts import Ending, Payouts, Stashed, State, Step
from termjack.coach.own_deck.valued import check_valued
from termjack.engine.deck_rules import DeckRules
from termjack.engine.moves import Move
from termjack.engine.pipeline import Paid

Branch = tuple[float, State]  # with its chance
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
        # By the stashed value, which they are without
        self._pools = [[n - (v == out) for v, n in enumerate(cards.pool)] for out in range(11)]
        self._has_stash = has_stash and not rules.changes.no_stash
        self._catches_doubles = self._has_stash and rules.catches(_DOUBLE)
        # Unless a filter asks, cards of any age are one state.
        self._minds_pops = "popped" in rules.pipeline.measures
        self._minds_age = self._minds_pops or "stashed" in rules.pipeline.measures
        # Each of these is by whether the hand has popped.
        popped = (False, self._minds_pops)
        self._just_stashed = [[Stashed(v, self._minds_age, p) for v in range(11)] for p in popped]
        self._emptied = [Stashed(popped=each) for each in popped]
        self._best: dict[State, Move] = {}

    def state(self, held: Held, stash: Stashed) -> State:
        """Of a hand that no move has ended."""
        is_new, popped = stash.is_new and self._minds_age, stash.popped and self._minds_pops
        return held, Stashed(stash.value, is_new, popped), _OPEN if held.plays_on else _STOOD

    def after_stashing(self, held: Held, stash: Stashed, value: int) -> State:
        return held, self._just_stashed[stash.popped][value], _OPEN

    def __missing__(self, state: State) -> float:
        held, stash, step = state
        if step is not _OPEN:
            ending = self.payouts.of(state)
            self[state] = worth = ending.worth + ending.goes_on * self._kept[stash.value]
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

    def paid(self, branches: list[Branch]) -> dict[tuple[Ending, Stashed], float]:
        """As `endings`, but hands that are paid alike and leave one stash are taken together."""
        found: dict[tuple[Ending, Stashed], float] = defaultdict(float)
        for state, chance in self.endings(branches).items():
            found[self.payouts.of(state), state[1]] += chance
        return found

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
        if move is _HIT:
            catches = self._has_stash and not stash.value and len(held.values) >= 2
            return self._hits_with_room(held, stash) if catches else self._hits(held, stash)
        if move is _POP:
            after, emptied = (
                held.after[stash.value],
                self._emptied[stash.popped or not stash.is_new],
            )
            assert after
            return [(1.0, (after, emptied, _OPEN if after.plays_on else _STOOD))]
        return self._doubles(held, stash) if move is _DOUBLE else [(1.0, (held, stash, _STOOD))]

    def _hits(self, held: Held, stash: Stashed) -> list[Branch]:
        """Most states are of this kind, so all their busts are one branch."""
        size, pool = self._pool_for(held, stash.value)
        found: list[Branch] = []
        busts = size
        for value, after in enumerate(held.after):
            if after and (left := pool[value] - held.counts[value]) > 0:
                found.append((left / size, (after, stash, _OPEN if after.plays_on else _STOOD)))
                busts -= left
        if busts:
            found.append((busts / size, (held, stash, _BUST)))
        return found

    def _hits_with_room(self, held: Held, stash: Stashed) -> list[Branch]:
        """The stash catches the card if it would bust, and takes it wherever that is better."""
        found: list[Branch] = []
        for chance, value in self._draws(held, 0):
            after, state = held.after[value], self.after_stashing(held, stash, value)
            if after and not after.plays_on:
                state = (after, stash, _STOOD)
            elif after and self[kept := (after, stash, _OPEN)] >= self[state]:
                state = kept
            found.append((chance, state))
        return found

    def _doubles(self, held: Held, stash: Stashed) -> list[Branch]:
        draws = self._draws(held, stash.value)
        return [(chance, self._doubled(held, stash, value)) for chance, value in draws]

    def _doubled(self, held: Held, stash: Stashed, value: int) -> State:
        if after := held.after[value]:
            return after, stash, _DOUBLED
        if self._catches_doubles and not stash.value:
            return held, self.after_stashing(held, stash, value)[1], _DOUBLED
        return held, stash, _DOUBLED_BUST

    def _draws(self, held: Held, stashed: int) -> list[tuple[float, int]]:
        """Each value that may come next, after its chance."""
        size, pool = self._pool_for(held, stashed)
        return [(left / size, v) for v in VALUES if (left := pool[v] - held.counts[v]) > 0]

    def _pool_for(self, held: Held, stashed: int) -> tuple[int, Sequence[int]]:
        """How many cards may come next, and by value, those with the hand's own."""
        size = self._pool_size - len(held.values) - (stashed > 0)
        if size > 0:
            return size, self._pools[stashed]
        pool = list(map(add, self._pools[stashed], self._cards.discards))
        return size + sum(self._cards.discards), pool
