"""A night played again by the coach, which counts its luck and its choices in minutes."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, Protocol

from termjack.coach.own_deck.moves import Decision
from termjack.coach.own_deck.outlook import FALL, PLENTY
from termjack.engine.measures import HAND_MINUTES
from termjack.engine.moves import Move
from termjack.errors import Refusal
from termjack.modes.shift import log
from termjack.modes.shift.coach.buying import Buyer
from termjack.modes.shift.coach.playing import Position, best_of
from termjack.modes.shift.coach.reasons import reason
from termjack.modes.shift.commands import Command, Step, parse
from termjack.modes.shift.content import Content
from termjack.modes.shift.log import Entry
from termjack.modes.shift.night import Night
from termjack.modes.shift.words import minutes, percent, purchase, saving, should_or_might
from termjack.profile.shifts import HOUR, HOURS, clock
from termjack.text.layout import faces, plural

_OTHER_RULES = "This night began under older rules, so the coach cannot go through it."
_WORTH_TELLING, _A_PURCHASE = 0.5, 5  # minutes


class Logged(Protocol):
    """A night, or one that has been kept."""

    @property
    def seed(self) -> str: ...
    @property
    def level(self) -> int: ...
    @property
    def deck_name(self) -> str: ...
    @property
    def log(self) -> list[Entry]: ...
    @property
    def content(self) -> Content: ...


class CoachNote(NamedTuple):
    verdict: str = ""
    reason: str = ""


class _Slip(NamedTuple):
    minutes: float
    text: str
    mark: CoachNote = CoachNote()


def _is_not_overtime(entry: Entry) -> bool:
    return not (isinstance(entry, log.Bought) and entry.line == Step.OVERTIME)


def _moments(played: Logged) -> Iterator[tuple[Night, Command]]:
    """The night as it stood before each command, up to any overtime."""
    if played.deck_name not in played.content.decks:
        raise Refusal(_OTHER_RULES)
    night = Night.begin(played.seed, played.level, played.deck_name, played.content)
    entries = list(takewhile(_is_not_overtime, played.log))
    for entry in entries:
        lines: list[str] = []
        if isinstance(entry, log.Played):
            lines = [move.partition(" ")[0] for move in entry.moves]
        elif isinstance(entry, log.Bought):
            lines = [entry.line]
        elif isinstance(entry, log.Came):
            lines = [Step.LEAVE]
        elif night.is_done:
            lines = [Step.DEAL]
        for command in map(parse, lines):
            yield night, command
            night.do(command)
    if night.log != entries:
        raise Refusal(_OTHER_RULES)


def can_be_reviewed(played: Logged) -> bool:
    try:
        return bool(list(_moments(played))) or len(played.log) == 1
    except Refusal:
        return False


def review_play(played: Logged) -> list[str]:
    """What went well comes first."""
    if not can_be_reviewed(played):
        return [_OTHER_RULES]
    luck, slips = 0.0, list[_Slip]()
    for night, command in _moments(played):
        if isinstance(command, Move):
            position = Position.of(night)
            slips.append(_judged(position, command, night.minute))
            luck += _plain_cost(position, command) if slips[-1].minutes > _WORTH_TELLING else 0
    poor = [slip for slip in slips if slip.minutes > _WORTH_TELLING]
    verb = "was" if len(slips) == 1 else "were"
    lines = [
        f"{len(slips) - len(poor)} of {plural(len(slips), 'move')} {verb} as good as the coach's."
    ]
    hours = sum(isinstance(entry, log.Came) for entry in played.log)
    luck = min(luck + _minutes_gained(played), HOUR * hours)
    if abs(luck) < 2.5:
        lines.append("The cards gave about their average.")
    else:
        lines.append(
            f"The cards {'gave you' if luck > 0 else 'cost you'} about {minutes(abs(luck))}."
        )
    return [*lines, max(poor).text] if poor else lines if slips else []


def _minutes_gained(played: Logged) -> float:
    """On what each daemon should have taken, from the build that he was met with."""
    gained, starts = 0.0, dict[int, Position]()
    for night, command in _moments(played):
        if isinstance(command, Move):
            starts.setdefault(night.hour, Position.of(night))
    hour, need = -1, 0
    for entry in played.log:
        if isinstance(entry, log.Came):
            hour, need = hour + 1, entry.quota_cents - entry.money_cents
        elif isinstance(entry, log.Played) and hour in starts and hour < HOURS:
            before, need = _should_take(starts[hour], need), need - entry.cents
            gained += before - _should_take(starts[hour], need) - entry.minutes
    return gained


def _should_take(start: Position, need: int) -> float:
    """At most the minutes that there were, since the outlook counts a fall as many more."""
    return min(start.outlook.minutes(need, PLENTY), start.hands_left * HAND_MINUTES)


def _plain_cost(position: Position, made: Move) -> float:
    """In minutes, as if there were no deadline, but no more than there were."""
    worths = Decision(position.view, position.outlook.aim(position.need, PLENTY)).worths()
    return min(max(worths.values()) - worths[made], position.hands_left * HAND_MINUTES)


def _judged(position: Position, made: Move, minute: int) -> _Slip:
    view, worths = position.view, position.worths()
    best, is_last = best_of(worths), position.hands_left <= 1
    cost = (worths[best] - worths[made]) * (FALL if is_last else 1)
    if cost <= _WORTH_TELLING:
        return _Slip(0, "")
    stash = f"{faces([view.stash.card])} in the stash" if view.stash.card else "an empty stash"
    cards = f"{faces(view.hand.cards)} against {faces(view.dealer[:1])}"
    spot = f"{cards}, with {stash}, at {clock(minute)}"
    price = f"{best} was about {minutes(cost)} better, counting the risk of a fall"
    mark = f"{best.capitalize()} was about {minutes(cost)} better."
    if is_last:
        chances = f"{percent(worths[best])}, against {percent(worths[made])}"
        price = f"the chance of the quota with {best} was {chances}"
        mark = f"{best.capitalize()} was better: {chances}."
    why = reason(view, position.need, best)
    text = f"The costliest move was to {made} on {spot}: {price}. {why}"
    return _Slip(cost, text, CoachNote(mark, why))


def _missed(night: Night) -> _Slip:
    """The best purchase that is still on the shelf."""
    for gain, way in Buyer(night).gains[:1]:
        if gain > _A_PURCHASE:
            what = f"{purchase(way.command)}, at {clock(night.minute)}"
            worth = gain + way.minutes
            saved = f"It {should_or_might(worth)} have saved {saving(worth)}."
            mark = CoachNote(f"Missed: {purchase(way.command)}.", saved)
            return _Slip(gain, f"The best purchase that you missed was {what}. {saved}", mark)
    return _Slip(0, "")


def marks(played: Logged) -> dict[tuple[int, int], CoachNote] | None:
    """By the place of an entry in the log, and of a move in it. None under other rules."""
    if not can_be_reviewed(played):
        return None
    found = {}
    for night, command in _moments(played):
        at, last = len(night.log) - 1, night.log[-1]
        if isinstance(command, Move) and isinstance(last, log.Played):
            found[at, len(last.moves)] = _judged(Position.of(night), command, night.minute)
        elif command in (Step.LEAVE, Step.REFRESH):
            found[at, 0] = _missed(night)
    return {place: slip.mark for place, slip in found.items() if slip.minutes}


def review_purchases(played: Logged) -> str:
    if not can_be_reviewed(played):
        return ""
    leaving = (Step.LEAVE, Step.REFRESH)
    missed = [_missed(night) for night, command in _moments(played) if command in leaving]
    best = max(missed, default=_Slip(0, ""))
    return best.text or "You missed no purchase that was worth its time."
