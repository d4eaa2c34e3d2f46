"""A profile that this game has taken over: its save, its settings, and writing them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from termjack.engine.table import Table
from termjack.errors import Displaced, Refusal
from termjack.profile import dates, guest_list, recovery
from termjack.profile.career import Career
from termjack.profile.ledger import Entry, newest_entries, now
from termjack.profile.nights import Nights
from termjack.profile.results import Results
from termjack.profile.save import Player, Save
from termjack.profile.settings import Settings, Speed
from termjack.profile.since_start import SinceStart
from termjack.profile.tries import SHIFT, Kind, T
from termjack.profile.writer import ProfileWriter, cannot_save
from termjack.store import saves
from termjack.store.history import Progress
from termjack.store.paths import Profile
from termjack.store.wakeup import WakeupPipe
from termjack.store.write_guard import Taker

RECENT_ROUNDS = 200  # that can be paged through at the table


class OpenProfile:
    """With no `files` it is a practice game's, and with no `writer` it is not being saved."""

    def __init__(
        self, save: Save, files: Profile | None = None, writer: ProfileWriter | None = None
    ) -> None:
        self.save, self.player = save, save.player
        self.name, self.practice = files.name if files else "", not files
        self.practice_seed = save.table.shoe.seed
        self.notice = writer.notice if writer else ""  # about the state that the save was found in
        self.took_over = bool(writer and writer.took_over)  # from a running game
        self.saving = bool(writer)
        self.trouble = ""  # why saving has stopped; nothing more is shown until that is accepted
        self.must_save = False  # while a ranked try is being played
        self.pipe: WakeupPipe | None = None
        self.key = ""  # the fingerprint that a guest came in by
        self._files, self._writer = files, writer
        self._results: dict[str, Results[Any]] = {}
        self._stamp: object = None  # of the save, if it was read without a writer
        self._speed: Speed | None = None
        self._unwritten: dict[Path, bytes] = {}
        self.since_start = SinceStart(save.worth, self.recent())

    @classmethod
    def open(
        cls, files: Profile, taker: Taker = "login", progress: Progress | None = None
    ) -> "OpenProfile":
        """Take a profile over from any other login."""
        try:
            writer = ProfileWriter(files, taker, progress)
        except OSError as error:
            found = recovery.read(files, progress)
            opened = cls(found.save, files)
            opened._stamp, opened.trouble = saves.stamp(files.save), cannot_save(error)
            if found.damaged:
                opened.notice = f"The save was damaged. {found.outcome}"
            return opened
        opened = cls(writer.save, files, writer)
        with suppress(OSError):  # without one, a displaced game leaves at its next key
            opened.pipe = WakeupPipe(files.name)
        opened.check_not_displaced()
        return opened

    @classmethod
    def for_practice(cls, table: Table) -> "OpenProfile":
        """A game that neither reads nor writes a save."""
        save = Save(table, Player(presence="seated"))
        save.player.career = Career(start_cents=save.worth)
        return cls(save)

    def hold_by(self, key: str) -> None:
        """Play on only while the host lets this key have the profile."""
        self.key = key
        guest_list.check_welcome(guest_list.look(), key, self.name)

    @property
    def tag(self) -> str:
        """For the top of a screen, where what is played will not be kept."""
        return "Practice" if self.practice else "" if self.saving else "Unsaved"

    @property
    def why_not_kept(self) -> str:
        """For a result. Nothing if it is kept."""
        if self.practice:
            return "That was practice, and is not kept."
        return "" if self.saving else "The game cannot save, so this is not kept."

    def check_saving(self) -> None:
        """Before a ranked try, which could otherwise be had again."""
        if not self.saving:
            cause = self.trouble or "is not saving"
            raise Refusal(f"A ranked try is dealt only once the game can save, and it {cause}")

    def play_unsaved(self) -> None:
        if self.must_save:
            raise Refusal("A ranked try cannot go on unsaved; try again, or quit and come back")
        self.trouble = ""

    def save_again(self) -> None:
        """Try to save all that has been played, and to go on saving."""
        if not self._files:
            raise Refusal("A practice game is never saved")
        self.check_not_displaced()
        try:
            if not self._writer or not self._writer.guard.holds:
                self._writer = self._take_over(self._files)
        except OSError as error:
            self.trouble = cannot_save(error)
            return
        self.saving, self.trouble = True, ""
        self.write()

    def _take_over(self, profile: Profile) -> ProfileWriter:
        if saves.stamp(profile.save) not in (None, self._stamp):  # somebody has played meanwhile
            raise Displaced
        writer = ProfileWriter(profile)
        writer.save = self.save
        return writer

    @property
    def settings(self) -> Settings:
        """Those in force, which are the remembered ones but for a speed given at the start."""
        remembered = self.player.settings
        return _at_speed(remembered, self._speed) if self._speed else remembered

    def use_speed(self, speed: Speed) -> None:
        """Until the game ends, without remembering it."""
        self._speed = speed

    def change(self, **settings: object) -> None:
        """Change these settings for good."""
        if "speed" in settings:
            self._speed = None
        for one, other in (("count", "count_check"), ("count_check", "count")):
            if settings.get(one):
                settings[other] = False
        self.player.settings = replace(self.player.settings, **settings)  # type: ignore[arg-type]
        self.write()

    def results(self, kind: Kind[T]) -> Results[T]:
        if not self._files:
            raise Refusal(f"A practice game has no {kind.name} for a date")
        return self._results.setdefault(kind.name, Results(self._files, kind))

    @property
    def nights(self) -> Nights:
        if not self._files:
            raise Refusal("A practice game keeps no nights")
        return Nights(self._files.folder)

    def may_see(self, day: date | None) -> bool:
        """Another's night, which must give away nothing that could still be played ranked."""
        if not day:
            return True
        played = self.results(SHIFT).on(day)
        is_open = played.is_open if played else self.player.shifts.is_trying(str(day))
        return not (is_open or (day >= dates.today() and not self._has_tried(SHIFT, day)))

    def _has_tried(self, kind: Kind[T], day: date) -> bool:
        return bool(self.results(kind).on(day)) or self.player.tried.get(kind.name) == str(day)

    def may_rank(self, kind: Kind[T], day: date) -> bool:
        """Whether a try begun now would be the first. The save knows too, in case of damage."""
        return day == dates.today() and not self._has_tried(kind, day)

    def record(self, kind: Kind[T], day: date, played: T) -> None:
        if played.ranked and day == dates.today():
            self.player.tried[kind.name] = str(day)
        self.write_file(*self.results(kind).record(day, played))

    def pipe_name(self) -> str:
        if not self.pipe and self._files:
            self.pipe = WakeupPipe(self._files.name)
        if self.pipe:
            self.pipe.restore()
        return self.pipe.name if self.pipe else ""

    def drain_pipe(self) -> None:
        if self.pipe:
            self.pipe.drain()
            self.pipe.restore()
        self.check_not_displaced()

    def award(self, feat: str) -> bool:
        """Returns whether it is new."""
        if feat in self.player.feat_record.feats:
            return False
        self.player.feat_record.feats[feat] = now()
        self.write()
        return True

    def recent(self) -> Iterator[Entry]:
        """The latest entries of the history, newest first."""
        if self._writer and self.saving:
            return islice(newest_entries(self._writer.profile), RECENT_ROUNDS)
        return islice(reversed(self.player.recent), RECENT_ROUNDS)

    def check_not_displaced(self) -> None:
        """Raise Displaced if a newer login has taken over, or the host has shut the guest out."""
        if self.key and not (self._writer and self._writer.guard.holds):
            self.hold_by(self.key)  # a removed profile has no folder to leave the reason in
        if self._writer:
            self._writer.guard.check()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Save once this block is over. If a bug breaks it off, nothing more is ever saved."""
        saving, self.saving = self.saving, False
        yield
        self.saving = saving
        self.write()

    def write_file(self, path: Path, data: bytes) -> None:
        """Another of the profile's files, with the save."""
        self._unwritten[path] = data
        self.write()

    def write(self) -> None:
        if not self._files:
            del self.player.recent[:-RECENT_ROUNDS]
        if not self._writer or not self.saving:
            return
        try:
            self._writer.write()
            for path in list(self._unwritten):
                for results in self._results.values():
                    if path in results.damaged and path.exists():
                        saves.set_aside(path)
                        results.damaged.remove(path)
                self._writer.write_file(path, self._unwritten[path])
                del self._unwritten[path]
        except OSError as error:
            self.saving, self.trouble = False, cannot_save(error)

    def close(self, got_up: bool) -> None:
        """End in good order. Nothing depends on this: every move is saved already."""
        if got_up and self.player.presence == "seated":
            self.player.presence = "left"
            with suppress(Displaced):
                self.write()
        if self._writer:
            self._writer.guard.leave()
        if self.pipe:
            self.pipe.close()


@lru_cache(maxsize=1)
def _at_speed(settings: Settings, speed: Speed) -> Settings:
    return replace(settings, speed=speed)
