"""Which shift a player gets: the open one, one that has waited, or a new one."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

from termjack.errors import Refusal, explain
from termjack.modes.shift import dated
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.modes.shift.seeds import numbered, practice_seed
from termjack.modes.shift.stored import StoredNight, restore
from termjack.modes.shift.unlocks import check_open, deck_named
from termjack.profile import dates
from termjack.profile.open_profile import OpenProfile
from termjack.profile.recovery import fresh_seed
from termjack.profile.shifts import Ending, ShiftRecord
from termjack.profile.tries import DAYS_TO_FINISH, SHIFT
from termjack.store.codec import build

_DAMAGED = "The shift that was open is damaged, and is dropped."
_LOST = "Your ranked try of {} is lost or too old, and counts as far as its last quota."
_COMES_FIRST = "This shift must be finished first, or given up with x."
_ENDING_FIRST = "First, here is how your last shift ended."
_WAITS = "Your other shift waits until this one is over."
_ANOTHER_NIGHT = "Tonight's board is of a night that can no longer be dealt, so this is practice."
_MOST_WAITING = 3


@dataclass
class StoredShift:
    night: StoredNight | None = None
    format_4: dict[str, Any] | None = None  # in its place, until it is first played on
    date: str = ""  # of a date's shift
    is_ranked: bool = False
    is_house: bool = False
    is_begun: bool = False
    ending: Ending | None = None  # once it is on the record
    number: int = 0  # among the kept nights, from then on
    rewards: list[str] = field(default_factory=list)  # which the ending tells

    @property
    def is_at_stake(self) -> bool:
        return bool(self.date) and self.is_ranked and not self.ending


class Opened(NamedTuple):
    stored: StoredShift
    night: Night

    @property
    def day(self) -> date | None:
        return dates.stored_date(self.stored.date)


class Wish(NamedTuple):
    level: int | None = None
    deck: str = ""
    day: date | None = None

    def is_met_by(self, opened: Opened) -> bool:
        night = opened.night
        fits = self.level in (None, night.level) and self.deck in ("", night.deck_name)
        return not any(self) or (fits and self.day == opened.day)


def open_shift(record: ShiftRecord) -> Opened | None:
    """None if it is damaged, too."""
    try:
        stored = build(StoredShift, record.open)
        if stored.format_4:
            from termjack.modes.shift.migration import from_format_4

            stored.night, stored.format_4 = from_format_4(stored.format_4), None
        day = dates.stored_date(stored.date)
        known = dated.night_on(day).content if day else content()
        return Opened(stored, restore(stored.night, known)) if stored.night else None
    except ValueError:
        return None


class Opening:
    """It raises Refusal before it changes anything."""

    def __init__(self, profile: OpenProfile, wish: Wish) -> None:
        self._profile, self._record, self._wish = profile, profile.player.shifts, wish
        self.notices: list[str] = []
        if wish.day and profile.practice:
            raise Refusal("A practice game has no shift for a date")
        if wish.day and wish.day > dates.today() and not profile.results(SHIFT).on(wish.day):
            raise Refusal(f"The shift of {wish.day} is still to come; today is {dates.today()}")
        if not profile.practice:
            check_open(self._record, wish.level, wish.deck)
        self._after = replace(self._record, waiting=list(self._record.waiting))
        self.opened = self._choose()
        if self.opened.stored.is_at_stake:
            profile.check_saving()

    def carry_out(self) -> None:
        """The caller then stores the open one."""
        for name in ("waiting", "level", "deck", "next_seed"):
            setattr(self._record, name, getattr(self._after, name))
        if not self._profile.practice:
            self._settle_a_lost_try()

    def _choose(self) -> Opened:
        found = self._first_begun()
        if found and not self._wish.is_met_by(found):
            if not self._may_wait(found):
                self.notices.append(_ENDING_FIRST if found.night.has_ended else _COMES_FIRST)
                return found
            assert self._after.open
            self._after.waiting.insert(0, self._after.open)
            self.notices.append(_WAITS)
            found = None
        return found or (self._dated(self._wish.day) if self._wish.day else self._private())

    def _first_begun(self) -> Opened | None:
        """One that is untouched is dealt anew, unless it was for a night that has passed."""
        while self._after.open:
            found = open_shift(self._after)
            if found and found.stored.is_begun:
                return self._unranked_if_over(found)
            if not found:
                self.notices.append(_DAMAGED)
            elif not any(self._wish) and (found.day == dates.today() or not found.stored.is_ranked):
                self._wish = Wish(day=found.day)
            self._after.close()
        return None

    def _unranked_if_over(self, found: Opened) -> Opened:
        """Its seed is public after a week, and an older copy of the save has no second try."""
        if found.day and found.stored.is_at_stake:
            is_late = (dates.today() - found.day).days > DAYS_TO_FINISH
            is_over = is_late or self._profile.results(SHIFT).is_done(found.day)
            found.stored.is_ranked = not is_over
        return found

    def _may_wait(self, found: Opened) -> bool:
        """A private night waits for a date's, and any practice for a ranked try."""
        day, stored = self._wish.day, found.stored
        if not day or stored.is_at_stake or found.night.has_ended:
            return False
        has_room = len(self._after.waiting) < _MOST_WAITING
        return has_room and (not found.day or self._profile.may_rank(SHIFT, day))

    def _private(self) -> Opened:
        record, (level, deck, _) = self._after, self._wish
        record.level = level or record.level
        record.deck = deck or (record.deck if record.deck in content().decks else "")
        record.next_seed = record.next_seed or fresh_seed()
        seed = numbered(record.next_seed)
        if self._profile.practice:
            seed = practice_seed(self._profile.practice_seed, record.played)
        return Opened(StoredShift(), Night.begin(seed, record.level, deck_named(record.deck).name))

    def _dated(self, day: date) -> Opened:
        fixed = None
        if self._profile.may_rank(SHIFT, day):
            self._profile.check_saving()
            try:
                fixed = dated.fix(day, self._profile.name)
            except OSError as error:
                raise Refusal(f"Tonight's shift cannot be recorded: {explain(error)}") from None
            self.notices += [] if fixed else [_ANOTHER_NIGHT]
        seed, known, is_house = fixed or dated.night_on(day)
        stored = StoredShift(date=day.isoformat(), is_ranked=bool(fixed), is_house=is_house)
        return Opened(stored, Night.begin(seed, 1, next(iter(known.decks)), known))

    def _settle_a_lost_try(self) -> None:
        """One that is open on the board, and no longer in the save."""
        results, (stored, _) = self._profile.results(SHIFT), self.opened
        day = results.open_day()
        if day and not (stored.is_ranked and self.opened.day == day) and (lost := results.on(day)):
            self._profile.record(SHIFT, day, replace(lost, is_over=True))
            self.notices.append(_LOST.format(day))
        self.notices += results.damage()
