"""A night played again by the coach, which splits it into luck and choices."""

from typing import NamedTuple

from termjack.coach.own_deck.values import deal_value, move_values
from termjack.engine.moves import Move
from termjack.modes.shift import words
from termjack.modes.shift.advice import Offers
from termjack.modes.shift.content import HANDS
from termjack.modes.shift.night import DEAL, ORDER, Night
from termjack.modes.shift.plan import Plan
from termjack.text.layout import faces, plural

_WORTH_TELLING = 100  # cents


class Slip(NamedTuple):
    cost: float  # cents, on average
    text: str


class Review(NamedTuple):
    luck: float  # what the cards gave, beyond their average
    decisions: int
    moves: list[Slip]  # the costliest first
    offers: list[Slip]  # likewise, for one hand

    def lines(self) -> list[str]:
        cost, luck = sum(slip.cost for slip in self.moves), _about(abs(self.luck))
        poor = f"{len(self.moves)} of {plural(self.decisions, 'move')}"
        moves = f"Moves: {poor} gave away {_about(cost)} on average."
        return [
            f"Luck: the cards gave {luck} {'more' if self.luck > 0 else 'less'} than average.",
            moves if self.moves else "Moves: none gave away even $1.",
            *(f"Costliest move: {slip.text}" for slip in self.moves[:1]),
            *(f"Best offer passed over: {slip.text}" for slip in self.offers[:1]),
            *([] if self.offers else ["Offers: the coach would have chosen no better."]),
        ]


def _about(cents: float) -> str:
    return words.short(int(round(cents, -2)))


def review(plan: Plan, lines: list[str]) -> Review:
    night, expected, decisions = Night(plan), 0.0, 0
    moves, offers = list[Slip](), list[Slip]()
    for line in lines:
        if night.phase == "play":
            moves.append(_judge_move(night, Move(line)))
            expected, decisions = expected - moves[-1].cost, decisions + 1
        elif night.phase == "choose" and not line.startswith(ORDER):
            offers.append(_judge_pick(night, line))
        elif line == DEAL and night.hand < HANDS:
            expected += deal_value(night.build.rules(night.house, night.hand), night.view().unseen)
        night.do(line)
    if night.phase == "play":  # it was given up, so this hand is taken at its worth
        expected -= max(move_values(night.view()).values())
    moves, offers = (
        sorted((slip for slip in slips if slip.cost >= _WORTH_TELLING), reverse=True)
        for slips in (moves, offers)
    )
    return Review(night.winnings - expected, decisions, moves, offers)


def _judge_move(night: Night, made: Move) -> Slip:
    view = night.view()
    values = move_values(view)
    best, reason, _ = words.hint(view, values)
    spot = f"{faces(view.hand.cards)} against {faces(view.dealer[:1])}"
    worths = f"{words.average(values[made])}, but {best} was worth {words.average(values[best])}"
    text = f"at {words.clock(night.hour)}, {spot}. You chose {made}, worth {worths}. {reason}"
    return Slip(values[best] - values[made], text)


def _judge_pick(night: Night, line: str) -> Slip:
    offers, made = Offers.of(night), night.option_for(line)
    best = offers.best_offer()
    theirs, yours = offers.price(best.build), offers.price(made.build)
    text = (
        f"before {words.clock(night.hour)}, {best.line} would have made "
        f"{words.average(theirs)} a hand. You chose {line}, for {words.average(yours)}."
    )
    return Slip(theirs - yours, text)
