"""Shifts for a program, and a shift as JSON."""

from termjack.bot import Json, converse, state
from termjack.coach.own_deck.values import move_values
from termjack.engine.cards import counts_by_value
from termjack.engine.events import Event
from termjack.errors import Refusal
from termjack.modes.shift.advice import Offers
from termjack.modes.shift.build import DEAL
from termjack.modes.shift.night import Night
from termjack.modes.shift.plan import draw_plan, practice_seed


def shift_json(night: Night) -> Json:
    """The filters are in this hand's order."""
    return {
        "hour": night.hour,
        "hand": night.hand,
        "money_cents": night.money,
        "quota_cents": night.quota,
        "daemon": night.daemon.name,
        "filters": [stage.filter.name for stage in night.table.rules.pipeline],
        "left": counts_by_value(night.view().unseen),
        "offers": [{"line": option.line, "about": option.about} for option in night.options()],
        "won": night.won if night.is_over else None,
    }


def hint_json(night: Night) -> Json:
    if night.phase == "play":
        values = move_values(night.view())
        return {"best": max(values, key=values.__getitem__), "cents": values}
    if night.phase != "choose":
        raise Refusal("A hint is for a hand in play, or for the offers")
    offers = Offers.of(night)
    cents = {option.line: offers.price(option.build) for option in offers.options}
    return {"best": offers.best().line, "cents": cents}


class ShiftBot:
    """One shift after another."""

    def __init__(self, seed: str, level: int, deck: str) -> None:
        self._seed, self._level, self._deck, self._played = seed, level, deck, 0
        self._hint: Json = {}  # for the next state only
        self._begin()

    def run(self) -> None:
        converse(self._obey, self._state)

    def _begin(self) -> None:
        seed = practice_seed(self._seed, self._played)
        self._night = Night(draw_plan(seed, self._level, self._deck))
        self._played += 1

    def _obey(self, line: str) -> list[Event]:
        word = line.strip().lower()
        if word == "hint":
            self._hint = {"hint": hint_json(self._night)}
        elif not self._night.is_over:
            return self._night.do(line)
        elif word == "again":
            self._begin()
        else:
            raise Refusal("The shift is over; again starts another")
        return []

    def _state(self, happened: list[Event]) -> Json:
        night, view = self._night, self._night.view()
        legal = {
            "bet": [DEAL],
            "play": list(map(str, view.legal)),
            "choose": [option.line for option in night.options()],
            "over": ["again"],
        }
        at_stake = sum(hand.stake_cents for hand in view.hands if not hand.outcome)
        own = {"phase": night.phase, "legal": legal[night.phase], "shift": shift_json(night)}
        hint, self._hint = self._hint, {}
        return state(view._replace(bankroll=night.money - at_stake), happened) | own | hint
