"""A night played again by the coach, which splits it into luck and choices."""

from collections.abc import Iterator
from typing import NamedTuple

from termjack.coach.own_deck.values import deal_value, move_values
from termjack.engine.moves import Move
from termjack.modes.shift import words
from termjack.modes.shift.advice import Offers
from termjack.modes.shift.build import DEAL, ORDER, Option
from termjack.modes.shift.content import HANDS
from termjack.modes.shift.night import Night
from termjack.text.layout import faces, plural

_WORTH_TELLING = 100  # cents


class Slip(NamedTuple):
    cost: float  # cents, on average
    text: str


class Play(NamedTuple):
    luck: float  # what the cards gave, beyond their average
    decisions: int
    slips: list[Slip]  # the costliest first

    def lines(self) -> list[str]:
        more = "more" if self.luck > 0 else "less"
        luck = f"Luck: the cards gave {_about(abs(self.luck))} {more} than their average."
        if abs(self.luck) < _WORTH_TELLING:
            luck = "Luck: the cards gave just their average."
        if not self.slips:
            return [luck, "Moves: none gave away even $1."]
        poor = f"{len(self.slips)} of {plural(self.decisions, 'move')}"
        cost = _about(sum(slip.cost for slip in self.slips))
        return [luck, f"Moves: {poor} gave away {cost} in all. {self.slips[0].text}"]


def _about(cents: float) -> str:
    return words.short(int(round(cents, -2)))


def _moments(played: Night) -> Iterator[tuple[Night, str]]:
    """The night as it stood before each line."""
    night = Night(played.plan)
    for line in played.lines:
        yield night, line
        night.do(line)


def review_play(played: Night) -> Play:
    expected, slips = 0.0, []
    for night, line in _moments(played):
        if night.phase == "play":
            slips.append(_judge_move(night, Move(line)))
            expected -= slips[-1].cost
        elif line == DEAL and night.hand < HANDS:
            expected += deal_value(night.build.rules(night.house, night.hand), night.view().unseen)
    if played.phase == "play":  # it was given up, and this hand was never paid
        expected -= max(move_values(played.view()).values())
    told = sorted((slip for slip in slips if slip.cost >= _WORTH_TELLING), reverse=True)
    return Play(played.winnings - expected, len(slips), told)


def _judge_move(night: Night, made: Move) -> Slip:
    view = night.view()
    values = move_values(view)
    best, reason, _ = words.hint(view, values)
    spot = f"{faces(view.hand.cards)} against {faces(view.dealer[:1])}"
    text = (
        f"The costliest was {spot}, at {words.clock(night.hour)}. You chose {made}, worth "
        f"{words.average(values[made])}; {best} was worth {words.average(values[best])}. {reason}"
    )
    return Slip(values[best] - values[made], text)


def review_picks(played: Night) -> str:
    slips = [
        _judge_pick(night, night.option_for(line))
        for night, line in _moments(played)
        if night.phase == "choose" and not line.startswith(ORDER)
    ]
    worst = max(slips, default=Slip(0, ""))
    if worst.cost < _WORTH_TELLING:
        return "Offers: your picks were as good as the coach's."
    return f"Offers: {worst.text}"


def _judge_pick(night: Night, made: Option) -> Slip:
    offers = Offers.of(night)
    best = offers.best_offer()
    theirs, yours = offers.price(best.build), offers.price(made.build)

    def outcome(option: Option) -> str:
        if not option.piece:
            return "skipping"
        if night.choosing == "edit":
            return f"{option.piece} with {option.line.split()[-1].upper()}s"
        return " | ".join(option.build.names)

    text = (
        f"before {words.clock(night.hour)}, {outcome(best)} was worth {words.average(theirs)} a "
        f"hand. You chose {outcome(made)}, worth {words.average(yours)}."
    )
    return Slip(theirs - yours, text)
