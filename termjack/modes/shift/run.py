"""A night in a player's profile: choosing it, saving each step, and putting it on the record."""

import json
import time
from datetime import date

from termjack.coach.own_deck import memory
from termjack.engine.events import Event, Settled
from termjack.engine.money import DOLLAR
from termjack.engine.own_deck import settlements
from termjack.modes.shift.audience import Audience
from termjack.modes.shift.commands import Command
from termjack.modes.shift.content import SLOTS, content
from termjack.modes.shift.opening import Opening, Wish
from termjack.modes.shift.stored import store
from termjack.modes.shift.unlocks import why_deck_closed
from termjack.profile import feats
from termjack.profile.ledger import now
from termjack.profile.nights import KeptNight
from termjack.profile.open_profile import OpenProfile
from termjack.profile.shifts import HOURS, LEVELS, Ending
from termjack.profile.tries import SHIFT, ShiftTry
from termjack.store.codec import encode
from termjack.text.layout import plural

_FOUR_FIGURES = 1000 * DOLLAR


class Run:
    """A shift is on the record once it is decided, and stays open until its ending is seen."""

    def __init__(
        self,
        profile: OpenProfile,
        level: int | None = None,
        deck: str = "",
        day: date | None = None,
    ) -> None:
        """Raises Refusal, and changes nothing, where that shift cannot be had."""
        self.profile, self.record = profile, profile.player.shifts
        self.new_feats: list[str] = []  # until they are told
        self.audience = Audience(profile)
        self._kept: object = None  # what the kept night's files have
        opening = Opening(profile, Wish(level, deck, day))
        (self._stored, self.night), self.day = opening.opened, opening.opened.day
        self.is_ranked = self._stored.is_ranked
        with profile.changing():
            opening.carry_out()
            self._keep()
        self.notice = " ".join(opening.notices)

    @property
    def is_at_stake(self) -> bool:
        return self._stored.is_at_stake

    @property
    def ending(self) -> Ending | None:
        return self._stored.ending

    @property
    def overtime(self) -> int:
        """The quotas that have been met in it."""
        return max(self.night.quotas_met - HOURS, 0)

    @property
    def rewards(self) -> list[str]:
        return self._stored.rewards

    @property
    def why_no_hints(self) -> str | None:
        return "A ranked try has no hints" if self.is_at_stake else None

    def do(self, command: Command) -> list[Event]:
        """It is saved before it returns."""
        happened = self.night.do(command)
        with self.profile.changing():
            self._stored.is_begun = True
            if any(isinstance(event, Settled) for event in happened):
                self._after_a_hand()
            self._keep()
        self.audience.wake()
        return happened

    def give_up(self) -> None:
        with self.profile.changing():
            self.night.give_up()
            self._stored.is_begun = True
            self._keep()

    def close(self) -> None:
        """The ending has been seen."""
        memory.forget()
        with self.profile.changing():
            self.record.close()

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
        if self.ending and (night.has_ended or night.is_done) and not self.profile.practice:
            self._keep_the_night(self.ending)
        if self.day and self._stored.is_begun:
            self._record_the_try(self.day)
        self._stored.night = store(night)
        record.open = json.loads(encode(self._stored))

    def _keep_the_night(self, ending: Ending) -> None:
        """Again at each start, in case a kill came between the save and its files."""
        night, stored, nights = self.night, self._stored, self.profile.nights
        if not stored.number:
            stored.number = self.record.kept = max([self.record.kept, *nights.numbers()]) + 1
        if (now := (stored.number, len(night.log))) != self._kept:
            self._kept = now
            kept = KeptNight(stored.number, ending, night.deck_name, night.seed, stored.date)
            kept.ranked, kept.is_house = self.is_ranked, stored.is_house
            kept.overtime = self.overtime
            for path, data in nights.files(kept, night.log).items():
                self.profile.write_file(path, data)

    def _record_the_try(self, day: date) -> None:
        """As it stood at its last quota, which is how it counts if the open shift is lost."""
        was, met = self.profile.results(SHIFT).on(day), min(self.night.quotas_met, HOURS)
        times = was.times if was else []
        if not was or (self.is_ranked and was.is_open and (self.ending or met > len(times))):
            ending = self.ending or self._ending_now(gives_up=True)
            times = times + [self.night.minute] * (met - len(times))
            played = ShiftTry(self.is_ranked, ending, bool(self.ending), times, self._stored.number)
            self.profile.record(SHIFT, day, played)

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
            date=self._stored.date if self.is_ranked else "",
            finished_at=time.time(),
            gave_up=gives_up,
            minute=night.minute,
            is_house=self.is_ranked and self._stored.is_house,
            reached=0.0 if night.is_done else min(night.money / night.quota, 1.0),
        )

    def _note_overtime(self) -> None:
        if self.night.shelf and self.night.hour == HOURS:  # the win's own have been told
            self._stored.rewards = []
        if (quotas := self.overtime) > self.record.best_overtime:
            self.record.best_overtime = quotas
            self._stored.rewards = [f"{plural(quotas, 'quota')} in overtime is your best."]

    def _put_on_the_record(self) -> None:
        night, record, decks = self.night, self.record, content().decks.values()
        level_open, best_minute = record.level_open, record.best_minute
        closed = [deck for deck in decks if why_deck_closed(record, deck)]
        self._stored.ending = ending = self._ending_now(night.gave_up)
        record.add(ending)
        self.profile.since_start.finish("shift")
        record.next_seed = record.next_seed if self.day else ""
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
