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
from termjack.game import dates
from termjack.game.adviser import Adviser
from termjack.game.updates import Standing
from termjack.profile import recovery
from termjack.profile.career import Career, Coached
from termjack.profile.diary import Boards, Diary, boards
from termjack.profile.keeper import Keeper, cannot_save
from termjack.profile.ledger import Entry, Played, newest_entries, now
from termjack.profile.save import Player, Save
from termjack.profile.scores import Score, scores
from termjack.profile.settings import Settings, Speed
from termjack.store import saves
from termjack.store.bells import Bell
from termjack.store.fence import Displaced, Taker
from termjack.store.history import Progress
from termjack.store.paths import Profile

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
        self._keeper: Keeper | None = None
        self._stamp: object = None  # of the save, if it was read without a keeper
        self._saving = False
        self._trouble = ""
        self._speed: Speed | None = None
        self._wake: Callable[[], None] = lambda: None
        self.bell: Bell | None = None
        self._results: deque[int] | None = None
        self._unwritten: dict[Path, bytes] = {}
        self.parting_line = ""  # to print once the game is over

    @classmethod
    def open(
        cls, profile: Profile, taker: Taker = "login", progress: Progress | None = None
    ) -> "Sitting":
        """Take a profile over from any other login."""
        try:
            keeper = Keeper(profile, taker, progress)
        except OSError as error:
            found = recovery.read(profile, progress)
            sitting = cls(found.save, profile)
            sitting._stamp, sitting._trouble = saves.stamp(profile.save), cannot_save(error)
            if found.damaged:
                sitting.notice = "The save was damaged, so play goes on from what else was kept."
            return sitting
        sitting = cls(keeper.save, profile)
        sitting._keeper, sitting._saving, sitting.notice = keeper, True, keeper.notice
        sitting.took_over = keeper.took_over
        with suppress(OSError):  # without one, a displaced game leaves at its next key
            sitting.bell = Bell(profile.name)
        sitting.check_fence()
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
        self.check_fence()
        try:
            if not self._keeper or not self._keeper.fence.holds:
                self._keeper = self._take_over(self._profile)
        except OSError as error:
            self._trouble = cannot_save(error)
            return
        self._saving, self._trouble = True, ""
        self.write()

    def _take_over(self, profile: Profile) -> Keeper:
        if saves.stamp(profile.save) not in (None, self._stamp):  # somebody has played meanwhile
            raise Displaced
        keeper = Keeper(profile)
        keeper.save = self.save
        return keeper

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
    def adviser(self) -> Adviser:
        return Adviser(lambda: self._wake())

    @cached_property
    def diary(self) -> Diary:
        if not self._profile:
            raise Refusal("A practice game has no daily")
        return Diary(self._profile)

    def note(self, entry: Entry) -> None:
        """Count an entry that was just recorded as part of this sitting."""
        self.career.add(entry)
        if isinstance(entry, Played) and self._results is not None:
            self._results.append(entry.net_cents)

    def standing(self) -> Standing:
        if self._results is None:
            nets = (entry.net_cents for entry in self.recent() if isinstance(entry, Played))
            self._results = deque(reversed(list(islice(nets, _RESULTS))), maxlen=_RESULTS)
        return Standing(net=self.career.overall.net_cents, results=tuple(self._results))

    def bell_name(self) -> str:
        if not self.bell and self._profile:
            self.bell = Bell(self._profile.name)
        if self.bell:
            self.bell.restore()
        return self.bell.name if self.bell else ""

    def answer_bell(self) -> None:
        if self.bell:
            self.bell.quieten()
            self.bell.restore()
        self.check_fence()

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
        if self._keeper and self._saving:
            return islice(newest_entries(self._keeper.profile), RECENT_ROUNDS)
        return islice(reversed(self.player.recent), RECENT_ROUNDS)

    def scores(self) -> list[Score]:
        return [] if self.practice else scores()

    def daily_boards(self) -> Boards:
        return Boards([], []) if self.practice else boards(dates.today())

    def check_fence(self) -> None:
        """Raise Displaced if a newer login has taken over."""
        if self._keeper:
            self._keeper.fence.check()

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
        if not self._keeper or not self._saving:
            return
        try:
            self._keeper.write()
            for path in list(self._unwritten):
                if path in self.diary.damaged and path.exists():
                    saves.set_aside(path)
                    self.diary.damaged.remove(path)
                self._keeper.write_file(path, self._unwritten[path])
                del self._unwritten[path]
        except OSError as error:
            self._saving, self._trouble = False, cannot_save(error)

    def leave(self, get_up: bool = True) -> None:
        """End in good order. Nothing depends on this: every move is saved already."""
        if get_up and self.player.presence == "seated":
            self.player.presence = "left"
            with suppress(Displaced):
                self.write()
        if self._keeper:
            self._keeper.fence.leave()
        if self.bell:
            self.bell.close()
