"""A night in a player's profile: choosing it, saving each line, and putting it on the record."""

import time
from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any

from termjack.engine.events import Event, Settled
from termjack.engine.money import DOLLAR
from termjack.errors import Refusal, quote
from termjack.modes.daily import dates
from termjack.modes.shift.content import Deck, content
from termjack.modes.shift.night import Night
from termjack.modes.shift.plan import Plan, draw_plan, practice_seed
from termjack.profile import feats
from termjack.profile.ledger import now
from termjack.profile.open_profile import OpenProfile
from termjack.profile.recovery import fresh_seed
from termjack.profile.shifts import LEVELS, Ending, ShiftRecord
from termjack.store.codec import build
from termjack.text.layout import listed, plural

_DAMAGED = "The shift that was open is damaged, and does not count. This is a new one."
_COMES_FIRST = "This shift must be finished first, or given up."
_FOUR_FIGURES = 1000 * DOLLAR


@dataclass
class StoredShift:
    plan: Plan
    lines: list[str]
    date: str = ""  # of the date's shift
    is_ranked: bool = False

    def fits(self, level: int | None, deck: str, date: str) -> bool:
        """Whether it is the one that was asked for."""
        is_level = not level or str(level) == self.plan.level.name
        return is_level and deck in ("", self.plan.deck_name) and date == self.date


def _without_defaults(part: Any) -> Any:
    """As plain values. Most of a filter's fields have their defaults."""
    if isinstance(part, list):
        return list(map(_without_defaults, part))
    if not is_dataclass(part):
        return part
    usual = {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(part)
    }
    values = {name: getattr(part, name) for name in usual}
    return {name: _without_defaults(v) for name, v in values.items() if v != usual[name]}


def open_shift(record: ShiftRecord) -> tuple[StoredShift, Night] | None:
    """None if it is damaged, too."""
    try:
        stored = build(StoredShift, record.open)
        night = Night(stored.plan, stored.lines) if stored.plan.is_sound() else None
    except (ValueError, Refusal):
        return None
    return (stored, night) if night and night.won is None else None


def why_level_closed(record: ShiftRecord, level: int) -> str | None:
    if level <= record.level_open:
        return None
    return f"Level {level} is closed; last a shift at level {record.level_open} first"


def why_deck_closed(record: ShiftRecord, deck: Deck) -> str | None:
    if record.level_open < deck.level:
        return f"The {deck.name} deck is closed; last a shift at level {deck.level - 1} first"
    if record.best_hours < deck.hours:
        return f"The {deck.name} deck is closed; last {plural(deck.hours, 'hour')} first"
    return None


def deck_named(name: str) -> Deck:
    decks = content().decks
    if name and name not in decks:
        raise Refusal(f"{quote(name)} is not a deck; choose {listed(list(decks), 'or')}")
    return decks[name or next(iter(decks))]


def check_open(record: ShiftRecord, level: int | None, deck: str) -> None:
    if reason := why_level_closed(record, level or 1) or why_deck_closed(record, deck_named(deck)):
        raise Refusal(reason)


class Run:
    """Once `ending` is there the shift is out of the save, and on the record."""

    def __init__(
        self, profile: OpenProfile, level: int | None = None, deck: str = "", tonight: bool = False
    ) -> None:
        """The open shift comes first, unless it is untouched and another is asked for."""
        self.profile, self.record = profile, profile.player.shifts
        self.ending: Ending | None = None
        self.rewards: list[str] = []  # for the ending
        self.new_feats: list[str] = []  # until they are told
        if not profile.practice:
            check_open(self.record, level, deck)
        elif tonight:
            raise Refusal("A practice game has no shift for tonight")
        found, today = open_shift(self.record), dates.today().isoformat() if tonight else ""
        self.notice = _DAMAGED if self.record.open and not found else ""
        if found and (level or deck or tonight) and not found[0].fits(level, deck, today):
            if found[0].lines:
                self.notice = _COMES_FIRST
            else:
                found = None
        with profile.changing():
            stored, self.night = found or self._begin(level, deck, today)
            self.date, self.is_ranked = stored.date, stored.is_ranked
            self._stored = _without_defaults(stored)
            self._keep()
            if self.is_ranked:
                profile.mark_tonight(self.date)

    def _begin(self, level: int | None, deck: str, today: str) -> tuple[StoredShift, Night]:
        record = self.record
        if today:
            is_first = not record.tonight or record.tonight.date < today
            plan = draw_plan(f"tonight/{today}", 1, deck_named("").name)
            return StoredShift(plan, [], today, is_first), Night(plan)
        record.level = level or record.level
        record.deck = deck or (record.deck if record.deck in content().decks else "")
        record.next_seed = seed = record.next_seed or fresh_seed()
        if self.profile.practice:
            seed = practice_seed(self.profile.practice_seed, record.played)
        plan = draw_plan(seed, record.level, deck_named(record.deck).name)
        return StoredShift(plan, []), Night(plan)

    @property
    def why_no_hints(self) -> str | None:
        return "Tonight's ranked try has no hints" if self.is_ranked else None

    def do(self, line: str) -> list[Event]:
        """It is saved before it returns."""
        happened = self.night.do(line)
        if not self.ending:
            if any(isinstance(event, Settled) for event in happened):
                self.profile.since_start.hands["shift"] += 1
            with self.profile.changing():
                self._keep()
        return happened

    def give_up(self) -> None:
        with self.profile.changing():
            self._finish()

    def _keep(self) -> None:
        night, record = self.night, self.record
        record.open = self._stored | {"lines": list(night.lines)}
        offered = [piece.name for piece in night.pieces() if piece.filter]
        record.filters_met = sorted({*record.filters_met, *offered})
        record.daemons_met = sorted({*record.daemons_met, night.daemon.name})
        rules = night.table.rules
        for win, paid in rules.wins_in(night.view()):
            self._award(feats.FULL_PIPE, sum(effect.fired for effect in rules.effects(win)) >= 5)
            self._award(feats.FOUR_FIGURES, paid >= _FOUR_FIGURES)
        if night.won is not None:
            self._finish()

    def _finish(self) -> None:
        night, record, decks = self.night, self.record, content().decks.values()
        level, level_open = int(night.plan.level.name), record.level_open
        closed = [deck for deck in decks if why_deck_closed(record, deck)]
        self.ending = Ending(
            hours=night.hours_lasted,
            won_cents=night.winnings,
            ended_by=None if night.won else night.daemon.name,
            level=level,
            filters=night.build.names,
            date=self.date if self.is_ranked else "",
            finished_at=time.time(),
            gave_up=night.won is None,
        )
        record.add(self.ending)
        self.profile.since_start.finish(self, "shift")
        record.next_seed = record.next_seed if self.date else ""
        self._award(feats.SUNRISE, bool(night.won))
        self._award(feats.FIVE_NINES, bool(night.won) and level == LEVELS)
        if self.profile.practice:
            record.level = level
            return
        if record.level_open > level_open:
            text = content().levels[str(record.level_open)].text
            self.rewards.append(f"Level {record.level_open} is open. {text}.")
        opened = [deck for deck in closed if not why_deck_closed(record, deck)]
        self.rewards += [f"The {deck.name} deck is open. {deck.text}." for deck in opened]

    def _award(self, feat: str, is_earned: bool) -> None:
        earned = self.profile.player.feat_record.feats
        if is_earned and feat not in earned and not self.profile.practice:
            earned[feat] = now()
            self.new_feats.append(feat)

    def take_feats(self) -> list[str]:
        told, self.new_feats = self.new_feats, []
        return list(map(feats.announcement, told))
