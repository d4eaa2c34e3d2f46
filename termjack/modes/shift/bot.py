"""Shifts for a program, and a shift as JSON."""

from termjack.bot import Json, converse, state
from termjack.coach.own_deck import memory
from termjack.engine.cards import counts_by_value
from termjack.engine.events import Event
from termjack.errors import Refusal
from termjack.modes.shift.coach.builds import Yardstick, strength
from termjack.modes.shift.coach.buying import Buyer
from termjack.modes.shift.coach.playing import Position, best_of
from termjack.modes.shift.commands import Step, parse
from termjack.modes.shift.night import Night
from termjack.modes.shift.seeds import practice_seed

_AGAIN = "again"


def shift_json(night: Night) -> Json:
    """The filters are in this hand's order."""
    stages = night.table.rules.pipeline.stages
    return {
        "hour": night.quotas_met if night.is_over else night.hour,
        "hand": night.hand,
        "money_cents": night.money,
        "quota_cents": night.quota,
        "minute": night.minute,
        "due_minute": night.due,
        "stash": night.table.stash.card if night.table.is_open else night.kept_card,
        "daemon": night.daemon.name,
        "filters": [stage.filter.name for stage in stages],
        "versions": [stage.version for stage in stages],
        "left": counts_by_value(night.view().unseen),
        "offers": [
            {"line": str(option.command), "about": option.about, "minutes": option.minutes}
            for option in night.options()
        ],
        "won": night.bedtime is not None if night.is_over else None,
    }


def hint_json(night: Night) -> Json:
    if night.phase == "play":
        figures = Position.of(night).figures()
        return {
            "best": best_of({move: each.worth for move, each in figures.items()}),
            "cents": {move: each.cents for move, each in figures.items()},
            "finishes": {move: min(each.finishes, 1.0) for move, each in figures.items()},
        }
    if night.phase != "choose":
        raise Refusal("A hint is for a hand in play, or for the repository")
    by = Yardstick(night.house, night.hour, night.quota, is_plain=True)
    cents = {str(option.command): strength(option.build, by) for option in night.options()}
    return {"best": str(Buyer(night).best().command), "cents": cents}


class ShiftBot:
    """One shift after another."""

    def __init__(self, seed: str, level: int, deck: str) -> None:
        self._seed, self._level, self._deck, self._played = seed, level, deck, 0
        self._hint: Json = {}  # for the next state only
        self._begin()

    def run(self) -> None:
        converse(self._obey, self._state)

    def _begin(self) -> None:
        memory.forget()
        seed = practice_seed(self._seed, self._played)
        self._night = Night.begin(seed, self._level, self._deck)
        self._played += 1

    def _obey(self, line: str) -> list[Event]:
        word = line.strip().lower()
        if word == "hint":
            self._hint = {"hint": hint_json(self._night)}
        elif word == _AGAIN and self._night.is_over:
            self._begin()
        elif self._night.is_over and word != Step.OVERTIME:
            raise Refusal(f"The shift is over; {_AGAIN} starts another")
        else:
            return self._night.do(parse(line))
        return []

    def _legal(self) -> list[str]:
        night = self._night
        if night.phase == "over":
            return [_AGAIN, *([] if night.why_not(Step.OVERTIME) else [Step.OVERTIME])]
        if night.phase == "choose":
            return [str(option.command) for option in night.options()]
        return list(night.view().legal) if night.phase == "play" else [Step.DEAL]

    def _state(self, happened: list[Event]) -> Json:
        night = self._night
        own = {"phase": night.phase, "legal": self._legal(), "shift": shift_json(night)}
        hint, self._hint = self._hint, {}
        return state(night.view()._replace(bankroll=night.money), happened) | own | hint
