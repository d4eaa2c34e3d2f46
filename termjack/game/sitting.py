"""One run of the game on one profile: the save and settings that every session shares."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.game.coaching.worker import Worker
from termjack.game.daily import dates
from termjack.game.updates import RecentResults
from termjack.profile import recovery
from termjack.profile.career import Career, Coached
from termjack.profile.daily_results import Boards, DailyResults, boards
from termjack.profile.ledger import Entry, Played, newest_entries, now
from termjack.profile.save import Player, Save
from termjack.profile.scores import Score, scores
from termjack.profile.settings import Settings, Speed
from termjack.profile.writer import ProfileWriter, cannot_save
from termjack.store import saves
from termjack.store.history import Progress
from termjack.store.paths import Profile
from termjack.store.wakeup import WakeupPipe
from termjack.store.write_guard import Displaced, Taker

_RESULTS = 8  # in the strip
RECENT_ROUNDS = 200  # that can be paged through at the table


class Sitting:
    def __init__(self, save: Save, profile: Profile | None = None, seed: str | None = None) -> None:
        self.save, self.player = save, save.player
        self.practice_seed = seed
        self.profile_name = profile.name if profile else ""
        self.notice = ""  # about the state that the save was found in
        self.took_over = False  # from a running game
        self.career = Career(start_cents=save.worth)  # of this sitting alone
        self.coached: dict[str, Coached] = {}  # likewise
        self._profile = profile
        self._writer: ProfileWriter | None = None
        self._stamp: object = None  # of the save, if it was read without a keeper
        self._saving = False
        self._trouble = ""
        self._speed: Speed | None = None
        self._wake: Callable[[], None] = lambda: None
        self.pipe: WakeupPipe | None = None
        self._results: deque[int] | None = None
        self._unwritten: dict[Path, bytes] = {}
        self.parting_line = ""  # to print once the game is over

    @classmethod
    def open(
        cls, profile: Profile, taker: Taker = "login", progress: Progress | None = None
    ) -> "Sitting":
        """Take a profile over from any other login."""
        try:
            writer = ProfileWriter(profile, taker, progress)
        except OSError as error:
            found = recovery.read(profile, progress)
            sitting = cls(found.save, profile)
            sitting._stamp, sitting._trouble = saves.stamp(profile.save), cannot_save(error)
            if found.damaged:
                sitting.notice = "The save was damaged, so play goes on from what else was kept."
            return sitting
        sitting = cls(writer.save, profile)
        sitting._writer, sitting._saving, sitting.notice = writer, True, writer.notice
        sitting.took_over = writer.took_over
        with suppress(OSError):  # without one, a displaced game leaves at its next key
            sitting.pipe = WakeupPipe(profile.name)
        sitting.check_not_displaced()
        return sitting

    @classmethod
    def for_practice(cls, table: Table) -> "Sitting":
        """A game that neither reads nor writes a save."""
        save = Save(table, Player(presence="seated"))
        save.player.career = Career(start_cents=save.worth)
        return cls(save, seed=table.shoe.seed)

    @property
    def practice(self) -> bool:
        return self.practice_seed is not None

    @property
    def saving(self) -> bool:
        return self._saving

    @property
    def trouble(self) -> str:
        """Why saving has stopped. Nothing more may be shown until the player accepts that."""
        return self._trouble

    def play_unsaved(self) -> None:
        self._trouble = ""

    def save_again(self) -> None:
        """Try to save all that has been played, and to go on saving."""
        if not self._profile:
            raise Refusal("A practice game is never saved")
        self.check_not_displaced()
        try:
            if not self._writer or not self._writer.guard.holds:
                self._writer = self._take_over(self._profile)
        except OSError as error:
            self._trouble = cannot_save(error)
            return
        self._saving, self._trouble = True, ""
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
        return replace(remembered, speed=self._speed) if self._speed else remembered

    def use_speed(self, speed: Speed) -> None:
        """For this sitting only."""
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

    def on_news(self, wake: Callable[[], None]) -> None:
        """Have this called, from any thread, whenever a session has news."""
        self._wake = wake

    @cached_property
    def worker(self) -> Worker:
        return Worker(lambda: self._wake())

    @cached_property
    def daily_results(self) -> DailyResults:
        if not self._profile:
            raise Refusal("A practice game has no daily")
        return DailyResults(self._profile)

    def note(self, entry: Entry) -> None:
        """Count an entry that was just recorded as part of this sitting."""
        self.career.add(entry)
        if isinstance(entry, Played) and self._results is not None:
            self._results.append(entry.net_cents)

    def standing(self) -> RecentResults:
        if self._results is None:
            nets = (entry.net_cents for entry in self.recent() if isinstance(entry, Played))
            self._results = deque(reversed(list(islice(nets, _RESULTS))), maxlen=_RESULTS)
        return RecentResults(net=self.career.overall.net_cents, results=tuple(self._results))

    def pipe_name(self) -> str:
        if not self.pipe and self._profile:
            self.pipe = WakeupPipe(self._profile.name)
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
        if feat in self.player.story.feats:
            return False
        self.player.story.feats[feat] = now()
        self.write()
        return True

    def leave_with(self, line: str) -> None:
        self.parting_line = line or self.parting_line

    def recent(self) -> Iterator[Entry]:
        """The latest entries of the history, newest first."""
        if self._writer and self._saving:
            return islice(newest_entries(self._writer.profile), RECENT_ROUNDS)
        return islice(reversed(self.player.recent), RECENT_ROUNDS)

    def scores(self) -> list[Score]:
        return [] if self.practice else scores()

    def daily_boards(self) -> Boards:
        return Boards([], []) if self.practice else boards(dates.today())

    def check_not_displaced(self) -> None:
        """Raise Displaced if a newer login has taken over."""
        if self._writer:
            self._writer.guard.check()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Save once this block is over. If a bug breaks it off, nothing more is ever saved."""
        saving, self._saving = self._saving, False
        yield
        self._saving = saving
        self.write()

    def write_file(self, path: Path, data: bytes) -> None:
        """One of the diary's files, with the save."""
        self._unwritten[path] = data
        self.write()

    def write(self) -> None:
        if not self._profile:
            del self.player.recent[:-RECENT_ROUNDS]
        if not self._writer or not self._saving:
            return
        try:
            self._writer.write()
            for path in list(self._unwritten):
                if path in self.daily_results.damaged and path.exists():
                    saves.set_aside(path)
                    self.daily_results.damaged.remove(path)
                self._writer.write_file(path, self._unwritten[path])
                del self._unwritten[path]
        except OSError as error:
            self._saving, self._trouble = False, cannot_save(error)

    def leave(self, get_up: bool = True) -> None:
        """End in good order. Nothing depends on this: every move is saved already."""
        if get_up and self.player.presence == "seated":
            self.player.presence = "left"
            with suppress(Displaced):
                self.write()
        if self._writer:
            self._writer.guard.leave()
        if self.pipe:
            self.pipe.close()
