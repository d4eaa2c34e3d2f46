"""A night in a player's profile: choosing it, saving each step, and putting it on the record."""

import json
import time
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from termjack.engine.events import Event, Settled
from termjack.engine.money import DOLLAR
from termjack.engine.own_deck import settlements
from termjack.errors import Refusal, quote
from termjack.modes.shift import log
from termjack.modes.shift.commands import Command
from termjack.modes.shift.content import SLOTS, Deck, content
from termjack.modes.shift.night import Night
from termjack.modes.shift.seeds import practice_seed
from termjack.modes.shift.stored import StoredNight, restore, store
from termjack.profile import dates, feats
from termjack.profile.ledger import now
from termjack.profile.open_profile import OpenProfile
from termjack.profile.recovery import fresh_seed
from termjack.profile.shifts import HOURS, LEVELS, Ending, ShiftRecord
from termjack.profile.tries import SHIFT, ShiftTry
from termjack.store.codec import build, encode
from termjack.text.layout import listed, plural

_DAMAGED = "The shift that was open is damaged, and does not count. This is a new one."
_COMES_FIRST = "This shift must be finished first, or given up with x."
_ENDING_FIRST = "First, here is how your last shift ended."
_FOUR_FIGURES = 1000 * DOLLAR


@dataclass
class StoredShift:
    night: StoredNight | None = None
    format_4: dict[str, Any] | None = None  # in its place, until it is first played on
    date: str = ""  # of the date's shift
    is_ranked: bool = False
    is_begun: bool = False
    ending: Ending | None = None  # once it is on the record
    rewards: list[str] = field(default_factory=list)  # which the ending tells

    def __post_init__(self) -> None:
        if self.date:
            date.fromisoformat(self.date)


def open_shift(record: ShiftRecord) -> tuple[StoredShift, Night] | None:
    """None if it is damaged, too."""
    try:
        stored = build(StoredShift, record.open)
        if stored.format_4:
            from termjack.modes.shift.migration import from_format_4  # it is needed only once

            stored.night, stored.format_4 = from_format_4(stored.format_4), None
        return (stored, restore(stored.night, content())) if stored.night else None
    except ValueError:
        return None


def why_level_closed(record: ShiftRecord, level: int) -> str | None:
    if level <= record.level_open:
        return None
    return f"Level {level} is closed; win a shift at level {record.level_open} first"


def why_deck_closed(record: ShiftRecord, deck: Deck) -> str | None:
    if record.level_open < deck.level:
        return f"The {deck.name} deck is closed; win a shift at level {deck.level - 1} first"
    if record.best_hours < deck.hours:
        return f"The {deck.name} deck is closed; meet {plural(deck.hours, 'quota')} first"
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
    """A shift is on the record once it is decided, and stays open until its ending is seen."""

    def __init__(
        self, profile: OpenProfile, level: int | None = None, deck: str = "", tonight: bool = False
    ) -> None:
        """The open shift comes first, unless it is untouched and another is asked for."""
        self.profile, self.record = profile, profile.player.shifts
        self.new_feats: list[str] = []  # until they are told
        if not profile.practice:
            check_open(self.record, level, deck)
        elif tonight:
            raise Refusal("A practice game has no shift for tonight")
        found, today = open_shift(self.record), dates.today().isoformat() if tonight else ""
        self.notice = _DAMAGED if self.record.open and not found else ""
        if found and (level or deck or tonight) and not _fits(*found, level, deck, today):
            if found[0].is_begun:
                self.notice = _ENDING_FIRST if found[1].has_ended else _COMES_FIRST
            else:
                found = None
        with profile.changing():
            self._stored, self.night = found or self._begin(level, deck, today)
            self.date, self.is_ranked = self._stored.date, self._stored.is_ranked
            self._keep()

    def _begin(self, level: int | None, deck: str, today: str) -> tuple[StoredShift, Night]:
        record = self.record
        if today:
            is_first = self.profile.may_rank(SHIFT, dates.today())
            night = Night.begin(f"tonight/{today}", 1, deck_named("").name)
            return StoredShift(date=today, is_ranked=is_first), night
        record.level = level or record.level
        record.deck = deck or (record.deck if record.deck in content().decks else "")
        record.next_seed = seed = record.next_seed or fresh_seed()
        if self.profile.practice:
            seed = practice_seed(self.profile.practice_seed, record.played)
        return StoredShift(), Night.begin(seed, record.level, deck_named(record.deck).name)

    @property
    def ending(self) -> Ending | None:
        return self._stored.ending

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.date) if self.date else None

    @property
    def rewards(self) -> list[str]:
        return self._stored.rewards

    @property
    def why_no_hints(self) -> str | None:
        is_at_stake = self.is_ranked and not self.ending
        return "Tonight's ranked try has no hints" if is_at_stake else None

    def do(self, command: Command) -> list[Event]:
        """It is saved before it returns."""
        happened = self.night.do(command)
        with self.profile.changing():
            self._stored.is_begun = True
            if any(isinstance(event, Settled) for event in happened):
                self._after_a_hand()
            self._keep()
        return happened

    def give_up(self) -> None:
        with self.profile.changing():
            self.night.give_up()
            self._stored.is_begun = True
            self._keep()

    def close(self) -> None:
        """The ending has been seen."""
        with self.profile.changing():
            self.record.open = None

    def _after_a_hand(self) -> None:
        self.profile.since_start.hands["shift"] += 1
        for result, _, paid in settlements(self.night.view()):
            fired = sum(effect.fired for effect in paid.effects)
            self._award(feats.FULL_PIPE, result == "win" and fired >= SLOTS)
            self._award(feats.FOUR_FIGURES, paid.cents >= _FOUR_FIGURES)

    def _keep(self) -> None:
        night, record = self.night, self.record
        record.filters_met = sorted(
            {*record.filters_met, *(night.shelf.filters if night.shelf else ())}
        )
        record.daemons_met = sorted({*record.daemons_met, night.daemon.name})
        if night.has_ended and not self.ending:
            self._put_on_the_record()
        if night.hour >= HOURS:
            self._note_overtime()
        if self.day and self._stored.is_begun:
            self._record_the_try(self.day)
        self._stored.night = store(night)
        record.open = json.loads(encode(self._stored))

    def _record_the_try(self, day: date) -> None:
        """As it stood at its last quota, which is how it counts if the open shift is lost."""
        was, times = self.profile.results(SHIFT).on(day), log.times_done(self.night.log)[:HOURS]
        is_news = not was or (was.is_open and (self.ending or len(times) > len(was.times)))
        if is_news and (self.is_ranked or not was):
            ending = self.ending or self._ending_now(gives_up=True)
            self.profile.record(
                SHIFT, day, ShiftTry(self.is_ranked, ending, bool(self.ending), times)
            )

    def _ending_now(self, gives_up: bool) -> Ending:
        night = self.night
        # One who gives up with a quota just met falls to the next daemon.
        fell_to = night.content.daemons[night.daemons[: night.quotas_met + 1][-1]].name
        return Ending(
            hours=night.quotas_met,
            won_cents=night.winnings,
            ended_by=fell_to if gives_up or night.has_fallen else None,
            level=night.level,
            filters=night.build.names,
            date=self.date if self.is_ranked else "",
            finished_at=time.time(),
            gave_up=gives_up,
            minute=night.minute,
            reached=0.0 if night.is_done else min(night.money / night.quota, 1.0),
        )

    def _note_overtime(self) -> None:
        if self.night.shelf and self.night.hour == HOURS:  # the win's own have been told
            self._stored.rewards = []
        if (quotas := self.night.quotas_met - HOURS) > self.record.best_overtime:
            self.record.best_overtime = quotas
            self._stored.rewards = [f"{plural(quotas, 'quota')} in overtime is your best."]

    def _put_on_the_record(self) -> None:
        night, record, decks = self.night, self.record, content().decks.values()
        level_open, best_minute = record.level_open, record.best_minute
        closed = [deck for deck in decks if why_deck_closed(record, deck)]
        self._stored.ending = ending = self._ending_now(night.gave_up)
        record.add(ending)
        self.profile.since_start.finish(self, "shift")
        record.next_seed = record.next_seed if self.date else ""
        self._award(feats.SUNRISE, not ending.ended_by)
        self._award(feats.FIVE_NINES, not ending.ended_by and night.level == LEVELS)
        self.rewards.extend(self.take_feats())
        if self.profile.practice:
            record.level = night.level
            return
        opened = [deck for deck in closed if not why_deck_closed(record, deck)]
        self.rewards[:0] = [f"The {deck.name} deck is open. {deck.text}." for deck in opened]
        if record.level_open > level_open:
            text = content().levels[str(record.level_open)].text
            self.rewards.insert(0, f"Level {record.level_open} is open. {text}.")
        if record.best_minute < best_minute:
            self.rewards.append("That is your earliest night yet.")

    def _award(self, feat: str, is_earned: bool) -> None:
        earned = self.profile.player.feat_record.feats
        if is_earned and feat not in earned and not self.profile.practice:
            earned[feat] = now()
            self.new_feats.append(feat)

    def take_feats(self) -> list[str]:
        told, self.new_feats = self.new_feats, []
        return list(map(feats.announcement, told))


def _fits(stored: StoredShift, night: Night, level: int | None, deck: str, date: str) -> bool:
    """Whether the open shift is the one that was asked for."""
    return level in (None, night.level) and deck in ("", night.deck_name) and date == stored.date
