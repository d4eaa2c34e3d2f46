"""Each move's chance of winning the match."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce
from typing import NamedTuple

from termjack.coach.match.endless import Endless, endless
from termjack.coach.match.field import Field, Reading
from termjack.coach.match.prospects import Prospect, by_end, certain, mixed, scaled, summed
from termjack.coach.match.search import ENDS, ByEnd, Search, dot
from termjack.coach.solver import Solver, holding_of
from termjack.engine.match import MatchView
from termjack.engine.moves import Move
from termjack.engine.rules import INSURANCE_PAYS
from termjack.engine.seat import QUESTIONS, Hand


class MoveChances(NamedTuple):
    chances: dict[Move, float]
    exact: frozenset[Move] = frozenset()  # the rest are estimates

    @property
    def best(self) -> Move:
        return max(self.chances, key=self.chances.__getitem__)


def can_be_exact(seen: MatchView) -> bool:
    """On the last hand, when every other hand is finished."""
    view = seen.view
    is_final_hand = view.phase == "play" and view.active == len(view.hands) - 1
    return seen.is_last and is_final_hand and view.seat == seen.order[-1]


def move_chances(seen: MatchView, readings: Sequence[Reading], exact: bool = False) -> MoveChances:
    """With `exact`, from the cards unseen, which is slower and may raise ShoeTooShort."""
    view, seat = seen.view, seen.view.seat
    rules, hand, model = view.rules, view.hand, endless(view.rules, view.dealer[0])
    stacks = [_stack(seen, rival, model) for rival in seen.rivals]
    field = Field(
        seen, stacks, [readings[rival].skill - readings[seat].skill for rival in seen.rivals]
    )
    rest = _stack(seen, seat, model)  # all but the hand in play

    def after(prospect: Prospect) -> ByEnd:
        """The chance of winning, with this in cents from the hand in play."""
        cases = [
            (chances, field.chances(stack)) for stack, chances in summed(rest, prospect).items()
        ]
        return [sum(chances[end] * wins[end] for chances, wins in cases) for end in range(ENDS)]

    @cache
    def payoff(profit: float) -> ByEnd:
        return after(_capped(seen, scaled(certain(profit), hand.stake_cents), hand.stake_cents))

    if view.phase == "insurance":
        played = scaled(model.prospect(hand.cards, hand.from_split), hand.stake_cents)
        if rules.peeks(view.dealer[0]):
            played = _with_blackjack(played, _finished(seen, hand))
        insured = summed(played, _insurance(hand.insurance_cost))
        choices = {Move.DECLINE: played, Move.INSURE: insured}
        return MoveChances({m: dot(model.before_peek, after(p)) for m, p in choices.items()})

    holding = holding_of(rules, hand.cards, hand.from_split)
    if exact:
        unseen = Counter(view.unseen)
        solver = Solver(replace(rules, original_bets_only=False), view.dealer[0], unseen)
        chances = Search(solver, payoff).values(holding, solver.pack(unseen), view.legal)
    else:
        chances = Search(model, payoff).values(holding, 0, view.legal)
    certain_moves = frozenset(chances if exact else ())
    if Move.SPLIT in view.legal:
        both = scaled(model.after_split(hand.cards[0]), hand.stake_cents)
        chances[Move.SPLIT] = dot(model.ends(), after(_capped(seen, both, hand.stake_cents)))
    return MoveChances({move: min(max(p, 0), 1) for move, p in chances.items()}, certain_moves)


def _stack(seen: MatchView, seat: int, model: Endless) -> Prospect:
    """Hands that are still to be played go by the chart. The viewer's hand in play is left out."""
    view, at = seen.view, seen.at(seat)
    before_peek = view.phase in QUESTIONS and not view.split
    to_come = before_peek or seen.order.index(seat) > seen.order.index(view.seat)
    parts = [certain(seen.chips[seat] + at.insurance_net)]
    if at.insurance and not at.insurance_net:
        parts.append(_insurance(at.insurance))
    for index, hand in enumerate(at.hands):
        if seat == view.seat and index == view.active:
            continue
        part = _finished(seen, hand)
        if to_come or (seat == view.seat and index > view.active):
            played = scaled(model.prospect(hand.cards, hand.from_split), hand.stake_cents)
            part = _with_blackjack(played, part) if view.rules.peeks(view.dealer[0]) else played
        parts.append(part)
    return reduce(summed, parts)


def _finished(seen: MatchView, hand: Hand) -> Prospect:
    if hand.surrendered:
        return certain(-hand.stake_cents // 2)
    returns = holding_of(seen.view.rules, hand.cards, hand.from_split).returns
    return scaled(by_end(back - 1 for back in returns), hand.stake_cents)


def _insurance(cents: int) -> Prospect:
    return by_end([-cents] * (ENDS - 1) + [INSURANCE_PAYS * cents])


def _with_blackjack(usual: Prospect, at_blackjack: Prospect) -> Prospect:
    """One prospect against the dealer's totals, and another against his blackjack."""
    none = (0.0,) * ENDS
    return {
        amount: (*usual.get(amount, none)[:-1], at_blackjack.get(amount, none)[-1])
        for amount in usual.keys() | at_blackjack.keys()
    }


def _capped(seen: MatchView, prospect: Prospect, opening: int) -> Prospect:
    """At some tables a late blackjack takes no more than the opening stake."""
    if not seen.view.rules.original_bets_only:
        return prospect
    capped = mixed((1, {max(amount, -opening): chances}) for amount, chances in prospect.items())
    return _with_blackjack(prospect, capped)
